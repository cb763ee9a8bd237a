"""Posts and reverses transactions. Only this module and `bulk_posting.py` write points."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from ledger import rows, trips
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.journal.bulk import gap_id, refuse_if_held
from ledger.journal.models import Account, DailyTotal, Entry, Remark, Transaction
from ledger.tallies import Tally

CLUB = None
"""Stands in a line where a player's id would, for the club's own account."""

Line = tuple[int | None, int]
Accounts = dict[int | None, int]
"""Account ids by owner."""


@dataclass(frozen=True, slots=True)
class Posting:
    kind: str
    day: date
    lines: Sequence[Line]
    """A player's id or CLUB, and their points. The database refuses lines that don't sum to zero."""
    reference: dict[str, Any]
    reverses_id: int | None = None


def post(
    caller: Caller, game: str, postings: Sequence[Posting], reason: str = "", accounts: Accounts | None = None
) -> list[Transaction]:
    """Adds transactions under the club's lock. `accounts`, from `known_accounts`, saves looking them up under it."""
    owners = {owner for each in postings for owner, _points in each.lines}
    with club_write(caller.club.pk):
        if accounts is None or not owners <= accounts.keys():
            accounts = _accounts(caller.club.pk, game, owners)
        transactions = [_header(caller, game, each) for each in postings]
        _insert(caller.club.pk, transactions)
        entries, totals = [], daily_tally()
        for header, posting in zip(transactions, postings, strict=True):
            for position, (owner, points) in enumerate(posting.lines):
                entries.append((header.pk, position, accounts[owner], points))
                totals.add((accounts[owner], posting.day), points, header.rounds)
        rows.insert_integers(Entry, ("transaction_id", "position", "account_id", "amount"), entries)
        totals.save()
        if reason:
            Remark.objects.bulk_create(Remark(transaction=header, reason=reason) for header in transactions)
        return transactions


def reverse(caller: Caller, game: str, transaction_ids: Sequence[int], reason: str) -> list[Transaction]:
    """Posts the opposite of each transaction, under the club's lock. Refuses (503) what a bulk write is reversing.

    Each reversal is dated to its original's day, so a correction never moves points between evenings.
    """
    refuse_if_held(caller.club.pk, transaction_ids)
    originals = Transaction.objects.filter(club=caller.club, game=game).in_bulk(transaction_ids)
    entries = Entry.objects.filter(transaction__in=list(originals)).order_by("transaction", "position")
    lines: defaultdict[int, list[Line]] = defaultdict(list)
    for pk, owner, points in entries.values_list("transaction", "account__player", "amount"):
        lines[pk].append((owner, -points))
    return post(caller, game, [_opposite(originals[pk], lines[pk]) for pk in transaction_ids], reason)


def daily_tally() -> Tally:
    """An empty `Tally` of changes to `DailyTotal`."""
    return Tally(DailyTotal, ("account_id", "day"), ("total", "rounds"))


def _insert(club_id: int, transactions: Sequence[Transaction]) -> None:
    no_gap = "NOT EXISTS (SELECT FROM journal_bulkwrite WHERE club_id = %s AND state <> 'published')"
    if trips.assume(no_gap, [club_id]) or (first := gap_id(club_id)) is None:
        rows.insert(transactions)
        return
    for pk, header in enumerate(transactions, first):
        header.pk = pk
    Transaction.objects.bulk_create(transactions)


def _opposite(original: Transaction, lines: Sequence[Line]) -> Posting:
    return Posting(original.kind, original.day, lines, original.reference, original.pk)


def _header(caller: Caller, game: str, posting: Posting) -> Transaction:
    return Transaction(
        club_id=caller.club.pk,
        game=game,
        kind=posting.kind,
        day=posting.day,
        entry_count=len(posting.lines),
        reverses_id=posting.reverses_id,
        reference=posting.reference,
        actor=caller.actor,
    )


def known_accounts(club_id: int, game: str, player_ids: Collection[int]) -> Accounts:
    """The account ids of those of these players who have one. It needs no lock: an account never changes."""
    return dict(rows.find_integers(Account, ("player_id", "id"), club_id=club_id, game=game, player_id=player_ids))


def _accounts(club_id: int, game: str, owners: Collection[int | None]) -> Accounts:
    """Each owner's account id, opening those that are new."""
    ids = known_accounts(club_id, game, [owner for owner in owners if owner is not CLUB])
    for owner in owners:
        if owner not in ids:
            ids[owner] = Account.objects.get_or_create(club_id=club_id, game=game, player_id=owner)[0].pk
    return ids
