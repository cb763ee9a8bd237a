"""One round reaching 1,000 open streams, beside the request that records it; and what each stream costs."""

import asyncio
import os
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psycopg

from tests.benchmarks.load import A_ROUND, Phone
from tests.servers import Installation, scratch_database_url

STREAMS = 1000
ROUNDS = 9
MOST_SECONDS = 0.5
MOST_KILOBYTES = 100


class Watcher(asyncio.Protocol):
    def __init__(self, request):
        self.request, self.heard = request, asyncio.Queue()

    def connection_made(self, transport):
        transport.write(self.request)

    def data_received(self, data):
        if b"event: " in data:
            self.heard.put_nowait(time.perf_counter())


def usage(server):
    """Kilobytes, threads and database connections. Linux only."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{server.process.pid}/status").read_text().splitlines())
    if url := server.environment["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            count = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            [connections] = database.execute(count).fetchone()
    else:
        connections = sum(
            each.resolve().suffix == ".sqlite3" for each in Path(f"/proc/{server.process.pid}/fd").iterdir()
        )
    return int(status["VmRSS"].split()[0]), int(status["Threads"]), connections


async def measure(server, token):
    phone, loop = Phone(server.port, token), asyncio.get_running_loop()
    session = f"/api/v1/clubs/hechi/sessions/{phone.open_table('hechi', 1)}/"
    request = f"GET {session}stream/ HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n".encode()

    async def watch():
        _transport, watcher = await loop.create_connection(lambda: Watcher(request), "127.0.0.1", server.port)
        await watcher.heard.get()
        return watcher

    def record(phone):
        started = time.perf_counter()
        assert phone.post(session + "rounds/", A_ROUND)[0] == 201
        return started, time.perf_counter() - started

    alone = median(record(phone)[1] for _ in range(5 * ROUNDS))
    before = usage(server)
    watchers = await asyncio.gather(*(watch() for _ in range(STREAMS)))
    reached = []
    for _ in range(ROUNDS):
        started, _took = await asyncio.to_thread(record, Phone(server.port, token))
        reached.append(max([await watcher.heard.get() for watcher in watchers]) - started)
        await asyncio.sleep(0.2)
    return alone, reached, before, usage(server)


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * STREAMS, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url:
        server = Installation(folder, url, NIUTALLY_THROTTLE="off")
        token = server.create_club()
        try:
            alone, reached, before, after = asyncio.run(asyncio.wait_for(measure(server.start(), token), 300))
        finally:
            server.stop()
    took, each = median(reached), (after[0] - before[0]) / STREAMS
    print(f"On {'PostgreSQL' if os.environ.get('DATABASE_URL') else 'SQLite'}, median of {ROUNDS} rounds")
    print(f"recording a round, with no stream open: {alone * 1000:.1f} ms")
    print(f"from sending it to the last of {STREAMS:,} streams: {took * 1000:.0f} ms, {took / alone:.1f}x that", end="")
    print(f" (slowest {max(reached) * 1000:.0f} ms; target under {MOST_SECONDS * 1000:.0f} ms)")
    print(f"memory for each stream: {each:.0f} kB (target under {MOST_KILOBYTES})")
    print(f"threads: {before[1]} before, {after[1]} after; database connections: {before[2]} before, {after[2]} after")
    return 0 if took < MOST_SECONDS and each < MOST_KILOBYTES else 1


if __name__ == "__main__":
    sys.exit(main())
