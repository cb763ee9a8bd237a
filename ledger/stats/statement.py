"""Every entry in a person's account, with the balance after it. It is read from the journal, so it is never behind."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet, Sum

from ledger.clubs.models import Club
from ledger.journal.models import Account, Entry
from ledger.stats.balances import sums_by_person
from ledger.stats.progress import Freshness

_COLUMNS = ("pk", "day", "kind", "reverses", "reference", "actor", "remark__reason", "created_at")


@dataclass(frozen=True, slots=True)
class StatementLine:
    transaction: int
    day: date
    kind: str
    """`round` or `adjustment`."""
    reverses: int | None
    """The transaction that this one takes back."""
    session: int | None
    round: int | None
    amount: int
    balance: int
    actor: str
    reason: str
    created_at: datetime


class Statement:
    """A person's entries in one game, in the journal's order and with their aliases'.

    Make it and read it inside one `one_snapshot()`.
    """

    def __init__(
        self,
        club: Club,
        player_id: int,
        game: str,
        first_day: date | None = None,
        last_day: date | None = None,
        freshness: Freshness | None = None,
    ) -> None:
        self.club, self.game, self.first_day, self.last_day = club, game, first_day, last_day
        self.freshness = freshness or Freshness.of(club)
        ids = self.freshness.merges.ids_of(player_id)
        self.person = ids[0]
        self.accounts = list(Account.objects.filter(club=club, game=game, player__in=ids).values_list("pk", flat=True))

    @property
    def opening_balance(self) -> int:
        if self.first_day is None or self.first_day == date.min:
            return 0
        return self._balance_on(self.first_day - timedelta(1))

    @property
    def closing_balance(self) -> int:
        return self._balance_on(self.last_day)

    def count(self) -> int:
        return self._entries().filter(account__in=self.accounts).values("transaction").distinct().count()

    def lines(
        self, *, newest_first: bool = False, beyond: int | None = None, at_a_time: int = 2000
    ) -> Iterator[StatementLine]:
        """Yields each line with its balance, going on from the transaction `beyond` if one is given."""
        step = -1 if newest_first else +1
        balance = self.closing_balance if newest_first else self.opening_balance
        if beyond is not None:
            passed = self._entries().filter(**{"transaction__gte" if newest_first else "transaction__lte": beyond})
            balance += step * (passed.filter(account__in=self.accounts).aggregate(sum=Sum("amount"))["sum"] or 0)
        streams = [self._rows(account, newest_first, beyond, at_a_time) for account in self.accounts]
        # Two people who were merged may both be in a round that was voided first.
        for _pk, group in groupby(heapq.merge(*streams, key=itemgetter(0), reverse=newest_first), itemgetter(0)):
            rows = list(group)
            amount = sum(row[-1] for row in rows)
            yield _line(rows[0], amount, balance if newest_first else balance + amount)
            balance += step * amount

    def _balance_on(self, day: date | None) -> int:
        return sums_by_person(self.club, self.game, None, day, self.freshness)[self.person].total

    def _entries(self) -> QuerySet[Entry]:
        limits = {"transaction__day__gte": self.first_day, "transaction__day__lte": self.last_day}
        return Entry.objects.filter(**{lookup: day for lookup, day in limits.items() if day})

    def _rows(self, account: int, newest_first: bool, beyond: int | None, at_a_time: int) -> Iterator[tuple[Any, ...]]:
        """Yields one account's entries in the order of its index. Several together would have to be sorted."""
        order, past = ("-transaction_id", "transaction__lt") if newest_first else ("transaction_id", "transaction__gt")
        entries = self._entries().filter(account=account).order_by(order)
        columns = [*(f"transaction__{name}" for name in _COLUMNS), "amount"]
        while True:
            some = (entries if beyond is None else entries.filter(**{past: beyond})).values("pk")[:at_a_time]
            # Joined after the limit, or PostgreSQL may walk through every later transaction to meet these.
            rows = list(Entry.objects.filter(pk__in=some).order_by(order).values_list(*columns))
            yield from rows
            if len(rows) < at_a_time:
                return
            beyond = rows[-1][0]


def _line(row: tuple[Any, ...], amount: int, balance: int) -> StatementLine:
    pk, day, kind, reverses, reference, actor, reason, created_at, _amount = row
    session, number = reference.get("session"), reference.get("round")
    return StatementLine(pk, day, kind, reverses, session, number, amount, balance, actor, reason or "", created_at)
