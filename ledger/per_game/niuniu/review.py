"""Niuniu's part in a review: the bank, rare hands, and each player's hands beside the exact odds."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.niuniu.hand_types import SPECIALS, TYPES
from ledger.clubs.models import Club
from ledger.db.bulk_rows import id_among
from ledger.per_game.niuniu.statistics import GAME, deck_of, still_stands, type_name, ways_in
from ledger.review.awards import AwardRule, Entries
from ledger.review.game_review import GameReview
from ledger.review.play import Person, Play
from ledger.review.values import Luck, Moment, Number, Praise, RarestHand, TypeLuck, Winner
from ledger.stats import words
from ledger.stats.models import RareHand
from ledger.stats.periods import Period
from ledger.stats.records import Record

ROUNDS_FOR_A_BANKER = 10
HANDS_FOR_A_VERDICT = 20
STRONG = (*SPECIALS, "niu_niu")


def _one_in(ways: int, possible: int) -> float:
    return round(possible / ways, 1)


def _odds(one_in: float) -> str:
    return _("1 in %(count)s") % {"count": f"{one_in:,.1f}".removesuffix(".0")}


def _bankers(person: Person, play: Play) -> Entries:
    if (record := Record.named("as:banker", person.counts)).rounds >= ROUNDS_FOR_A_BANKER:
        detail = _("%(rounds)s as banker") % {"rounds": words.rounds(record.rounds)}
        yield record.points, Winner([person.player], person.night_of_most_counted("as:banker:points").moment, detail)


def _rarest_hands(person: Person, play: Play) -> Entries:
    if hand := person.rarest_hand:
        counted = {"name": hand.name, "ways": f"{hand.ways:,}", "possible": f"{hand.possible:,}"}
        detail = _("%(name)s: %(ways)s of all %(possible)s hands") % counted
        yield _one_in(hand.ways, hand.possible), Winner([person.player], hand.moment, detail, hand.cards)


class NiuniuReview(GameReview):
    awards = (
        AwardRule(
            "best_banker",
            pgettext_lazy("award", "Best banker"),
            gettext_lazy("Most points as banker"),
            _bankers,
            words.signed,
        ),
        AwardRule(
            "rarest_hand",
            pgettext_lazy("award", "One to frame"),
            gettext_lazy("The rarest hand"),
            _rarest_hands,
            _odds,
        ),
    )

    def numbers(self, counts: Counter[str]) -> list[Number]:
        return [
            Number("niu_niu", type_name("niu_niu"), counts["type:niu_niu"]),
            Number("special_hands", pgettext("review", "Special hands"), sum(counts[f"type:{x}"] for x in SPECIALS)),
        ]

    def praise(self, person: Person) -> Iterator[Praise]:
        if (points := person.counts["as:banker:points"]) > 0:
            text = _("%(points)s as banker.") % {"points": words.signed(points)}
            yield Praise("best_banker", pgettext("praise", "A steady bank"), text)
        if hand := person.rarest_hand:
            text = _("Was dealt %(name)s, a chance of %(odds)s.") % {"name": hand.name, "odds": hand.odds}
            yield Praise("rarest_hand", pgettext("praise", "Lucky hands"), text)

    def rarest_hands(self, club: Club, period: Period) -> dict[int, RarestHand]:
        """Each person's least likely special hand by the rules of its own round, and of equals the latest."""
        rarest: dict[int, tuple[float, int, int, int]] = {}
        rows = RareHand.objects.filter(club=club, game=GAME, day__range=period.span).order_by("day", "pk")
        for pk, person, kind, rules in rows.values_list("pk", "player", "type", "round__rules").iterator():
            all_ways = ways_in(deck_of(rules))
            if ways := all_ways.get(kind):
                possible = sum(all_ways.values())
                if person not in rarest or possible / ways >= rarest[person][0]:
                    rarest[person] = possible / ways, pk, ways, possible
        kept = RareHand.objects.filter(id_among(RareHand, (each[1] for each in rarest.values())))
        return {
            hand.player_id: _shown(hand, *rarest[hand.player_id][2:])
            for hand in kept.select_related("round")
            if still_stands(hand)
        }

    def luck(self, person: Person) -> Luck | None:
        """How often a person held each type, beside the odds under the rules by which each hand was dealt."""
        decks = {name.removeprefix("deck:"): n for name, n in person.counts.items() if name.startswith("deck:")}
        if not (hands := sum(decks.values())):
            return None
        expected = dict.fromkeys(TYPES, 0.0)
        for deck, count in decks.items():
            possible = sum(ways_in(deck).values())
            for kind, ways in ways_in(deck).items():
                expected[kind] += count * ways / possible
        types = [TypeLuck(x, type_name(x), x in SPECIALS, person.counts[f"type:{x}"], expected[x]) for x in TYPES]
        return Luck(hands, _verdict(hands, types), [each for each in types if each.seen or each.expected])


def _shown(hand: RareHand, ways: int, possible: int) -> RarestHand:
    played = hand.round
    cards, moment = played.entered["seats"][hand.seat].get("cards"), Moment(hand.day, played.session_id, played.number)
    return RarestHand(hand.type, type_name(hand.type), cards, ways, possible, _odds(_one_in(ways, possible)), moment)


def _verdict(hands: int, types: list[TypeLuck]) -> str:
    """Says how often they held niu niu or better, and calls it luck beyond one standard deviation from the odds."""
    seen = sum(each.seen for each in types if each.type in STRONG)
    expected = sum(each.expected for each in types if each.type in STRONG)
    facts = {"seen": f"{seen:,}", "hands": f"{hands:,}", "expected": f"{expected:,.1f}"}
    counted = _("Niu niu or better in %(seen)s of %(hands)s hands, where the odds give %(expected)s.") % facts
    if hands < HANDS_FOR_A_VERDICT:
        return counted
    if abs(seen - expected) <= sqrt(expected * (1 - expected / hands)):
        verdict = _("%(counted)s The cards were fair to you.")
    elif seen > expected:
        verdict = _("%(counted)s The cards liked you.")
    else:
        verdict = _("%(counted)s Blame the cards.")
    return verdict % {"counted": counted}
