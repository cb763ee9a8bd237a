"""The Dockerfile, built and run by buildah, which needs no Docker engine.

The base is a stand-in for the official Python image: a small Debian from mmdebstrap, with conda-forge's Python of the
same version. Commands run in a chroot, and so share this machine's network.
"""

import json
import os
import re
import shutil
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.servers import ROOT, unavailable

[BASE] = set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.M))
PYTHON = re.fullmatch(r"python:([\d.]+)-slim", BASE)[1]
# Only unpacked, which takes a quarter of the time that installing them does.
PACKAGES = "base-files,base-passwd,coreutils,dash,hostname,libstdc++6,passwd"
FIRST_USERS = "cd /usr/share/base-passwd && cp passwd.master /etc/passwd && cp group.master /etc/group"
USUAL_INDEX = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/")


def program(name):
    return shutil.which(name) or unavailable(f"no {name} on PATH")


def output_of(*words):
    done = subprocess.run([*map(str, words)], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@contextmanager
def package_mirror():
    """Gives an index's address, and the set of packages that it is asked for. It sends each on to the usual index."""
    asked = set()

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.add(self.path.strip("/"))
            self.send_response(302)
            self.send_header("Location", USUAL_INDEX + self.path)
            self.end_headers()

        def log_message(self, *words):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 100

    with Server(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


class Image:
    def __init__(self, folder):
        self.folder = folder
        self.buildah = [program("buildah"), "--storage-driver=vfs", f"--root={folder}/root", f"--runroot={folder}/run"]

    def _do(self, *words):
        return output_of(*self.buildah, *words)

    def _make_the_stand_in(self):
        debian, python = self.folder / "debian.tar", self.folder / "python"
        output_of(program("mmdebstrap"), "--variant=extract", f"--include={PACKAGES}", "bookworm", debian)
        conda = ["-c", "conda-forge", f"python={PYTHON}", "pip", "--relocate-prefix=/usr/local", "--no-pyc"]
        output_of(program("micromamba"), "create", "-qy", "-p", python, *conda)
        base = self._do("from", "scratch")
        self._do("add", base, debian, "/")
        self._do("copy", base, python, "/usr/local")
        # It trusts what this machine trusts, for networks that have an authority of their own.
        self._do("copy", base, ssl.get_default_verify_paths().cafile, "/authorities.pem")
        variables = [
            "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/bin",
            "SSL_CERT_FILE=/authorities.pem",
            "PIP_CERT=/authorities.pem",
        ]
        self._do("config", *(f"--env={each}" for each in variables), base)
        self._do("run", "--isolation=chroot", base, "sh", "-c", FIRST_USERS)
        self._do("commit", "--rm", "--disable-compression", base, BASE)

    def build(self, **arguments):
        self._make_the_stand_in()
        flags = [f"--build-arg={name}={value}" for name, value in arguments.items()]
        self._do("bud", "--isolation=chroot", "--pull-never", *flags, "--tag=niutally", ROOT)
        self.config = json.loads(self._do("inspect", "--type=image", "niutally"))["OCIv1"]["config"]
        self.container = self._do("from", "--pull-never", "niutally")
        # Or buildah would mount a volume of its own over the one that a command is given.
        self._do("config", "--volume=/data-", self.container)

    def command(self, words, volume, variables):
        """What runs `words` in the image, as its user, with the folder `volume` as its data."""
        if not volume.exists():
            # As Docker does, a new volume takes the owner and mode of the image's folder.
            volume.mkdir()
            copy = "chmod --reference=/data /new && chown --reference=/data /new"
            self._do(
                "run", "--isolation=chroot", "--user=root", f"--volume={volume}:/new", self.container, "sh", "-c", copy
            )
        flags = [f"--volume={volume}:/data", *(f"--env={name}={value}" for name, value in variables.items())]
        return [*self.buildah, "run", "--isolation=chroot", *flags, self.container, "--", *words]

    def remove(self):
        self._do("rm", "--all")
        self._do("rmi", "--all", "--force")
