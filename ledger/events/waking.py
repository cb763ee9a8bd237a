"""Waking the worker. The call may be lost: the work is a row, and beat sweeps up whatever is due."""

import logging
import queue
import threading
from functools import cache

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)
_waiting: set[str] = set()


def wake_worker(task_name: str) -> None:
    """Runs a task that takes no arguments, soon after the commit. A slow or dead broker never holds the caller up."""

    def hand_over() -> None:
        if task_name not in _waiting:
            _waiting.add(task_name)
            _to_send().put(task_name)

    transaction.on_commit(hand_over)


@cache
def _to_send() -> queue.SimpleQueue[str]:
    names: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_send_forever, args=[names], name="waking", daemon=True).start()
    return names


def _send_forever(names: queue.SimpleQueue[str]) -> None:
    while True:
        task_name = names.get()
        _waiting.discard(task_name)
        try:
            current_app.send_task(task_name, retry=False)
        except Exception as error:
            logger.warning("The broker didn't take %s, so it waits for beat: %s", task_name, error)
