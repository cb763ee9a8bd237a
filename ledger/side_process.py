"""The program that a side process runs: it does the jobs that `ledger.aside` sends it, one at a time."""

import copyreg
import gc
import os
import pickle
import queue
import signal
import threading
import traceback

import django
from django.db import close_old_connections
from django.utils import timezone, translation

from ledger.aside import send
from ledger.refusals import Refusal


def _take_jobs() -> None:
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
    # The collector would spend a fifth of the time on rows that are still in use.
    gc.set_threshold(100_000)
    django.setup()
    while True:
        send(outgoing, _do(jobs.get()))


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
