"""Runs heavy work in a side process, so that it doesn't share an interpreter with the tables' requests.

A side process starts when work needs one, does one job at a time, and ends when it has been idle for a while or its
parent ends. It is a fresh interpreter, on every system, with the same settings and its own database connection.
"""

import copyreg
import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, ParamSpec, TypeVar

import django
from django.db import close_old_connections, connection
from django.utils import timezone, translation

from ledger.refusals import Refusal

IDLE_SECONDS = 10
# In the environment, so that the processes of `web --processes` inherit it.
_ALLOWED = "NIUTALLY_SIDE_PROCESSES"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_idle: list["_SideProcess"] = []
_idle_lock = threading.Lock()


class SideProcessDied(RuntimeError):
    """It was killed, or ran out of memory, before it answered."""


def allow_side_processes() -> None:
    """For a process that serves tables. Anywhere else, such as a command, a worker or a test, work runs in place."""
    os.environ.setdefault(_ALLOWED, "on")


def collect_garbage_seldom() -> None:
    """For a process that does bulk work, where the collector would spend a fifth of the time on rows still in use."""
    gc.set_threshold(100_000)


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
            [sys.executable, "-P", "-m", __name__],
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
            _send(self.process.stdin, job)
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


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _take_jobs() -> None:
    """The side process."""
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move off the standard streams, which a library may print to or, on Windows, wait for as it loads.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(incoming))
        finally:
            # The parent has gone. A job is safe to drop at any point, as it is when the parent itself is killed.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    collect_garbage_seldom()
    django.setup()
    while True:
        _send(outgoing, _do(jobs.get()))


def _do(job: bytes) -> bytes:
    try:
        work, args, kwargs, language, zone = pickle.loads(job)
        with translation.override(language), timezone.override(zone):
            return pickle.dumps((work(*args, **kwargs), None))
    except Exception as error:
        if isinstance(error, Refusal):
            # Its constructor doesn't take its `args` back, which is how an exception is unpickled by default.
            copyreg.pickle(type(error), lambda it: (Exception.__new__, (type(it), *it.args), vars(it)))
        error.add_note(f"In the side process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
    finally:
        close_old_connections()


if __name__ == "__main__":
    _take_jobs()
