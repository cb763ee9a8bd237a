"""A Redis of the test's own, on loopback. It keeps nothing, so stopping it loses every queued message."""

import shutil
import subprocess

import redis

from tests.servers import free_port, unavailable, wait_until


class RedisServer:
    def __init__(self, folder):
        self.program = shutil.which("redis-server") or unavailable("no redis-server on PATH")
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis to start")
        return self

    def _answers(self):
        assert self.process.poll() is None, "redis-server has exited"
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None
