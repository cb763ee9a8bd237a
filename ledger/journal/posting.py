"""Posts and reverses transactions, one or a hundred thousand. Only this module writes points."""

import json
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone

from ledger.clubs.callers import Caller
from ledger.db import rows
from ledger.db.bulk_rows import ROWS_PER_STATEMENT, id_list, insert_like, insert_with_ids, plan_by_index, stored_moment
from ledger.db.tallies import Tally
from ledger.journal.models import Account, DailyTotal, Entry, Remark, Transaction

CLUB = None
"""Stands in a line where a player's id would, for the club's own account."""

Line = tuple[int | None, int]
Accounts = dict[int | None, int]
"""Account ids by owner."""


class Posting(NamedTuple):
    kind: str
    day: date
    lines: Sequence[Line]
    """A player's id or CLUB, and their points. The database refuses lines that don't sum to zero."""
    reference: dict[str, Any]


def post(
    caller: Caller, game: str, postings: Sequence[Posting], reason: str = "", accounts: Accounts | None = None
) -> Sequence[int]:
    """Adds a transaction for each posting, and gives their ids. The caller holds the club's lock.

    `accounts`, from `known_accounts`, saves looking them up under it.
    """
    if len(postings) > ROWS_PER_STATEMENT:
        plan_by_index()
    owners = {owner for each in postings for owner, _points in each.lines}
    if accounts is None or not owners <= accounts.keys():
        accounts = _open_accounts(caller.club.pk, game, owners)
    ids = insert_with_ids(
        Transaction(club_id=caller.club.pk, game=game, actor=caller.actor),
        ("kind", "day", "entry_count", "reference"),
        [(str(kind), day.isoformat(), len(lines), json.dumps(reference)) for kind, day, lines, reference in postings],
    )
    entries, totals = [], daily_tally()
    for pk, (kind, day, lines, _reference) in zip(ids, postings, strict=True):
        rounds = kind == "round"
        for position, (owner, points) in enumerate(lines):
            entries.append((pk, position, accounts[owner], points))
            sums = totals.changes[accounts[owner], day]
            sums[0] += points
            sums[1] += rounds
    insert_like(Entry(), ("transaction_id", "position", "account_id", "amount"), entries)
    totals.save()
    if reason:
        add_remarks([(pk, reason) for pk in ids])
    return ids


def add_entries(club_id: int, transactions: Sequence[tuple[int, str, Sequence[Line]]]) -> None:
    """Fills transactions that have just been copied in, each given as its id, game and lines. It adds no totals."""
    for game in {game for _pk, game, _lines in transactions}:
        some = [(pk, lines) for pk, its_game, lines in transactions if its_game == game]
        accounts = _open_accounts(club_id, game, {owner for _pk, lines in some for owner, _points in lines})
        entries = [(pk, at, accounts[owner], points) for pk, lines in some for at, (owner, points) in enumerate(lines)]
        insert_like(Entry(), ("transaction_id", "position", "account_id", "amount"), entries)


def add_remarks(reasons: Sequence[tuple[int, str]]) -> None:
    """Notes why each of these transactions was made."""
    insert_like(Remark(), ("transaction_id", "reason"), reasons)


def reverse(caller: Caller, transaction_ids: Collection[int], reason: str) -> None:
    """Posts the opposite of each of the club's transactions. The caller holds the club's lock.

    Each reversal is dated to its original's day, so a correction never moves points between evenings.
    """
    if len(transaction_ids) > ROWS_PER_STATEMENT:
        plan_by_index()
    originals, ids = id_list(transaction_ids)
    rows.execute(
        f"""INSERT INTO journal_transaction
            (club_id, game, kind, day, entry_count, reverses_id, reference, actor, created_at)
        SELECT %s, game, kind, day, entry_count, id, reference, %s, %s
        FROM journal_transaction WHERE id {originals} ORDER BY id""",
        [caller.club.pk, caller.actor, stored_moment(timezone.now()), ids],
    )
    mirrored = f"""FROM journal_transaction r JOIN journal_entry e ON e.transaction_id = r.reverses_id
        WHERE r.reverses_id {originals}"""
    rows.execute(
        f"""INSERT INTO journal_entry (transaction_id, position, account_id, amount)
        SELECT r.id, e.position, e.account_id, -e.amount {mirrored} ORDER BY r.id, e.position""",
        [ids],
    )
    daily_tally().add_query(
        f"""SELECT e.account_id, r.day, -sum(e.amount), -count(*) FILTER (WHERE r.kind = 'round') {mirrored}
        GROUP BY e.account_id, r.day""",
        [ids],
    )
    if reason:
        reversals = f"SELECT id, %s FROM journal_transaction WHERE reverses_id {originals}"
        rows.execute(f"INSERT INTO journal_remark (transaction_id, reason) {reversals}", [reason, ids])


def daily_tally() -> Tally:
    """An empty `Tally` of changes to `DailyTotal`."""
    return Tally(DailyTotal, ("account_id", "day"), ("total", "rounds"))


def known_accounts(club_id: int, game: str, player_ids: Collection[int]) -> Accounts:
    """The account ids of those of these players who have one. It needs no lock: an account never changes."""
    return dict(rows.find_integers(Account, ("player_id", "id"), club_id=club_id, game=game, player_id=player_ids))


def _open_accounts(club_id: int, game: str, owners: Collection[int | None]) -> Accounts:
    """Each owner's account id, opening those that are new."""
    ids = known_accounts(club_id, game, [owner for owner in owners if owner is not CLUB])
    if CLUB in owners:
        ids[CLUB] = Account.objects.get_or_create(club_id=club_id, game=game, player_id=CLUB)[0].pk
    if new := [owner for owner in owners if owner not in ids]:
        opened = insert_with_ids(Account(club_id=club_id, game=game), ["player_id"], [(owner,) for owner in new])
        ids.update(zip(new, opened, strict=True))
    return ids
