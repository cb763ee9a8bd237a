"""run-on-a-server.sh, with a stand-in for `docker` that notes what it is asked and starts nothing."""

import os
import shlex
import shutil
import subprocess

from tests.servers import ROOT

DOCKER = """#!/bin/sh
echo "$*" >> "$HOME/asked"
case "$*" in
  "compose version --short") echo "$COMPOSE_VERSION" ;;
  "volume inspect niutally_postgres") [ -n "$HAS_A_DATABASE" ] ;;
  "compose exec -T web "*) shift 4; {in_the_web_container} "$@" ;;
esac
"""


class Launcher:
    """With a stack, the domain name leads to its Caddy and `exec` to its image. Without one, curl is a stand-in too."""

    def __init__(self, folder, stack=None):
        self.folder, self.dot_env = folder, folder / ".env"
        self.script = shutil.copy(ROOT / "run-on-a-server.sh", folder)
        inside = shlex.join(stack.in_the_image("web", ["env"])) if stack else "echo"
        self._install("docker", DOCKER.format(in_the_web_container=inside))
        if stack:
            settings = f'connect-to = "::127.0.0.1:{stack.https_port}"\ncacert = "{stack.authority}"\n'
            (folder / ".curlrc").write_text(settings)
        else:
            self._install("curl", '#!/bin/sh\n[ -z "$UNREACHABLE" ]\n')

    def _install(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)

    def run(self, *words, **world):
        variables = {"PATH": f"{self.folder}:{os.environ['PATH']}", "HOME": self.folder, "COMPOSE_VERSION": "2.24.0"}
        return subprocess.run([self.script, *words], env={**variables, **world}, capture_output=True, text=True)

    @property
    def started(self):
        asked = self.folder / "asked"
        return asked.exists() and "compose up -d --build" in asked.read_text()
