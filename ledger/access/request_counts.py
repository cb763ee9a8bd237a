"""Requests counted by the minute. A request touches only memory; a thread trades counts with other processes."""

import logging
import threading
import time
from collections import Counter
from functools import cache

import redis
from django.conf import settings

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
SHARE_SECONDS = 0.1
REDIS_RETRY_SECONDS = 5


class RequestCounts:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._window = 0
        self._counts: Counter[str] = Counter()
        self._unshared: Counter[str] = Counter()

    def add(self, key: str, now: float, count: int = 1) -> int:
        """Adds to `key`'s count in this window and gives the total, as far as this process knows."""
        with self._lock:
            if (window := int(now // WINDOW_SECONDS)) != self._window:
                self._window, self._counts, self._unshared = window, Counter(), Counter()
            self._counts[key] += count
            self._unshared[key] += count
            return self._counts[key]

    def share(self, store: redis.Redis) -> None:
        """Adds the latest counts to everyone's, and learns the totals."""
        with self._lock:
            window, sent, self._unshared = self._window, self._unshared, Counter()
        pipeline = store.pipeline(transaction=False)
        for key, count in sent.items():
            name = f"niutally:requests:{window}:{key}"
            pipeline.incrby(name, count)
            pipeline.expire(name, 2 * WINDOW_SECONDS)
        totals = pipeline.execute()[::2]
        with self._lock:
            if window == self._window:
                for key, total in zip(sent, totals, strict=True):
                    self._counts[key] = max(self._counts[key], total + self._unshared[key])


@cache
def request_counts() -> RequestCounts:
    """This process's one `RequestCounts`. With Redis, a thread shares its counts with other processes."""
    counts = RequestCounts()
    if settings.REDIS_URL:
        threading.Thread(target=_share_forever, args=[counts], name="request-counts", daemon=True).start()
    return counts


def _share_forever(counts: RequestCounts) -> None:
    store = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
    while True:
        time.sleep(SHARE_SECONDS)
        try:
            counts.share(store)
        except redis.RedisError as error:
            logger.warning("Redis can't be reached, so this process limits requests on its own: %s", error)
            time.sleep(REDIS_RETRY_SECONDS)
