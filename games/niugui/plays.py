"""The nine kinds of play, and which beats which."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations, product

from games.cards import JOKERS, RUNS, SUITS, Card
from games.niugui.rules import Rules
from games.text import Phrase

PLAY_NAMES = {
    "single": Phrase("单张", "單張", "Single"),
    "pair": Phrase("对子", "對子", "Pair"),
    "triple": Phrase("三张", "三張", "Triple"),
    "four": Phrase("四张", "四張", "Four"),
    "straight": Phrase("顺子", "順子", "Straight"),
    "flush": Phrase("同花", "同花", "Flush"),
    "full_house": Phrase("三带二", "三帶二", "Full house"),
    "four_with_one": Phrase("四带一", "四帶一", "Four with one"),
    "straight_flush": Phrase("同花顺", "同花順", "Straight flush"),
}
"""The five-card plays are weakest first."""
_SETS = ("single", "pair", "triple", "four")
PLAY_SIZES = {kind: _SETS.index(kind) + 1 if kind in _SETS else 5 for kind in PLAY_NAMES}

PLAY_RANKS = "456789TJQKA23"
FLUSH_RANKS = "23456789TJQKA"
_ORDER = {card: place for place, card in enumerate((*(rank + suit for rank in PLAY_RANKS for suit in SUITS), *JOKERS))}
_RUN_ENDS = {frozenset(run): run[-1] for run in RUNS}
_FLOORS = {kind: 100 * place for place, kind in enumerate(PLAY_NAMES)}


@dataclass(frozen=True, slots=True)
class Play:
    cards: tuple[Card, ...]
    """Lowest first."""
    type: str
    strength: int
    """Orders plays of the same size."""
    key_card: Card
    """The card that the play is compared by."""

    def beats(self, other: "Play") -> bool:
        return len(self.cards) == len(other.cards) and self.strength > other.strength


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sorts cards from ♦4 up to the red joker."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def make_play(cards: Collection[Card], rules: Rules) -> Play | None:
    """The play that some distinct cards make, if any."""
    ranks = {card[0] for card in cards}  # Each joker's code starts with a letter of its own, so they are no pair.
    match len(cards), len(ranks):
        case size, 1:
            held = in_order(cards)
            return _by_set(held, _SETS[size - 1], held[-1])
        case 5, 2:
            return _set_with_extra(in_order(cards), rules)
        case 5, 5:
            return _run_or_flush(cards, rules)
    return None


def plays_in(hand: Collection[Card], rules: Rules, size: int | None = None) -> list[Play]:
    """Every play in a hand, or those of one size: smallest first, then weakest first."""
    held = in_order(hand)
    sizes = range(1, 6) if size is None else (size,)
    candidates = {in_order(cards) for n in sizes for cards in (_fives(held) if n == 5 else _sets(held, n))}
    plays = filter(None, (make_play(cards, rules) for cards in candidates))
    return sorted(plays, key=lambda play: (len(play.cards), play.strength, [_ORDER[card] for card in play.cards]))


def _by_set(cards: tuple[Card, ...], kind: str, best: Card) -> Play:
    # One deck can't hold two triples of a rank, so only singles and pairs go on to the suit.
    height = _ORDER[best] if len(cards) <= 2 else PLAY_RANKS.index(best[0])
    return Play(cards, kind, _FLOORS[kind] + height, best)


def _set_with_extra(cards: tuple[Card, ...], rules: Rules) -> Play | None:
    if cards[-1] in JOKERS and not rules.joker_kicker:
        return None
    group = [card for card in cards if card[0] == cards[2][0]]  # The middle card is always in the larger set.
    return _by_set(cards, "four_with_one" if len(group) == 4 else "full_house", group[-1])


def _run_or_flush(cards: Collection[Card], rules: Rules) -> Play | None:
    by_rank = {card[0]: card for card in cards}
    run_end = _RUN_ENDS.get(frozenset(by_rank))
    suited = len({card[1] for card in cards}) == 1
    if not (run_end or suited):
        return None
    top = by_rank[run_end or max(by_rank, key=FLUSH_RANKS.index)]
    rank, suit = FLUSH_RANKS.index(top[0]), SUITS.index(top[1])
    kind = "straight_flush" if run_end and suited else "flush" if suited else "straight"
    height = suit * 13 + rank if suited and rules.flush_order == "suit" else rank * 4 + suit
    return Play(in_order(cards), kind, _FLOORS[kind] + height, top)


def _sets(hand: tuple[Card, ...], size: int) -> Iterator[tuple[Card, ...]]:
    for rank in {card[0] for card in hand}:
        yield from combinations([card for card in hand if card[0] == rank], size)


def _fives(hand: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
    """Every five cards that might be a play: far fewer than the 2,002 that a full hand can form."""
    for run in RUNS:
        yield from product(*([card for card in hand if card[0] == rank] for rank in run))
    for suit in SUITS:
        yield from combinations([card for card in hand if card[1] == suit], 5)
    for main, extra in chain(product(_sets(hand, 3), _sets(hand, 2)), product(_sets(hand, 4), _sets(hand, 1))):
        if main[0][0] != extra[0][0]:
            yield main + extra
