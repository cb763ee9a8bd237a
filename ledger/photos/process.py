"""Keeps the one process that parses photos, which come from anyone: starts it, limits its time, and ends it."""

import json
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

logger = logging.getLogger(__name__)

STARTING_SECONDS, JOB_SECONDS, IDLE_SECONDS = 60, 20, 300
# NumPy would set memory aside for a thread on every core, and glibc would keep what the last photo has freed.
SPARING_MEMORY = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": str(4 * 1024**2)}
LONGEST_ANSWER = 64 * 1024


class ReaderStopped(Exception):
    """The photo took too much time or memory, or made a decoder fail."""


class ReaderProcess:
    """`reader.py` in a process that starts on demand, and does one job at a time."""

    def __init__(self) -> None:
        self._in_use = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._ready = False
        self._timer = threading.Timer(0, self._end_if_idle)

    def warm_up(self) -> None:
        """Starts the process if it isn't running, and doesn't wait for it."""
        if self._in_use.acquire(blocking=False):
            try:
                self._running()
                self._after(IDLE_SECONDS, self._end_if_idle)
            finally:
                self._in_use.release()

    def ask(self, function: str, data: bytes, *arguments: Any) -> dict[str, Any]:
        """The reader's answer to one job. Raises `ReaderStopped` if it gave none in time."""
        with self._in_use:
            process = self._running()
            assert process.stdin and process.stdout
            if not self._ready:
                self._after(STARTING_SECONDS, process.kill)
                if not process.stdout.readline():
                    raise RuntimeError(f"The photo reader didn't start. Its status is {self._end()}.")
                self._ready = True
            self._after(JOB_SECONDS, process.kill)
            try:
                process.stdin.writelines([json.dumps([function, len(data), *arguments]).encode(), b"\n", data])
                process.stdin.flush()
                return dict(json.loads(process.stdout.readline(LONGEST_ANSWER)))
            except (OSError, ValueError) as error:
                logger.warning("A photo stopped the reader, with status %s.", self._end())
                raise ReaderStopped from error
            finally:
                self._after(IDLE_SECONDS, self._end_if_idle)

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._end()
            paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ledger.photos.reader"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **SPARING_MEMORY, "PYTHONPATH": os.pathsep.join(paths)},
            )
        return self._process

    def _after(self, seconds: float, action: Any) -> None:
        """Sets the one timer, in place of whatever it was set to do."""
        self._timer.cancel()
        self._timer = threading.Timer(seconds, action)
        self._timer.daemon = True
        self._timer.start()

    def _end_if_idle(self) -> None:
        with self._in_use:
            if self._timer is threading.current_thread():
                self._end()

    def _end(self) -> int | None:
        """Ends the process, if there is one, and gives its exit status."""
        process, self._process, self._ready = self._process, None, False
        if process:
            with suppress(OSError), process:
                process.kill()
        return process.returncode if process else None
