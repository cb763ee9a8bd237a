"""Removing every row of a club that is gone for good, in batches that are each whole or absent.

Nothing but the club's own state says how far a purge has come, so one that is cut short simply starts again. Rows go
before those that they refer to, and the club's own row last.
"""

import logging
import math
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Model, Q, QuerySet

from ledger.clock import sure_now
from ledger.clubs.belongings import club_models, foreign_keys, rows_of
from ledger.clubs.hiding import mark_for_purge
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.db.rows import execute, placeholders
from ledger.deleting.leaving import drop_unneeded_accounts
from ledger.deleting.traces import note_trace
from ledger.reports.pruning import prune_files

logger = logging.getLogger(__name__)

SILENT_ARRIVAL = timedelta(hours=1)
IDS_AT_A_TIME = 50_000
# A batch grows and shrinks so as to hold the lock for about this long.
BATCH_SECONDS = 0.03
FIRST_BATCH, LARGEST_BATCH = 50, 2000


def mark_those_due() -> None:
    """Gives up each deleted club whose days are over, and each arrival that has fallen silent."""
    now, days = sure_now(), settings.DELETED_DAYS
    deleted = Q(hidden_because=Club.Hidden.DELETED) & (Q(hidden_at__lte=now - timedelta(days)) if days else Q())
    due = Club.with_hidden.filter(deleted | Q(hidden_because=Club.Hidden.ARRIVING, hidden_at__lte=now - SILENT_ARRIVAL))
    for club_id in list(due.values_list("pk", flat=True)):
        with club_write(club_id):
            # It may have been brought back meanwhile.
            if due.filter(pk=club_id).exists():
                mark_for_purge(club_id)


def marked_clubs() -> list[int]:
    marked = Club.with_hidden.filter(hidden_because=Club.Hidden.PURGING)
    return list(marked.order_by("pk").values_list("pk", flat=True))


def purge_marked_clubs(seconds: float) -> None:
    """Purges for about so long, and leaves the rest to the next call. One club's fault holds up no other."""
    ends = time.monotonic() + seconds
    for club_id in marked_clubs():
        try:
            if not purge(club_id, ends):
                return
        except Exception:
            logger.exception("Club %s couldn't be purged, and will be tried again.", club_id)


def purge(club_id: int, ends: float = math.inf) -> bool:
    """Removes a club that is marked for it, with its reports' files. False if the monotonic time `ends` came first."""
    for _batch in _batches(club_id):
        if time.monotonic() > ends:
            return False
    prune_files()
    with club_write(club_id):
        _delete(Club, [club_id] if club_id in marked_clubs() else [])
        drop_unneeded_accounts()
    return True


def _batches(club_id: int) -> Iterator[None]:
    """Deletes the club's rows, and yields after each commit."""
    for model in reversed(club_models()) if club_id in marked_clubs() else ():
        size = FIRST_BATCH
        while ids := list(_unreferenced(model, club_id).values_list("pk", flat=True)[:IDS_AT_A_TIME]):
            while ids:
                with club_write(club_id):
                    began = time.monotonic()
                    _delete(model, ids[-size:])
                took = time.monotonic() - began
                del ids[-size:]
                size = min(2 * size, LARGEST_BATCH) if took < BATCH_SECONDS else max(size // 2, 1)
                # SQLite has one lock for all clubs, and another process gets it only while it is free.
                time.sleep(min(took, BATCH_SECONDS))
                yield


def _unreferenced(model: type[Model], club_id: int) -> QuerySet[Any]:
    """The club's rows of a model, but for those to which another of them refers, as a reversal does to its original."""
    rows = rows_of(model, club_id).order_by()
    for key in foreign_keys(model):
        if key.related_model is model:
            rows = rows.exclude(pk__in=rows_of(model, club_id).exclude(**{key.name: None}).values(key.name))
    return rows


def _delete(model: type[Model], ids: list[int]) -> None:
    # The ORM's delete would first read each row, and look in every table for what refers to it.
    if ids:
        execute(f"DELETE FROM {model._meta.db_table} WHERE {model._meta.pk.column} IN {placeholders(len(ids))}", ids)
        note_trace(model)
