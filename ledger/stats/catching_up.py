"""Keeping the derived tables up with the journal, in the background. Recording a round never waits for any of it."""

import time
from collections import defaultdict
from contextlib import AbstractContextManager
from datetime import date, timedelta
from math import inf

from django.db.models import F, OuterRef, Subquery, Sum
from django.utils import timezone

from games import GAMES
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club, Player
from ledger.db.bulk_rows import let_others_write
from ledger.db.snapshots import one_snapshot
from ledger.journal.models import Transaction
from ledger.nights.kept_results import renew_results
from ledger.nights.models import KeptResult
from ledger.stats.models import ClubDay, Progress
from ledger.stats.progress import FORMULA, latest_transaction, newest_first, pairs_of, unread
from ledger.stats.stalls import noting_failure
from ledger.stats.steps import clear, read_journal, replay_days

MANY_ROUNDS = 1000
CLAIM = timedelta(seconds=20)
"""How long other workers leave a club alone after each step. It saves work; `Progress.step` keeps things right."""
REST_PER_SECOND_WORKED = 10
"""A new round replays its whole day. Resting in proportion keeps a huge day from taking over the processor."""
LONGEST_REST = 60


def clubs_behind() -> list[int]:
    """The ids of clubs whose statistics are behind and that no worker is busy with, the longest waiting first."""
    merges = defaultdict(list)
    merged = Player.objects.filter(merged_into__isnull=False).values_list("club", "pk", "merged_into")
    for club_id, alias, into in merged:
        merges[club_id].append([alias, into])
    latest = newest_first(Transaction, OuterRef("pk")).values("pk")[:1]
    known = {each.club_id: each for each in Progress.objects.all()}
    behind = []
    for club_id, last in Club.objects.annotate(last=Subquery(latest)).values_list("pk", "last"):
        progress = known.get(club_id) or Progress(club_id=club_id)
        reached = progress.formula, progress.last_transaction, progress.merges, progress.stale_from
        if last and reached != (FORMULA, last, sorted(merges[club_id]), {}) and progress.busy_until <= timezone.now():
            behind.append(progress)
    return [each.club_id for each in sorted(behind, key=lambda each: each.busy_until)]


def claim(club_id: int) -> bool:
    """Takes a club for this worker to catch up, and says whether it was free."""
    with _writing(club_id):
        Progress.objects.get_or_create(club_id=club_id)
        free = Progress.objects.filter(club_id=club_id, busy_until__lte=timezone.now())
        return bool(free.update(busy_until=timezone.now() + CLAIM))


def is_far_behind(club_id: int) -> bool:
    """Whether catching up means going through more than `MANY_ROUNDS`."""
    progress = Progress.objects.filter(club_id=club_id).first() or Progress(club_id=club_id)
    changed = list(unread(progress, latest_transaction(club_id)).values_list("day", flat=True)[:MANY_ROUNDS])
    first = min([*changed, *map(date.fromisoformat, progress.stale_from.values())], default=date.max)
    if progress.formula != FORMULA or progress.merges != pairs_of(Merges.of(club_id)):
        first = date.min
    replayed = ClubDay.objects.filter(club_id=club_id, game__in=GAMES, day__gte=first)
    return bool(len(changed) + replayed.aggregate(count=Sum("rounds", default=0))["count"] >= MANY_ROUNDS)


def catch_up(club_id: int, seconds: float = inf) -> None:
    """Brings a club's derived tables up to the journal as it was at the start, or stops after `seconds`."""
    if not Progress.objects.filter(club_id=club_id).exists():
        start_again(club_id)
    goal = latest_transaction(club_id)
    deadline, worked, rest = time.monotonic() + seconds, 0.0, 0.0
    with noting_failure(club_id):
        renew_results(club_id)
        while time.monotonic() < deadline:
            started = time.thread_time()
            if not _step(club_id, goal):
                rest = min(worked * REST_PER_SECOND_WORKED, LONGEST_REST)
                break
            worked = time.thread_time() - started
    with _writing(club_id):
        Progress.objects.filter(club_id=club_id).update(busy_until=timezone.now() + timedelta(seconds=rest))


def start_again(club_id: int) -> None:
    """Empties the club's derived tables, a part at a time, for `catch_up` to fill."""
    with _writing(club_id):
        Progress.objects.get_or_create(club_id=club_id)
        Progress.objects.filter(club_id=club_id).update(formula=0, step=F("step") + 1)
        KeptResult.objects.filter(night__club=club_id).delete()
    while not Progress.objects.filter(club_id=club_id, formula=FORMULA).exists():
        _step(club_id, goal=0)
    with _writing(club_id):
        Progress.objects.filter(club_id=club_id).update(busy_until=timezone.now())


def rebuild(club_id: int) -> None:
    """Works all of a club's derived tables out afresh."""
    start_again(club_id)
    catch_up(club_id)


def _writing(club_id: int) -> AbstractContextManager[None]:
    """Takes the lock of a club's statistics. It isn't the club's own, so on PostgreSQL no round waits for it."""
    return club_write(-club_id)


def _step(club_id: int, goal: int) -> bool:
    """Takes one step of catching up. Returns False if there was nothing left to do."""
    with one_snapshot():
        progress = Progress.objects.get(club_id=club_id)
        write = clear(progress) or read_journal(progress, goal) or replay_days(progress)
    if write is None:
        return False
    with _writing(club_id):
        if Progress.objects.filter(pk=progress.pk, step=progress.step).exists():
            write()
            progress.step, progress.busy_until = progress.step + 1, timezone.now() + CLAIM
            progress.save()
    let_others_write()
    return True
