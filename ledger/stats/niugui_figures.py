"""A person's places, sides, partners and rating at Niugui."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta

from games.niugui.rules import PLAYERS
from ledger.clubs.models import Club, Player
from ledger.play.totals import places
from ledger.stats.balances import last_days_before
from ledger.stats.ratings import RATED_GAME, SETTLED_AFTER, rating_of
from ledger.stats.records import Pairing, Record, pairings

ROUNDS_TO_RANK_A_PARTNER = 5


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


@dataclass(frozen=True, slots=True)
class Solos:
    """双牛: rounds in which one player held both black cards."""

    made: int
    escaped: int
    was_caught: int
    faced: int
    caught: int


@dataclass(frozen=True, slots=True)
class NiuguiFigures:
    places: list[int]
    unplaced: int
    """Rounds that were decided, and left, before this person's place was."""
    as_black: Record
    as_red: Record
    alone: Record
    solos: Solos
    partners: list[Pairing]
    rating: Rating | None


def club_ratings(club: Club, last_day: date | None = None) -> list[Rating]:
    """Now, or at the end of a day. Best first, then the provisional ones, which have no place."""
    end = last_day + timedelta(1) if last_day and last_day < date.max else date.max
    rows = last_days_before(club.pk, RATED_GAME, end).filter(rated_rounds__gt=0).select_related("player")
    found = [
        Rating(row.player, rating_of(row.mu, row.sigma), row.mu, row.sigma, row.rated_rounds)
        for row in rows.only("player", "mu", "sigma", "rated_rounds")
    ]
    found.sort(key=lambda each: (each.provisional, -each.rating, each.player.pk))
    ranks = places([round(each.rating * 10) for each in found if not each.provisional])
    return [replace(each, place=place) for each, place in zip(found, ranks, strict=False)] + found[len(ranks) :]


def niugui_figures(
    club: Club, person: Player, counts: Counter[str], players: Mapping[int, Player], last_day: date | None = None
) -> NiuguiFigures:
    alone, against = (
        [counts[f"outcome:{role}:solo_{end}"] for end in ("win", "escape", "caught")] for role in ("alone", "red")
    )
    return NiuguiFigures(
        places=[counts[f"place:{place}"] for place in range(1, PLAYERS + 1)],
        unplaced=counts["place:unknown"],
        as_black=Record.named("as:black", counts),
        as_red=Record.named("as:red", counts),
        alone=Record.named("as:alone", counts),
        solos=Solos(made=alone[0], escaped=alone[1], was_caught=alone[2], faced=sum(against), caught=against[2]),
        partners=_best_first(pairings(counts, "partner", players)),
        rating=next((each for each in club_ratings(club, last_day) if each.player == person), None),
    )


def _best_first(partners: list[Pairing]) -> list[Pairing]:
    """By points a round, to the hundredth that is shown. A few lucky rounds earn no place."""

    def average(partner: Pairing) -> int:
        return round(100 * partner.record.points / partner.record.rounds)

    known = [each for each in partners if each.record.rounds >= ROUNDS_TO_RANK_A_PARTNER]
    known.sort(key=average, reverse=True)
    ranked = zip(known, places([average(each) for each in known]), strict=True)
    return [replace(each, place=place) for each, place in ranked] + partners[len(known) :]
