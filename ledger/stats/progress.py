"""Which derived rows can be believed just now."""

from dataclasses import dataclass
from datetime import date

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.journal.models import Transaction
from ledger.stats.models import Progress

FORMULA = 1
"""Raise it when a figure is computed differently, and every club's tables are rebuilt."""
UNREAD_LOOKED_AT = 1000


@dataclass(frozen=True, slots=True)
class Freshness:
    """Read it in the same snapshot as the rows that it speaks of."""

    merges: Merges
    stale_from: dict[str, date]
    """By game: its derived rows are right for every day before this one. A game that is up to date is left out."""

    @classmethod
    def of(cls, club: Club) -> "Freshness":
        merges = Merges.of(club.pk)
        progress = Progress.objects.filter(club=club).first() or Progress(formula=FORMULA, merges=pairs_of(merges))
        unread = Transaction.objects.filter(club=club, pk__gt=progress.last_transaction).order_by("pk")
        changed = list(unread.values_list("game", "day")[:UNREAD_LOOKED_AT])
        if len(changed) == UNREAD_LOOKED_AT or progress.formula != FORMULA or progress.merges != pairs_of(merges):
            return cls(merges, dict.fromkeys(GAMES, date.min))
        changed += [(game, date.fromisoformat(day)) for game, day in progress.stale_from.items()]
        return cls(merges, dict(sorted(changed, reverse=True)))

    def catching_up(self, game: str | None = None) -> bool:
        return game in self.stale_from if game else bool(self.stale_from)


def pairs_of(merges: Merges) -> list[list[int]]:
    return sorted([alias, into] for alias, into in merges.pointers.items())
