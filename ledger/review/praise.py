"""True and kind things to say about a player. The last of them is true of anyone who played a round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from ledger.nights.kept_results import PODIUM
from ledger.review.awards import improvement
from ledger.review.game_review import GameReview
from ledger.review.play import Person, Play
from ledger.review.values import Award, Praise
from ledger.stats import words
from ledger.stats.honours import Honour
from ledger.stats.standings import Standing

MOST_SHARING_A_HEADLINE = 2
WORTH_SAYING = 3
"""So many nights, or wins in a row."""
MANY_OPPONENTS = 8


@dataclass(frozen=True, slots=True)
class Field:
    """What a player is measured against."""

    play: Play
    ranked: Sequence[Standing]
    days_led: Counter[int]
    nights_won: Counter[int]


def nights_won(play: Play) -> Counter[int]:
    """On how many nights each person had the highest total, if that was above zero."""
    best: dict[date, int] = {}
    for night in (night for person in play.people.values() for night in person.nights):
        best[night.day] = max(best.get(night.day, 1), night.total)
    return Counter(pk for pk, each in play.people.items() for night in each.nights if night.total == best[night.day])


def praise_for(
    person: Person, place: int | None, titles: Sequence[Honour], awards: Sequence[Award], field: Field, own: GameReview
) -> list[Praise]:
    """All that can be said for a person, the best first. Of their awards, only one is among it."""
    rare = (each for each in awards if len(each.players) <= MOST_SHARING_A_HEADLINE)
    headline = [
        Praise(x.key, x.title, _("%(about)s: %(figure)s") % {"about": x.about, "figure": x.figure}) for x in rare
    ]
    said = [*_of_results(person, place, titles, field), *own.praise(person), *_of_play(person, field)]
    held = {each.key for each in awards}
    return [*headline[:1], *(each for each in said if each.key not in held)]


def _of_results(person: Person, place: int | None, titles: Sequence[Honour], field: Field) -> Iterator[Praise]:
    pk = person.player.pk
    if won := next((each for each in titles if each.place == 1), None):
        text = _("Won %(event)s with the team.") if won.with_team else _("Won %(event)s.")
        yield Praise("champion", pgettext("praise", "Champion"), text % {"event": won.night})
    # Third of four is no feat, and nor is a second place that all the rest share.
    if place and place <= PODIUM and sum((x.place or 0) <= place for x in field.ranked) <= len(field.ranked) / 2:
        text = _("Place %(place)s among %(count)s players.") % {"place": place, "count": len(field.ranked)}
        yield Praise("podium", pgettext("praise", "Among the best"), text)
    if (led := field.days_led[pk]) >= WORTH_SAYING:
        text = _("Led the standings for %(nights)s.") % {"nights": words.nights(led)}
        yield Praise("led", pgettext("praise", "Front runner"), text)
    if field.play.has_past and person.is_new:
        text = _("Joined us, and played %(rounds)s.") % {"rounds": words.rounds(person.rounds)}
        yield Praise("newcomer", pgettext("praise", "A welcome new face"), text)
    leaders = {each.player for each in field.ranked if each.place == 1} if place != 1 else set()
    if beaten := next((x for x in person.opponents if x.player in leaders and x.record.points > 0), None):
        facts = {"name": beaten.player, "points": words.signed(beaten.record.points)}
        text = _("%(points)s against %(name)s, who tops the standings.") % facts
        yield Praise("giant_killer", pgettext("praise", "Giant killer"), text)
    if (length := person.streak[0]) >= 2 * WORTH_SAYING:
        yield _streak(length)


def _streak(length: int) -> Praise:
    text = _("Won %(count)s rounds in a row.") % {"count": length}
    return Praise("longest_streak", pgettext("praise", "On a roll"), text)


def _of_play(person: Person, field: Field) -> Iterator[Praise]:
    nights, all_nights = len(person.nights), len(field.play.nights)
    if count := field.nights_won[person.player.pk]:
        text = _("Had the highest total of the night %(times)s.") % {"times": words.times(count)}
        yield Praise("nights_won", pgettext("praise", "Star of the night"), text)
    if night := person.comeback:
        facts = {"low": words.signed(night.low), "end": words.signed(night.scored)}
        text = _("Was down to %(low)s one night, and ended it on %(end)s.") % facts
        yield Praise("biggest_comeback", pgettext("praise", "Never gives up"), text)
    if (improved := improvement(person))[0] > 0:
        text = _("%(change)s, between the earlier nights and the later.") % {"change": improved[1]}
        yield Praise("most_improved", pgettext("praise", "On the way up"), text)
    if WORTH_SAYING <= person.streak[0] < 2 * WORTH_SAYING:
        yield _streak(person.streak[0])
    if nights >= max(WORTH_SAYING, all_nights / 2):
        text = _("Came to %(count)s of our %(all)s nights.") % {"count": nights, "all": all_nights}
        yield Praise("most_nights", pgettext("praise", "A regular"), text)
    if len(person.opponents) >= MANY_OPPONENTS:
        text = _("Played against %(count)s different people.") % {"count": len(person.opponents)}
        yield Praise("sociable", pgettext("praise", "Everyone's friend"), text)
    if person.total > 0:
        text = _("%(total)s over %(rounds)s.") % {
            "total": words.signed(person.total),
            "rounds": words.rounds(person.rounds),
        }
        yield Praise("most_points", pgettext("praise", "In the plus"), text)
    if won := person.counts["all:won"]:
        text = _("Won %(rounds)s.") % {"rounds": words.rounds(won)}
        yield Praise("rounds_won", pgettext("praise", "Moments of glory"), text)
    text = ngettext(
        "Made up the table for %(count)s round. It wouldn't have been the same without you.",
        "Made up the table for %(count)s rounds. They wouldn't have been the same without you.",
        person.rounds,
    )
    yield Praise("company", pgettext("praise", "Good company"), text % {"count": f"{person.rounds:,}"})
