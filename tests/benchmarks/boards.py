"""What it costs the server when 1, and then 1,000, watch one night's board while its tables play. Linux only.

uv run python -m tests.benchmarks.boards
"""

import asyncio
import os
import re
import resource
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.servers import Installation, scratch_database_url

PLAYERS = 100
SECONDS = 12
ROUNDS_A_SECOND = 8
# Watchers, and the seconds between the asks of each: a projector, and then the players' phones too.
CROWDS = [(0, 1), (1, 1), (50, 1), (1000, 4)]


def processor_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def watch(port, token, every, offset, answers):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    ask = f"GET /api/v1/night-board/ HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    etag = b"none"
    try:
        await asyncio.sleep(offset)
        while True:
            writer.write(ask.encode() + b"Accept-Encoding: gzip\r\nIf-None-Match: " + etag + b"\r\n\r\n")
            head = await reader.readuntil(b"\r\n\r\n")
            if length := re.search(rb"content-length: (\d+)", head):
                await reader.readexactly(int(length[1]))
            etag = re.search(rb"etag: (\S+)", head)[1]
            answers.append(int(head.split()[1]))
            await asyncio.sleep(every)
    finally:
        writer.close()


def play(client, sessions):
    """Each round's seconds."""
    times, start = [], time.perf_counter()
    for number in range(SECONDS * ROUNDS_A_SECOND):
        time.sleep(max(0, start + number / ROUNDS_A_SECOND - time.perf_counter()))
        sent = time.perf_counter()
        path = f"sessions/{sessions[number % len(sessions)]}/rounds/"
        client.post(path, json={"scores": [2, -2, 2, -2]}).raise_for_status()
        times.append(time.perf_counter() - sent)
    return times


async def measure(server, client, token, sessions, count, every):
    answers, before, start = [], processor_seconds(server), time.perf_counter()
    watchers = [asyncio.create_task(watch(server.port, token, every, every * n / count, answers)) for n in range(count)]
    times = await asyncio.to_thread(play, client, sessions)
    assert not any(each.done() for each in watchers) and set(answers) <= {200, 304}
    for each in watchers:
        each.cancel()
    share = (processor_seconds(server) - before) / (time.perf_counter() - start)
    return len(answers), share, median(times), max(times)


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url:
        server = Installation(folder, url)
        with server.client(server.create_club()) as client:
            server.start()
            try:
                players = [{"name": f"Player {number}"} for number in range(PLAYERS)]
                body = {"game": "niugui", "players": players, "ranking": "match_points"}
                night = f"nights/{client.post('nights/', json=body).json()['id']}/"
                tables = client.post(f"{night}seatings/1/start/").json()["schedule"][0]["sessions"]
                sessions = [each["session"] for each in tables]
                token = client.get(f"{night}links/").json()["board"].partition("#")[2]
                print(f"{'watchers':>8} {'answers':>8} {'of a core':>10} {'median round':>13} {'slowest':>9}")
                for crowd in CROWDS:
                    asked, share, usual, slowest = asyncio.run(measure(server, client, token, sessions, *crowd))
                    print(f"{crowd[0]:8} {asked:8} {share:10.0%} {usual * 1000:10.0f} ms {slowest * 1000:6.0f} ms")
            finally:
                server.stop()


if __name__ == "__main__":
    main()
