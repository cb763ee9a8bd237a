"""Runs Celery's worker and beat as threads of the web process, so that they can share the in-memory broker.

Their tasks find out what is due, and hand anything heavy to a side process.
"""

import gc
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from celery.beat import Service
from celery.worker import WorkController
from django.conf import settings

from config.celery import app
from ledger.aside import allow_side_processes


@contextmanager
def worker_and_beat() -> Iterator[None]:
    """Runs the worker and beat in threads for the length of the block.

    Neither is waited for at the end: pending work is in the database, and the next start takes it up.
    """
    allow_side_processes()
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.loader.import_default_modules()
    # A round gives the interpreter up at each statement, and would wait 5 ms each time to get it back from a task.
    sys.setswitchinterval(0.001)
    # A full collection stops every thread, for as long as it takes to walk all the code that has been loaded.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    worker = WorkController(
        app=app,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
    try:
        yield
    finally:
        beat.stop()
