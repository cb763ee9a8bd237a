"""Runs heavy work in a side process, so that it doesn't share an interpreter with the tables' requests.

A side process starts when work needs one, does one job at a time, and ends when it has been idle for a while or its
parent ends. It is a fresh interpreter, on every system, with the same settings and its own database connection.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, ParamSpec, TypeVar

from django.db import connection
from django.utils import timezone, translation

IDLE_SECONDS = 10
# In the environment, so that the processes of `web --processes` inherit it.
_ALLOWED = "NIUTALLY_SIDE_PROCESSES"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_idle: list["_SideProcess"] = []
_idle_lock = threading.Lock()


class SideProcessDied(RuntimeError):
    """A side process was killed, or ran out of memory, before it answered."""


def allow_side_processes() -> None:
    """Lets this process, which serves tables, start side processes. A command, a worker or a test works in place."""
    os.environ.setdefault(_ALLOWED, "on")


def run_aside(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Calls `work` in a side process, in the caller's language and time zone, and gives its result or its exception.

    `work` is a module's function, and its arguments and result can be pickled. The first call after a quiet spell takes
    about a second longer, so keep small work in place. Inside a transaction, which no other process would see, the
    work runs in place too.
    """
    if os.environ.get(_ALLOWED) != "on" or connection.in_atomic_block:
        return work(*args, **kwargs)
    job = pickle.dumps((work, args, kwargs, translation.get_language(), timezone.get_current_timezone()))
    with _idle_lock:
        _idle[:] = [each for each in _idle if each.process.poll() is None]
        side = _idle.pop() if _idle else None
    result: Result = (side or _SideProcess()).run(job)
    return result


class _SideProcess:
    def __init__(self) -> None:
        paths = [str(Path(__file__).parent.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ledger.side_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, _ALLOWED: "off", "PYTHONPATH": os.pathsep.join(paths)},
        )
        self.idle_timer: threading.Timer | None = None

    def run(self, job: bytes) -> Any:
        assert self.process.stdin and self.process.stdout
        if self.idle_timer:
            self.idle_timer.cancel()
        try:
            send(self.process.stdin, job)
            answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._end()
            raise SideProcessDied(f"The side process ended with status {self.process.returncode}.") from error
        self.idle_timer = threading.Timer(IDLE_SECONDS, self._end_if_idle)
        self.idle_timer.daemon = True
        self.idle_timer.start()
        with _idle_lock:
            _idle.append(self)
        result, raised = pickle.loads(answer)
        if raised:
            raise raised
        return result

    def _end_if_idle(self) -> None:
        with _idle_lock:
            if self not in _idle:
                return
            _idle.remove(self)
        self._end()

    def _end(self) -> None:
        with suppress(OSError), self.process:
            pass  # Leaving the block closes its input, which ends it, and waits for that.


def send(pipe: IO[bytes], message: bytes) -> None:
    """Writes a job or its answer to the other process."""
    pickle.dump(message, pipe)
    pipe.flush()
