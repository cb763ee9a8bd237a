"""Skill at Niugui, by OpenSkill's Plackett-Luce model with its usual settings."""

from collections.abc import Sequence

from openskill.models import PlackettLuce, PlackettLuceRating

RATED_GAME = "niugui"
MODEL = PlackettLuce()
SETTLED_AFTER = 30
"""Rated rounds. Until then a rating is provisional."""

Skill = PlackettLuceRating


def rate_sides(smaller: Sequence[Skill], larger: Sequence[Skill], lead: int) -> tuple[list[Skill], list[Skill]]:
    """`lead` is above zero if the smaller side won, and zero for a draw.

    The model adds up a side's skills, so one against three would never be expected to win and could only gain.
    Whoever is alone stands in all three places, as they do for the points.
    """
    filled = list(smaller)
    # Copies, since the model would update one object once for each time it is listed.
    filled += [MODEL.rating(smaller[0].mu, smaller[0].sigma) for _place in larger[len(smaller) :]]
    one, other = MODEL.rate([filled, list(larger)], ranks=[1 + (lead < 0), 1 + (lead > 0)])
    return one[: len(smaller)], other


def rating_of(mu: float, sigma: float) -> float:
    """What is shown: a skill that the player very likely has at least."""
    return round(mu - 3 * sigma, 1) + 0.0
