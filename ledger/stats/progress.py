"""How far the derived tables are up to date with the journal."""

from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from django.db.models import Model, OuterRef, QuerySet, Subquery

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.journal.models import Transaction
from ledger.stats.models import Progress
from ledger.stats.stalls import failure_of, is_neglected

FORMULA = 4
"""Raise it when a figure is computed differently, and every club's tables are rebuilt."""
UNREAD_LOOKED_AT = 1000

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True, slots=True)
class Freshness:
    """How far a club's derived tables are behind its journal. Read it in the same snapshot as those tables."""

    merges: Merges
    stale_from: dict[str, date]
    """By game: its derived rows are right for every day before this one. A game that is up to date is left out."""
    failure: str = ""
    """The error that keeps them from catching up."""
    neglected: bool = False
    """Whether they have waited long, and no worker has come."""

    @classmethod
    def of(cls, club: Club) -> "Freshness":
        newest = Subquery(newest_first(Transaction, club.pk).values("pk")[:1])
        merges, known = Merges.of(club.pk), Progress.objects.filter(club=club).annotate(latest=newest).first()
        progress = known or Progress(club=club, formula=FORMULA)
        if not (latest := known.latest if known else latest_transaction(club.pk)):
            return cls(merges, {})
        changed = []
        if latest > progress.last_transaction:
            changed = list(unread(progress, latest).values_list("game", "day")[:UNREAD_LOOKED_AT])
        if len(changed) == UNREAD_LOOKED_AT or progress.formula != FORMULA or progress.merges != pairs_of(merges):
            changed = [(game, date.min) for game in GAMES]
        changed += [(game, date.fromisoformat(day)) for game, day in progress.stale_from.items()]
        if not changed:
            return cls(merges, {})
        return cls(merges, dict(sorted(changed, reverse=True)), failure_of(progress), is_neglected(progress))

    def catching_up(self, game: str | None = None) -> bool:
        return game in self.stale_from if game else bool(self.stale_from)

    def stuck(self, game: str | None = None) -> bool:
        """Whether they are behind, and waiting won't help."""
        return self.catching_up(game) and bool(self.failure or self.neglected)


def newest_first(model: type[Row], club: int | OuterRef) -> QuerySet[Row]:
    """A club's rows, by the model's index on (club, id).

    Given an equality, PostgreSQL may walk back along the primary key instead, through every busier club's rows.
    """
    return model._default_manager.filter(club__gte=club, club__lte=club).order_by("-club_id", "-pk")


def latest_transaction(club_id: int) -> int:
    return newest_first(Transaction, club_id).values_list("pk", flat=True).first() or 0


def unread(progress: Progress, latest: int) -> QuerySet[Transaction]:
    beyond = Transaction.objects.filter(club_id=progress.club_id, pk__gt=progress.last_transaction)
    return beyond.filter(pk__lte=latest).order_by("pk")


def pairs_of(merges: Merges) -> list[list[int]]:
    return sorted([alias, into] for alias, into in merges.pointers.items())
