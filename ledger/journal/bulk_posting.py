"""Posting and reversing for a bulk write, in plain SQL. The same triggers check each row as they do any other."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from ledger.bulk_rows import insert_like, stored_moment, take_ids
from ledger.clubs.callers import Caller
from ledger.journal.models import Account, Entry, Remark, Transaction
from ledger.journal.posting import Line, daily_tally
from ledger.rows import placeholders


class ReadyPosting(NamedTuple):
    header: tuple[str, str, int, str]
    """The kind, the day, the number of entries and the reference, as they are stored."""
    entries: list[tuple[int, int]]
    """An account and its points."""
    reason: str


class BulkPoster:
    """Posts and reverses the transactions of one bulk write.

    Call `prepare` between a bulk write's turns, the rest inside them, and `days.save` as it is published.
    """

    def __init__(self, caller: Caller, game: str) -> None:
        self.club_id, self.game, self.actor = caller.club.pk, game, caller.actor
        self.accounts: dict[int | None, int] = {}
        self.days = daily_tally()

    def open_accounts(self, owners: Collection[int | None]) -> None:
        """Opens any account that these owners lack. Call it under the club's lock, before `prepare`."""
        accounts = Account._base_manager.filter(club_id=self.club_id, game=self.game).values_list("player", "pk")
        known = dict(accounts.all())
        new = [(owner,) for owner in owners if owner not in known]
        insert_like(Account(club_id=self.club_id, game=self.game), ["player_id"], new)
        self.accounts = dict(accounts.all())

    def prepare(self, kind: str, day: str, lines: Sequence[Line], reference: str, reason: str = "") -> ReadyPosting:
        """Makes a posting ready to insert, and adds it to the daily totals. `day` is ISO, and `reference` JSON."""
        entries, rounds = [(self.accounts[owner], points) for owner, points in lines], kind == "round"
        for account, points in entries:
            sums = self.days.changes[account, day]
            sums[0] += points
            sums[1] += rounds
        return ReadyPosting((kind, day, len(entries), reference), entries, reason)

    def post(self, postings: Sequence[ReadyPosting]) -> Sequence[int]:
        """Inserts prepared postings, and returns their transactions' ids."""
        ids = take_ids(Transaction, len(postings))
        posted = list(zip(ids, postings, strict=True))
        insert_like(
            Transaction(club_id=self.club_id, game=self.game, actor=self.actor),
            ("id", "kind", "day", "entry_count", "reference"),
            ((pk, *each.header) for pk, each in posted),
        )
        insert_like(
            Entry(),
            ("transaction_id", "position", "account_id", "amount"),
            ((pk, position, *entry) for pk, each in posted for position, entry in enumerate(each.entries)),
        )
        if reasons := [(pk, each.reason) for pk, each in posted if each.reason]:
            insert_like(Remark(), ("transaction_id", "reason"), reasons)
        return ids

    def reverse(self, transaction_ids: Sequence[int], reason: str) -> None:
        """Inserts a reversal of each transaction, dated to its original's day. It needs the club's lock."""
        if not transaction_ids:
            return
        originals = placeholders(len(transaction_ids))
        with connection.cursor() as cursor:
            cursor.execute(
                f"""INSERT INTO journal_transaction
                    (club_id, game, kind, day, entry_count, reverses_id, reference, actor, created_at)
                SELECT club_id, game, kind, day, entry_count, id, reference, %s, %s
                FROM journal_transaction WHERE id IN {originals} ORDER BY id""",
                [self.actor, stored_moment(timezone.now()), *transaction_ids],
            )
            mirrored = f"""FROM journal_transaction r JOIN journal_entry e ON e.transaction_id = r.reverses_id
                WHERE r.reverses_id IN {originals}"""
            cursor.execute(
                f"""INSERT INTO journal_entry (transaction_id, position, account_id, amount)
                SELECT r.id, e.position, e.account_id, -e.amount {mirrored} ORDER BY r.id, e.position""",
                transaction_ids,
            )
            cursor.execute(
                f"""INSERT INTO journal_remark (transaction_id, reason)
                SELECT id, %s FROM journal_transaction WHERE reverses_id IN {originals}""",
                [reason, *transaction_ids],
            )
            cursor.execute(
                f"""SELECT e.account_id, r.day, sum(e.amount), count(*) FILTER (WHERE r.kind = 'round') {mirrored}
                GROUP BY e.account_id, r.day""",
                transaction_ids,
            )
            for account, day, points, rounds in cursor.fetchall():
                self.days.add((account, day), -int(points), -rounds)
