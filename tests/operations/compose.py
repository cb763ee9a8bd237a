"""docker-compose.yml without Docker: its very commands and environment, on the files and packages of the Dockerfile.

Only what a container would supply is replaced: the addresses of PostgreSQL and Redis, the port, and the volume.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

from tests.servers import ROOT, free_port, unavailable

PASSWORD = "made up: p@ss/word"
PUBLIC_URL = "https://scores.example.org"
DOT_ENV = {"POSTGRES_PASSWORD": PASSWORD, "NIUTALLY_PUBLIC_URL": PUBLIC_URL, "NIUTALLY_TRUSTED_PROXIES": "127.0.0.1"}


def compose_config(variables):
    program = shutil.which("docker-compose") or unavailable("no docker-compose on PATH")
    command = [program, "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def build_like_the_image(folder):
    """Follows the build stage's COPY and `uv sync` lines, and gives the folder of programs."""
    source, environment = folder / "source", folder / "environment"
    source.mkdir()
    variables = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(environment), "UV_PYTHON": sys.executable}
    variables.pop("VIRTUAL_ENV", None)
    for verb, rest in re.findall(r"^(COPY|RUN) ((?!--from|pip|useradd).*)", (ROOT / "Dockerfile").read_text(), re.M):
        words = shlex.split(rest)
        if verb == "RUN":
            subprocess.run([*words, "-q"], cwd=source, env=variables, check=True)
            continue
        for name in words[:-1]:
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, source / words[-1], ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
            else:
                shutil.copy(ROOT / name, source)
    shutil.rmtree(source)
    return environment / "bin"


class Stack:
    def __init__(self, folder, postgres, redis):
        self.folder, self.port, self.processes = folder, free_port(), {}
        self.programs = build_like_the_image(folder)
        text = compose_config(DOT_ENV).stdout.replace("$$", "$")
        for inside, here in (
            ("postgres:5432", f"127.0.0.1:{postgres.port}"),
            ("redis:6379", f"127.0.0.1:{redis.port}"),
            ('"0.0.0.0"', '"127.0.0.1"'),
            ('"8000"', f'"{self.port}"'),
            (":8000/", f":{self.port}/"),
        ):
            text = text.replace(inside, here)
        self.services = json.loads(text)["services"]

    def _options(self, service):
        image = {"PATH": f"{self.programs}:/usr/bin:/bin", "NIUTALLY_DATA_DIR": str(self.folder / "data")}
        return {"env": {**image, **self.services[service]["environment"]}, "cwd": self.folder}

    def run(self, service, *command):
        """As `docker compose run` would."""
        words = command or self.services[service]["command"]
        return subprocess.run(words, **self._options(service), capture_output=True, text=True, timeout=300)

    def start(self, service):
        with (self.folder / f"{service}.log").open("a") as log:
            command, options = self.services[service]["command"], self._options(service)
            self.processes[service] = subprocess.Popen(command, **options, stdout=log, stderr=log, process_group=0)

    def healthy(self, service):
        assert self.processes[service].poll() is None, self.log(service)
        kind, *words = self.services[service]["healthcheck"]["test"]
        return self.run(service, *(["sh", "-c", *words] if kind == "CMD-SHELL" else words)).returncode == 0

    def log(self, service):
        return (self.folder / f"{service}.log").read_text()

    def stop(self):
        for process in self.processes.values():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
