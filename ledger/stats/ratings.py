"""Skill in a game of two sides. OpenSkill weighs each round, and what one side gains the other loses."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, sqrt

from openskill.models import PlackettLuce, PlackettLuceRating

RATED_GAME = "niugui"
"""The game whose ratings are given where none is named."""
MODEL = PlackettLuce()
SETTLED_AFTER = 30
"""Rated rounds. Until then a rating is provisional."""
EVEN_ROUNDS_ASSUMED = 10
"""A club's record of lone rounds starts with this many, half of them won, so that its first few count for little."""

Skill = PlackettLuceRating


@dataclass(slots=True)
class LoneRecord:
    """How the lone side has done in rounds of one against three."""

    rounds: int = 0
    lead: int = 0
    """Wins less losses."""

    def add(self, lead: int) -> None:
        self.rounds += 1
        self.lead += (lead > 0) - (lead < 0)

    @property
    def chance(self) -> float:
        """The chance that the lone side wins among equals. A draw counts as half a win."""
        return (1 + self.lead / (self.rounds + EVEN_ROUNDS_ASSUMED)) / 2


def rate_round(smaller: Sequence[Skill], larger: Sequence[Skill], lead: int, chance: float = 0.5) -> list[Skill]:
    """The skills after a round, the smaller side first. They add up to what they did before.

    The model moves a side of newcomers much further than a side of regulars. Both move by the geometric mean of the
    two steps, and someone whose step was cut short stays that much less certain.
    """
    sides = list(zip((smaller, larger), rate_sides(smaller, larger, lead, chance), strict=True))
    steps = [sum(new.mu - old.mu for old, new in zip(*side, strict=True)) for side in sides]
    passed = sqrt(abs(steps[0] * steps[1]))
    rated = []
    for side, step in zip(sides, steps, strict=True):
        share = passed / abs(step) if step else 1
        for old, new in zip(*side, strict=True):
            sigma = old.sigma + min(share, 1) * (new.sigma - old.sigma)
            rated.append(MODEL.rating(old.mu + share * (new.mu - old.mu), sigma))
    return rated


def rate_sides(
    smaller: Sequence[Skill], larger: Sequence[Skill], lead: int, chance: float = 0.5
) -> tuple[list[Skill], list[Skill]]:
    """What the model alone makes of a round.

    `lead` is above zero if the smaller side won, and zero for a draw. `chance` is how often that side wins among
    equals. The model adds up a side's skills, so whoever is alone stands in all three places and takes all three
    changes, as they do for the points.
    """
    places = len(larger) // len(smaller)
    filled = [each for each in smaller for _place in range(places)]
    # The model's log-odds are the difference between the sides divided by this.
    scale = sqrt(2 * MODEL.beta**2 + sum(each.sigma**2 + MODEL.tau**2 for each in (*filled, *larger)))
    head_start = scale * log(chance / (1 - chance)) / len(filled)
    one, other = MODEL.rate(
        [
            [MODEL.rating(each.mu + head_start, each.sigma) for each in filled],
            [MODEL.rating(each.mu, each.sigma) for each in larger],
        ],
        ranks=[1 + (lead < 0), 1 + (lead > 0)],
    )
    moved = zip(smaller, one[::places], strict=True)
    return [MODEL.rating(old.mu + places * (new.mu - head_start - old.mu), new.sigma) for old, new in moved], other


def rating_of(mu: float, sigma: float) -> float:
    """What is shown: a skill that the player very likely has at least."""
    return round(mu - 3 * sigma, 1) + 0.0
