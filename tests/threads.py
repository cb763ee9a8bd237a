"""Requests that race one another within a test's process."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections


def all_at_once(call, items):
    """What `call` gives for each item, in order. All start together, each in a thread with its own connection."""
    ready = Barrier(len(items))

    def run(item):
        ready.wait()
        try:
            return call(item)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(run, items))
