"""The real program, in processes of its own, on a database of its own."""

import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

ROOT = Path(__file__).parent.parent


def unavailable(reason):
    """Skips on a developer's machine. CI installs everything, so there it fails."""
    (pytest.fail if os.environ.get("NIUTALLY_TEST_NO_SKIPS") else pytest.skip)(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=90):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@contextmanager
def scratch_database_url():
    """An empty database beside the one in DATABASE_URL, or "" for SQLite where that isn't set."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield ""
        return
    name = f"scratch_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def _migrated_database():
    """An empty SQLite database, made once, since migrating takes longer than most tests."""
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(folder)
        installation.run("migrate")
        return (installation.data_dir / "niutally.sqlite3").read_bytes()


class Installation:
    def __init__(self, folder, database_url="", **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.environment = {
            **os.environ,
            "NIUTALLY_DATA_DIR": str(self.data_dir),
            "DATABASE_URL": database_url,
            "PYTHONUNBUFFERED": "1",
            **environment,
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def command(self, *words):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, words)]

    def run(self, *words, expect=0, seconds=300):
        """A management command, to its end."""
        done = subprocess.run(
            self.command(*words),
            env=self.environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
        assert done.returncode == expect, done.stdout + done.stderr
        return done

    def create_club(self, slug="hechi", owner="owner"):
        """Gives an owner's token."""
        database = self.data_dir / "niutally.sqlite3"
        if type(self) is Installation and not self.environment["DATABASE_URL"] and not database.exists():
            self.data_dir.mkdir(mode=0o700, exist_ok=True)
            database.write_bytes(_migrated_database())
        return self.run("create_club", slug, "--name", "河池牌友会", "--owner", owner).stdout.splitlines()[-1]

    def client(self, token, slug="hechi"):
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
        return httpx.Client(base_url=f"{self.url}/api/v1/clubs/{slug}/", headers=headers, timeout=60, trust_env=False)

    @property
    def output(self):
        return (self.folder / "serve.log").read_text()

    def one_time_link(self, text=None):
        return self.url + re.findall(r"/link/[\w-]+/", text or self.output)[-1]

    def start(self, *flags, command="serve", seconds=180):
        with (self.folder / "serve.log").open("w") as log:
            words = self.command(command, "--port", self.port, *flags)
            self.process = subprocess.Popen(words, env=self.environment, stdout=log, stderr=subprocess.STDOUT)
        wait_until(self._answers, "the server to start", seconds=seconds)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz", timeout=5, trust_env=False).is_success
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGINT):
        """Gives the exit status."""
        if self.process is None:
            return None
        process, self.process = self.process, None
        process.send_signal(how)
        try:
            return process.wait(timeout=30)
        finally:
            process.kill()
