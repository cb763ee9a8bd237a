"""A write too large for one hold of the lock: made in short turns, hidden meanwhile, and published in one.

Its new sessions and players belong to a holding club that nobody can see, and `ledger.journal.bulk` hides its
transactions. A write that fails is discarded, and one whose process has died is discarded by whoever finds it.
A club has one at a time.
"""

import json
import logging
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from itertools import islice
from typing import TypeVar

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.bulk_rows import (
    analyse_outgrown,
    insert_like,
    let_others_write,
    plan_by_index,
    quick_commits,
    stored_moment,
    take_ids,
)
from ledger.clubs.locking import after_write, club_write, holds_lock, own_commits
from ledger.clubs.models import HOLDING_PREFIX, Club, Player
from ledger.events.models import Event
from ledger.journal.bulk import GAP, leave_gap
from ledger.journal.models import BulkWrite, Transaction
from ledger.play.models import Adjustment, Session
from ledger.refusals import Busy
from ledger.rows import placeholders
from ledger.snapshots import one_snapshot

logger = logging.getLogger(__name__)
Item = TypeVar("Item")
State = BulkWrite.State

IMPORT, UNDO = "import", "undo"
MOST_ROUNDS_AT_ONCE = 200
"""A write of no more is made in a single turn."""
TURN_SECONDS = 0.025
FEWEST_IN_A_TURN, MOST_IN_A_TURN = 50, 2000
GROWING_TABLES = ("journal_transaction", "journal_entry", "journal_remark", "play_round", "play_earlierversion")
SILENCE = timedelta(seconds=10)
"""A write that has taken no turn for this long is taken for dead."""


class Bulk:
    """A bulk write, as the process that makes it, or clears it up, holds it."""

    def __init__(self, row: BulkWrite) -> None:
        self.row = row
        self._last_turn_ended, self._analyse_at = 0.0, 500
        self._events: list[tuple[str, int, str]] = []

    def announce(self, kind: str, session_id: int, **data: object) -> None:
        """As `outbox.announce`, for an event that is stored as the write is published."""
        self._events.append((kind, session_id, json.dumps(data)))

    @contextmanager
    def turn(self, *, hidden_rows_only: bool = False) -> Iterator[None]:
        """One transaction under the club's lock. With `hidden_rows_only`, on PostgreSQL, no table waits for it."""
        let_others_write(since=self._last_turn_ended)
        at_once = holds_lock(self.row.club_id)
        apart = hidden_rows_only and not at_once
        with own_commits(), quick_commits(), club_write(self.row.holding_club_id if apart else self.row.club_id):
            self._hold(self.row.state)
            if not at_once:
                plan_by_index()
            yield
        self._last_turn_ended = time.monotonic()

    def _hold(self, state: str) -> None:
        """Shows that the writer is alive, and stops one that has been taken for dead."""
        if not _run(
            "UPDATE journal_bulkwrite SET state = %s, last_turn_at = %s, rounds_done = %s WHERE id = %s AND state = %s",
            [str(state), stored_moment(timezone.now()), self.row.rounds_done, self.row.pk, str(self.row.state)],
        ):
            raise given_up()

    def in_turns(
        self,
        items: Iterable[Item],
        write: Callable[[list[Item]], object],
        *,
        hidden_rows_only: bool = False,
        are_rounds: bool = False,
        most: int = MOST_IN_A_TURN,
    ) -> None:
        """Gives `write` as many at a time as it gets through in a turn. The items are drawn between the turns."""
        waiting, count = iter(items), min(FEWEST_IN_A_TURN, most)
        while some := list(islice(waiting, count)):
            self.row.rounds_done += len(some) * are_rounds
            with self.turn(hidden_rows_only=hidden_rows_only):
                started = time.perf_counter()
                write(some)
            took = time.perf_counter() - started
            if self.row.rounds_done >= self._analyse_at:
                self._analyse_at = 4 * self.row.rounds_done
                analyse_outgrown(GROWING_TABLES, self.row.rounds_done)
            if connection.vendor == "postgresql" and not hidden_rows_only and not connection.in_atomic_block:
                # Meanwhile a round needs the lock twice, and would wait for a turn each time.
                time.sleep(min(took, TURN_SECONDS))
            fitting = int(len(some) * TURN_SECONDS / max(took, 1e-4))
            count = min(max(fitting, FEWEST_IN_A_TURN), 2 * count, most)

    @contextmanager
    def publishing(self, check: Callable[[], None] | None = None) -> Iterator[None]:
        """The last turn, which begins with `check`. All comes into sight at its commit, with what the block writes."""
        let_others_write(since=self._last_turn_ended)
        with club_write(self.row.club_id):
            if check:
                check()
            self._hold(State.PUBLISHED)
            for model in (Player, Session, Adjustment):
                model._base_manager.filter(club_id=self.row.holding_club_id).update(club_id=self.row.club_id)
            yield
            insert_like(Event(club_id=self.row.club_id), ("kind", "session_id", "data"), self._events)
            if self.row.kind != UNDO:
                self._end()
        self.row.state, self._last_turn_ended = State.PUBLISHED, time.monotonic()

    def _own_transactions(self) -> Iterator[int]:
        own = Transaction._base_manager.filter(club_id=self.row.club_id).order_by("pk").values_list("pk", flat=True)
        following = self.row.first_id
        while ids := list(own.filter(pk__gte=following)[:MOST_IN_A_TURN]):
            yield from ids
            following = ids[-1] + 1

    def _write_voids(self) -> None:
        """After an undo is published. Until its row is written here, `Round.objects` shows a reversed round as void."""

        def write(ids: list[int]) -> None:
            _run(
                f"""UPDATE play_round SET version = version + 1, action = 'voided', transaction_id = NULL,
                    actor = r.actor, reason = m.reason, written_at = r.created_at
                FROM journal_transaction r JOIN journal_remark m ON m.transaction_id = r.id
                WHERE r.id IN {placeholders(len(ids))} AND play_round.transaction_id = r.reverses_id""",
                ids,
            )

        self.in_turns(self._own_transactions(), write)
        with self.turn():
            self._end()

    def _discard(self) -> None:
        holding = self.row.holding_club_id

        def transactions(ids: list[int]) -> None:
            these = placeholders(len(ids))
            reversed_ids = f"(SELECT reverses_id FROM journal_transaction WHERE id IN {these})"
            _run(f"DELETE FROM play_earlierversion WHERE transaction_id IN {reversed_ids}", ids)
            for table in ("play_round", "play_adjustment", "journal_remark", "journal_entry"):
                _run(f"DELETE FROM {table} WHERE transaction_id IN {these}", ids)
            _run(f"DELETE FROM journal_transaction WHERE id IN {these}", ids)

        def sessions(ids: list[int]) -> None:
            _run(f"DELETE FROM play_sessiontotal WHERE session_id IN {placeholders(len(ids))}", ids)
            _run(f"DELETE FROM play_session WHERE id IN {placeholders(len(ids))}", ids)

        def players(ids: list[int]) -> None:
            _run(f"DELETE FROM journal_account WHERE player_id IN {placeholders(len(ids))}", ids)
            _run(f"DELETE FROM clubs_player WHERE id IN {placeholders(len(ids))}", ids)

        self.in_turns(self._own_transactions(), transactions, hidden_rows_only=True)
        for model, delete in ((Session, sessions), (Player, players)):
            held = list(model._base_manager.filter(club_id=holding).values_list("pk", flat=True))
            self.in_turns(held, delete, hidden_rows_only=True)
        with self.turn():
            self._end()

    def _end(self) -> None:
        _run("DELETE FROM journal_bulkwrite WHERE id = %s", [self.row.pk])
        _run("DELETE FROM clubs_club WHERE id = %s", [self.row.holding_club_id])


def given_up() -> Busy:
    return Busy("busy", _("The server was too busy to finish this, and stored none of it."), retry_after=30)


def _run(statement: str, values: Sequence[int | str]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


@contextmanager
def bulk_write(club: Club, kind: str, round_count: int) -> Iterator[Bulk]:
    """Waits for any other bulk write of the club. The block takes its turns, and ends with `Bulk.publishing()`.

    A small write, or one inside a transaction, is a single transaction under the club's lock.
    """
    at_once = round_count <= MOST_ROUNDS_AT_ONCE or connection.in_atomic_block
    with ExitStack() as lock:
        bulk = _start(club, kind, round_count, lock if at_once else None)
        try:
            yield bulk
        except Exception:
            if not at_once:
                _clear_up_now(bulk)
            raise
        if kind == UNDO and at_once:
            bulk._write_voids()
        elif kind == UNDO:
            after_write(lambda: _clear_up_now(bulk))


def _start(club: Club, kind: str, round_count: int, kept_lock: ExitStack | None) -> Bulk:
    while True:
        wait_for_bulk_write(club.pk)
        with ExitStack() as lock:
            if kept_lock is None:
                lock.enter_context(own_commits())
            lock.enter_context(club_write(club.pk))
            if BulkWrite.objects.filter(club=club).exists():
                continue
            # With the lock kept, no other transaction of the club can come between, so it needs no gap.
            first_id = leave_gap() if kept_lock is None else take_ids(Transaction, 1)[0]
            row = BulkWrite.objects.create(
                club=club,
                holding_club=Club.objects.create(slug=HOLDING_PREFIX + secrets.token_hex(8)),
                kind=kind,
                first_id=first_id,
                gap_start=first_id - GAP if kept_lock is None else first_id,
                round_count=round_count,
            )
            if kept_lock is not None:
                kept_lock.push(lock.pop_all())
            return Bulk(row)


def write_under_way(club_id: int) -> BulkWrite | None:
    """The club's bulk write, for showing its progress, unless that has died or is being discarded."""
    writes = BulkWrite.objects.filter(club_id=club_id, last_turn_at__gte=timezone.now() - SILENCE)
    return writes.exclude(state=State.DISCARDING).first()


def wait_for_bulk_write(club_id: int) -> None:
    """Returns when the club has none, having cleared up a dead one. Inside a transaction it refuses with a 503."""
    writes = BulkWrite.objects.filter(club_id=club_id)
    while writes.exists():
        if clear_up(_silent(writes)):
            continue
        if connection.in_atomic_block:
            raise Busy("busy", _("An import is being stored or undone. Try again in a moment."), retry_after=5)
        time.sleep(0.2)


@contextmanager
def snapshot_between_bulk_writes(club_id: int) -> Iterator[None]:
    """As `one_snapshot`, of a moment at which the club has no bulk write: for reading its tables past the managers."""
    while True:
        wait_for_bulk_write(club_id)
        with one_snapshot():
            if not BulkWrite.objects.filter(club_id=club_id).exists():
                yield
                return


def clear_up_dead_writes() -> None:
    clear_up(_silent(BulkWrite.objects.all()))


def _silent(writes: QuerySet[BulkWrite]) -> QuerySet[BulkWrite]:
    return writes.filter(last_turn_at__lt=timezone.now() - SILENCE)


def _clear_up_now(bulk: Bulk) -> None:
    """Where that can't be done yet, `clear_up_dead_writes` does it later. Readers see no difference."""
    if connection.in_atomic_block:
        return
    try:
        clear_up(BulkWrite.objects.filter(pk=bulk.row.pk))
    except (DatabaseError, Busy) as error:
        logger.warning("The %s of club %s will be cleared up later: %s", bulk.row.kind, bulk.row.club_id, error)


def clear_up(writes: QuerySet[BulkWrite]) -> bool:
    """Finishes those that were published and discards the others. False if there was none."""
    found = False
    for pk, club_id in writes.values_list("pk", "club"):
        with own_commits(), club_write(club_id):
            # Asked again under the lock, since its writer may only have been waiting for a turn.
            if not writes.filter(pk=pk).update(last_turn_at=timezone.now()):
                continue
            BulkWrite.objects.filter(pk=pk, state=State.WRITING).update(state=State.DISCARDING)
            bulk, found = Bulk(BulkWrite.objects.get(pk=pk)), True
        if bulk.row.state == State.PUBLISHED:
            bulk._write_voids()
        else:
            bulk._discard()
    return found
