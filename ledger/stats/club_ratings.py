"""Everyone's rating in a club, as the replay has stored it."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from ledger.clubs.models import Club, Player
from ledger.play.totals import places
from ledger.stats.balances import last_days_before
from ledger.stats.ratings import RATED_GAME, SETTLED_AFTER, rating_of


@dataclass(frozen=True, slots=True)
class Rating:
    player: Player
    rating: float
    mu: float
    sigma: float
    rounds: int
    place: int | None = None

    @property
    def provisional(self) -> bool:
        return self.rounds < SETTLED_AFTER


def club_ratings(club: Club, last_day: date | None = None, game: str = RATED_GAME) -> list[Rating]:
    """The ratings now, or at the end of `last_day`: best first, then the provisional ones, with no place."""
    end = last_day + timedelta(1) if last_day and last_day < date.max else date.max
    rows = last_days_before(club.pk, game, end).filter(rated_rounds__gt=0).select_related("player")
    found = [
        Rating(row.player, rating_of(row.mu, row.sigma), row.mu, row.sigma, row.rated_rounds)
        for row in rows.only("player", "mu", "sigma", "rated_rounds")
    ]
    found.sort(key=lambda each: (each.provisional, -each.rating, each.player.pk))
    ranks = places([round(each.rating * 10) for each in found if not each.provisional])
    return [replace(each, place=place) for each, place in zip(found, ranks, strict=False)] + found[len(ranks) :]
