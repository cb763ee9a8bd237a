"""How an award is given, and the awards that every game has. docs/clubs/statistics.md defines each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from ledger.review.play import Day, Person, Play
from ledger.review.values import Award, Winner
from ledger.stats import words

SHORTEST_STREAK = 2

Entries = Iterator[tuple[float, Winner]]
"""Those with enough play behind them for an award, each with their figure."""


@dataclass(frozen=True, slots=True)
class AwardRule:
    key: str
    title: "str | Promise"
    about: "str | Promise"
    entries: Callable[[Person, Play], Entries]
    figure: Callable[[Any], str]
    """Puts the winning value in words."""


def give_awards(rules: Iterable[AwardRule], play: Play) -> list[Award]:
    """Gives each award to all who have the highest figure, and leaves it out if nobody's is above zero."""
    awards = []
    for rule in rules:
        entries = [each for person in play.people.values() for each in rule.entries(person, play)]
        if (best := max((value for value, _winner in entries), default=0)) > 0:
            winners = [winner for value, winner in entries if value == best]
            ids = sorted({player.pk for winner in winners for player in winner.people})
            awards.append(Award(rule.key, str(rule.title), str(rule.about), best, rule.figure(best), ids, winners))
    return awards


def _most_points(person: Person, play: Play) -> Entries:
    if person.rounds >= play.period.min_rounds:
        yield person.total, Winner([person.player], person.best_night.moment, words.rounds(person.rounds))


def _most_rounds(person: Person, play: Play) -> Entries:
    longest = person.night_of_most(lambda night: night.rounds)
    detail = _("%(rounds)s in the longest night") % {"rounds": words.rounds(longest.rounds)}
    yield person.rounds, Winner([person.player], longest.moment, detail)


def _most_nights(person: Person, play: Play) -> Entries:
    missed_none = len(person.nights) == len(play.nights)
    detail = _("Never missed one") if missed_none else _("Out of %(count)s") % {"count": len(play.nights)}
    yield len(person.nights), Winner([person.player], person.nights[-1].moment, detail)


def _best_night(person: Person, play: Play) -> Entries:
    night = person.best_night
    yield night.total, Winner([person.player], night.moment, words.rounds(night.rounds))


def _longest_streak(person: Person, play: Play) -> Entries:
    length, night = person.streak
    if length >= SHORTEST_STREAK:
        yield length, Winner([person.player], night.moment)


def _biggest_comeback(person: Person, play: Play) -> Entries:
    if night := person.comeback:
        detail = _("From %(low)s to %(end)s") % {"low": words.signed(night.low), "end": words.signed(night.scored)}
        yield night.scored - night.low, Winner([person.player], night.moment, detail)


def improvement(person: Person) -> tuple[float, str]:
    """How much more a person scored a round in their later nights, to two decimals, and the two averages in words."""
    if person.halves is None:
        return 0, ""
    before, after = (round(_points_a_round(half), 2) for half in person.halves)
    averages = {"before": words.signed(float(before)), "after": words.signed(float(after))}
    return float(after - before), _("From %(before)s to %(after)s a round") % averages


def _points_a_round(nights: list[Day]) -> Fraction:
    return Fraction(sum(each.scored for each in nights), sum(each.rounds for each in nights))


def _most_improved(person: Person, play: Play) -> Entries:
    if person.halves:
        gain, detail = improvement(person)
        best_since = max(reversed(person.halves[1]), key=lambda night: night.total)
        yield gain, Winner([person.player], best_since.moment, detail)


FOR_EVERY_GAME = (
    AwardRule(
        "most_points", pgettext_lazy("award", "Top scorer"), gettext_lazy("Most points"), _most_points, words.signed
    ),
    AwardRule(
        "most_rounds", pgettext_lazy("award", "Tireless"), gettext_lazy("Most rounds"), _most_rounds, words.rounds
    ),
    AwardRule(
        "most_nights", pgettext_lazy("award", "Always there"), gettext_lazy("Most nights"), _most_nights, words.nights
    ),
    AwardRule(
        "best_night",
        pgettext_lazy("award", "A night to remember"),
        gettext_lazy("Most points in one night"),
        _best_night,
        words.signed,
    ),
    AwardRule(
        "longest_streak",
        pgettext_lazy("award", "Unstoppable"),
        gettext_lazy("Most rounds won in a row"),
        _longest_streak,
        lambda length: _("%(count)s in a row") % {"count": length},
    ),
    AwardRule(
        "biggest_comeback",
        pgettext_lazy("award", "Back from the brink"),
        gettext_lazy("Biggest comeback in one night"),
        _biggest_comeback,
        words.signed,
    ),
    AwardRule(
        "most_improved",
        pgettext_lazy("award", "Most improved"),
        gettext_lazy("Biggest rise in points a round"),
        _most_improved,
        words.signed,
    ),
)
