"""Niugui's part in a review: partnerships and 双牛."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from ledger.per_game.niugui.statistics import best_first
from ledger.review.awards import AwardRule, Entries
from ledger.review.game_review import GameReview
from ledger.review.play import Person, Play
from ledger.review.values import Number, Praise, Winner
from ledger.stats import words
from ledger.stats.records import Pairing, pairings

ROUNDS_FOR_A_PARTNERSHIP = 10
FEWEST_SOLOS = 2
MADE, CAUGHT = "outcome:alone:solo_win", "outcome:red:solo_caught"


def _partnerships(person: Person, play: Play) -> Entries:
    for each in pairings(person.counts, "partner", play.players):
        if person.player.pk < each.player.pk and each.record.rounds >= ROUNDS_FOR_A_PARTNERSHIP:
            night = person.night_of_most_counted(f"partner:{each.player.pk}:points")
            detail = _("%(rounds)s together") % {"rounds": words.rounds(each.record.rounds)}
            yield each.record.points, Winner([person.player, each.player], night.moment, detail)


def _solos(name: str, person: Person, play: Play) -> Entries:
    if person.counts[name] >= FEWEST_SOLOS:
        yield person.counts[name], Winner([person.player], person.night_of_most_counted(name).moment)


class NiuguiReview(GameReview):
    awards = (
        AwardRule(
            "best_partnership",
            pgettext_lazy("award", "Golden pair"),
            gettext_lazy("Most points as partners"),
            _partnerships,
            words.signed,
        ),
        AwardRule(
            "most_solos",
            pgettext_lazy("award", "One against three"),
            gettext_lazy("Most 双牛 made"),
            partial(_solos, MADE),
            words.times,
        ),
        AwardRule(
            "most_solos_caught",
            pgettext_lazy("award", "Bull catcher"),
            gettext_lazy("Caught the most 双牛"),
            partial(_solos, CAUGHT),
            words.times,
        ),
    )

    def numbers(self, counts: Counter[str]) -> list[Number]:
        return [Number("solos", pgettext("review", "双牛 made"), counts[MADE])]

    def praise(self, person: Person) -> Iterator[Praise]:
        if made := person.counts[MADE]:
            text = _("Beat the other three alone %(times)s.") % {"times": words.times(made)}
            yield Praise("most_solos", pgettext("praise", "Lone hero"), text)
        if caught := person.counts[CAUGHT]:
            text = _("Helped to catch a 双牛 %(times)s.") % {"times": words.times(caught)}
            yield Praise("most_solos_caught", pgettext("praise", "A safe pair of hands"), text)

    def partner(self, person: Person, play: Play) -> Pairing | None:
        partners = best_first(pairings(person.counts, "partner", play.players))
        return next((each for each in partners if each.place == 1), None)
