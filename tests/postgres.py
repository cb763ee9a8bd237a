"""A PostgreSQL server of the test's own, on loopback, that it may stop and start."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port, unavailable


def postgres_program(name):
    """Debian keeps the server's programs off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    return (debian and str(debian[-1])) or shutil.which(name) or unavailable(f"PostgreSQL's {name} isn't installed")


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        # It refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def url(self, database="postgres"):
        return f"postgres://niutally@127.0.0.1:{self.port}/{database}"

    def run(self, program, *words, check=True):
        command = [postgres_program(program), "-D", self.folder, *words]
        subprocess.run(command, check=check, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self.run("pg_ctl", "-w", "-l", f"{self.folder}/log", "-o", options, "start")

    def crash(self):
        """As a power cut would, but for what is in the system's cache."""
        self.run("pg_ctl", "-w", "-m", "immediate", "stop", check=False)


@contextmanager
def own_postgres(*, password=None):
    postgres_program("initdb")
    with tempfile.TemporaryDirectory(prefix="niutally-postgres-") as folder, tempfile.NamedTemporaryFile("w") as secret:
        server = Postgres(folder)
        secret.write(password or "")
        secret.flush()
        if server.user:
            shutil.chown(folder, server.user)
            shutil.chown(secret.name, server.user)
        access = ["-A", "scram-sha-256", "--pwfile", secret.name] if password else ["-A", "trust"]
        server.run("initdb", "-U", "niutally", "-E", "UTF8", "--no-locale", "--no-sync", *access)
        server.start()
        try:
            yield server
        finally:
            server.crash()
