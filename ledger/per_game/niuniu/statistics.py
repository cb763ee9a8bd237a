"""A person's results as banker and as player at Niuniu, and their hands beside the odds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from games import GAMES
from games.niuniu import odds
from games.niuniu.hand_types import SPECIALS, TYPE_NAMES, TYPES
from games.niuniu.rules import Rules
from games.niuniu.shapes import STANDARD
from ledger.clubs.models import Club, Player
from ledger.refusals import reader_language
from ledger.stats.counting import PARTS_OF_A_POINT, Counts, Played, compare_scores, count_meeting, count_result
from ledger.stats.game_statistics import GameStatistics
from ledger.stats.models import RareHand
from ledger.stats.periods import Period
from ledger.stats.records import Record

GAME = "niuniu"
RARE_HANDS_SHOWN = 8
RAREST_HANDS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class HandType:
    type: str
    name: str
    special: bool
    seen: int
    share: float | None
    ways: int
    """How many of all the possible hands are of this type."""
    chance: float
    expected: float


@dataclass(frozen=True, slots=True)
class ShownHand:
    type: str
    name: str
    day: date
    session: int
    round: int
    cards: list[str] | None
    """None where only the type was called."""
    score: int | None


@dataclass(frozen=True, slots=True)
class NiuniuFigures:
    as_banker: Record
    as_player: Record
    without_banker: Record
    hands: int
    hands_under_other_rules: int
    possible_hands: int
    hand_types: list[HandType]
    rare_hands: int
    latest_rare_hands: list[ShownHand]
    rarest_hands: list[ShownHand]
    """The latest of each of the least likely types that they have held."""


class NiuniuStatistics(GameStatistics):
    def count(self, played: Played, counts: Counts) -> None:
        if "types" not in played.facts:
            return compare_scores(played, counts)
        banker, deck = played.facts["banker"], deck_of(played.rules)
        # With no banker, the best hand collects from everyone.
        hub = max(played.scores, key=played.scores.__getitem__) if banker is None else banker
        for seat, score in played.scores.items():
            own = counts[played.people[seat]]
            count_result(
                own, "as:no_banker" if banker is None else "as:banker" if seat == banker else "as:player", score
            )
            own[f"type:{played.facts['types'][seat]}"] += 1
            own[f"deck:{deck}"] += 1
            if seat != hub:
                count_meeting(played, counts, seat, hub, score * PARTS_OF_A_POINT, score)
        return None

    def rare_hands(self, played: Played) -> list[tuple[int, str]]:
        return [(seat, kind) for seat, kind in enumerate(played.facts.get("types", ())) if kind in SPECIALS]

    def figures(
        self, club: Club, person: Player, counts: Counter[str], players: Mapping[int, Player], period: Period
    ) -> NiuniuFigures:
        return niuniu_figures(club, person, counts, players, period.span)


def deck_of(rules: Mapping[str, Any]) -> str:
    """A key that is equal for sets of house rules that give every hand type the same odds."""
    # These are named only where they aren't the default, so that counts made before they existed still match.
    changed = [f"/{name}" for name, usual in STANDARD._asdict().items() if rules.get(name, usual) != usual]
    return f"{rules['jokers']:d}{rules['hydrogen_needs_four']:d}/{','.join(rules['specials'])}{''.join(changed)}"


@lru_cache(maxsize=64)
def ways_in(deck: str) -> Mapping[str, int]:
    """How many hands are of each type in play, under any house rules that have this `deck_of`."""
    flags, specials, *changed = deck.split("/")
    rules = {"jokers": flags[0] == "1", "hydrogen_needs_four": flags[1] == "1"}
    rules |= {name: not getattr(STANDARD, name) for name in changed}
    usual = GAMES[GAME].read_rules(None)
    return odds.counts(Rules.of({**usual, **rules, "specials": [each for each in specials.split(",") if each]}))


def niuniu_figures(
    club: Club,
    person: Player,
    counts: Counter[str],
    players: Mapping[int, Player],
    days: tuple[date, date] = (date.min, date.max),
) -> NiuniuFigures:
    rules = GAMES[GAME].read_rules(club.default_rules.get(GAME))
    ways = odds.counts(Rules.of(rules))
    seen = {kind: counts[f"type:{kind}"] for kind in TYPES}
    hands, possible = sum(seen.values()), sum(ways.values())

    def beside_odds(kind: str) -> HandType:
        share, chance = seen[kind] / hands if hands else None, ways.get(kind, 0) / possible
        return HandType(
            kind, type_name(kind), kind in SPECIALS, seen[kind], share, ways.get(kind, 0), chance, chance * hands
        )

    # A type that the club doesn't play may still have come up at a table with rules of its own.
    listed = [*(kind for kind in TYPES if seen[kind] and kind not in ways), *ways]
    rare = RareHand.objects.filter(player=person, game=GAME, day__range=days)
    rare = rare.select_related("round").order_by("-day", "-pk")
    rarest = sorted((kind for kind in SPECIALS if seen[kind]), key=lambda kind: ways.get(kind) or possible)
    examples = [each for kind in rarest[:RAREST_HANDS_SHOWN] for each in rare.filter(type=kind)[:1]]
    return NiuniuFigures(
        as_banker=Record.named("as:banker", counts),
        as_player=Record.named("as:player", counts),
        without_banker=Record.named("as:no_banker", counts),
        hands=hands,
        hands_under_other_rules=hands - counts[f"deck:{deck_of(rules)}"],
        possible_hands=possible,
        hand_types=[beside_odds(kind) for kind in listed],
        rare_hands=sum(seen[kind] for kind in SPECIALS),
        latest_rare_hands=[_shown(each) for each in rare[:RARE_HANDS_SHOWN] if still_stands(each)],
        rarest_hands=[_shown(each) for each in examples if still_stands(each)],
    )


def type_name(kind: str) -> str:
    return TYPE_NAMES[kind].say(reader_language())


def still_stands(hand: RareHand) -> bool:
    """Whether the round still has this hand: it may have been corrected or voided since the row was written."""
    return not hand.round.voided and hand.round.facts.get("types", [])[hand.seat : hand.seat + 1] == [hand.type]


def _shown(hand: RareHand) -> ShownHand:
    played = hand.round
    cards = played.entered["seats"][hand.seat].get("cards")
    return ShownHand(
        hand.type, type_name(hand.type), hand.day, played.session_id, played.number, cards, played.scores[hand.seat]
    )
