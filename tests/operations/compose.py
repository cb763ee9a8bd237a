"""docker-compose.yml without Docker: its very commands and environment, in the image that the Dockerfile builds.

PostgreSQL, Redis and Caddy are this machine's, so their addresses and the ports are replaced.
"""

import json
import os
import signal
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.operations.image import program
from tests.servers import ROOT, free_port, wait_until

PASSWORD = "made up: p@ss/word"
HOST = "scores.example.org"
PUBLIC_URL = f"https://{HOST}"
DOT_ENV = {"POSTGRES_PASSWORD": PASSWORD, "NIUTALLY_PUBLIC_URL": PUBLIC_URL, "NIUTALLY_TRUSTED_PROXIES": "127.0.0.1"}


def compose_config(variables):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def descendants(pid):
    children = []
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            children += map(int, task.read_text().split())
    return [each for child in children for each in (child, *descendants(child))]


def kill_with_descendants(process):
    for pid in (*descendants(process.pid), process.pid):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    process.wait()


class Stack:
    def __init__(self, folder, image, postgres, redis):
        self.folder, self.image, self.processes = folder, image, {}
        self.port, self.http_port, self.https_port = free_port(), free_port(), free_port()
        # With a last slash, as an address has when it is copied from a browser.
        variables = {**DOT_ENV, "NIUTALLY_PUBLIC_URL": PUBLIC_URL + "/", "COMPOSE_PROFILES": "caddy"}
        text = compose_config(variables).stdout.replace("$$", "$")
        for inside, here in (
            ("postgres:5432", f"127.0.0.1:{postgres.port}"),
            ("redis:6379", f"127.0.0.1:{redis.port}"),
            ('"0.0.0.0"', '"127.0.0.1"'),
            ('"8000"', f'"{self.port}"'),
            (":8000/", f":{self.port}/"),
        ):
            text = text.replace(inside, here)
        self.services = json.loads(text)["services"]

    def in_the_image(self, service, words):
        described = self.services[service]
        return self.image.command(words or described["command"], self.folder / "data", described["environment"])

    def run(self, service, *command):
        """As `docker compose run` would."""
        words = self.in_the_image(service, command)
        return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)

    def _spawn(self, service, words, **options):
        with (self.folder / f"{service}.log").open("a") as log:
            self.processes[service] = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )

    def start(self, service):
        self._spawn(service, self.in_the_image(service, ()))

    def start_caddy(self):
        """This machine's Caddy, on loopback, with certificates from its own authority."""
        caddy, file = self.services["caddy"], self.folder / "Caddyfile"
        [mounted] = (each for each in caddy["volumes"] if each["type"] == "bind")
        here = f"local_certs\ndefault_bind 127.0.0.1\nhttp_port {self.http_port}\nhttps_port {self.https_port}\n"
        text = Path(mounted["source"]).read_text().replace("\n{\n", "\n{\n" + here, 1)
        file.write_text(text.replace("web:8000", f"127.0.0.1:{self.port}"))
        variables = {**caddy["environment"], "PATH": os.environ["PATH"], "HOME": str(self.folder)}

        # Before it runs: no outside authority may be asked for a certificate.
        adapt = [program("caddy"), "adapt", "--config", file]
        adapted = subprocess.run(adapt, env={**variables, "SITE": PUBLIC_URL}, capture_output=True, check=True)
        policies = json.loads(adapted.stdout)["apps"]["tls"]["automation"]["policies"]
        assert [policy["issuers"] for policy in policies] == [[{"module": "internal"}]]

        self._spawn("caddy", [word.replace(mounted["target"], str(file)) for word in caddy["command"]], env=variables)
        self.authority = self.folder / ".local/share/caddy/pki/authorities/local/root.crt"
        wait_until(self._has_its_certificate, "the certificate")

    def _has_its_certificate(self):
        assert self.processes["caddy"].poll() is None, self.log("caddy")
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.https_port)) as connection:
            ssl.create_default_context(cafile=self.authority).wrap_socket(connection, server_hostname=HOST).close()
            return True

    def healthy(self, service):
        assert self.processes[service].poll() is None, self.log(service)
        kind, *words = self.services[service]["healthcheck"]["test"]
        return self.run(service, *(["sh", "-c", *words] if kind == "CMD-SHELL" else words)).returncode == 0

    def log(self, service):
        return (self.folder / f"{service}.log").read_text()

    def stop(self, *services):
        """Those named, or else all."""
        for service in services or list(self.processes):
            kill_with_descendants(self.processes.pop(service))
