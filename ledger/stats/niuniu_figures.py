"""A person's results as banker and as player at Niuniu, and their hands beside the odds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from games import GAMES
from games.niuniu import odds
from games.niuniu.hand_types import SPECIALS, TYPE_NAMES, TYPES
from games.niuniu.rules import Rules
from ledger.clubs.models import Club, Player
from ledger.refusals import reader_language
from ledger.stats.counting import deck_of
from ledger.stats.models import RareHand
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
            kind, _name(kind), kind in SPECIALS, seen[kind], share, ways.get(kind, 0), chance, chance * hands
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
        latest_rare_hands=[_shown(each) for each in rare[:RARE_HANDS_SHOWN] if _still_stands(each)],
        rarest_hands=[_shown(each) for each in examples if _still_stands(each)],
    )


def _name(kind: str) -> str:
    return TYPE_NAMES[kind].say(reader_language())


def _still_stands(hand: RareHand) -> bool:
    """The round may have been corrected since the row was written."""
    return not hand.round.voided and hand.round.facts.get("types", [])[hand.seat : hand.seat + 1] == [hand.type]


def _shown(hand: RareHand) -> ShownHand:
    played = hand.round
    cards = played.entered["seats"][hand.seat].get("cards")
    return ShownHand(
        hand.type, _name(hand.type), hand.day, played.session_id, played.number, cards, played.scores[hand.seat]
    )
