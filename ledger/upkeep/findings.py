"""What `verify_ledger` looks at. An app adds checks with `club_check`, in its `ledger_checks.py`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from ledger.clubs.models import Club

ROWS_AT_A_TIME = 900

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True, slots=True)
class Finding:
    where: str
    what: str
    warning: bool = False

    def __str__(self) -> str:
        return f"{self.where}: {self.what}"


ClubCheck = Callable[[Club], Iterable[Finding]]
CLUB_CHECKS: list[ClubCheck] = []


def club_check(check: ClubCheck) -> ClubCheck:
    """Registers a check for `verify_ledger` to run on each club.

    It runs inside one snapshot of the database, also during a restore, and must not write.
    """
    CLUB_CHECKS.append(check)
    return check


def in_batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    """Yields a query's rows in lists, in order of id, so that a large table needn't fit in memory."""
    batch = list(rows.order_by("pk")[:ROWS_AT_A_TIME])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:ROWS_AT_A_TIME])


def differences(
    stored: Mapping[Any, Iterable[int]], replayed: Mapping[Any, Iterable[int]]
) -> Iterator[tuple[Any, list[int], list[int]]]:
    """Keys whose counters differ. A row of zeros is as good as none."""
    for key in sorted(stored.keys() | replayed.keys()):
        kept, right = list(stored.get(key, ())), list(replayed.get(key, ()))
        if kept != right and any(kept + right):
            yield key, kept, right
