"""The eight ways in which a round ends, and what each is worth."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from games.niugui.rules import PLAYERS, Rules
from games.text import Phrase


@dataclass(frozen=True, slots=True)
class Outcome:
    key: str
    name: Phrase
    black_places: tuple[tuple[int, ...], ...]
    """Each way in which black can finish to get it. First place is 1."""
    stake: str | None = None
    """Which of the house's `points` it is worth."""
    black_wins: bool = False

    @property
    def solo(self) -> bool:
        return len(self.black_places[0]) == 1

    def red_score(self, rules: Rules) -> int:
        points = rules.base * rules.points[self.stake] if self.stake else 0
        return -points if self.black_wins else points

    def black_score(self, rules: Rules) -> int:
        return -self.red_score(rules) * (3 if self.solo else 1)

    def scores(self, black: Collection[int], players: Iterable[int], rules: Rules) -> dict[int, int]:
        return {seat: self.black_score(rules) if seat in black else self.red_score(rules) for seat in players}


OUTCOMES = (
    Outcome("black_sweep", Phrase("牛鬼完胜", "牛鬼完勝", "Black sweep"), ((1, 2),), "sweep", black_wins=True),
    Outcome("black_edge", Phrase("牛鬼小胜", "牛鬼小勝", "Narrow black win"), ((1, 3),), "edge", black_wins=True),
    Outcome("draw", Phrase("免炒", "免炒", "Draw"), ((1, 4), (2, 3))),
    Outcome("red_edge", Phrase("红人小胜", "紅人小勝", "Narrow red win"), ((2, 4),), "edge"),
    Outcome("red_sweep", Phrase("红人完胜", "紅人完勝", "Red sweep"), ((3, 4),), "sweep"),
    Outcome("solo_win", Phrase("双牛成功", "雙牛成功", "Solo win"), ((1,),), "solo", black_wins=True),
    Outcome("solo_escape", Phrase("双牛逃跑", "雙牛逃跑", "Solo escape"), ((2,), (3,))),
    Outcome("solo_caught", Phrase("活抓双牛", "活抓雙牛", "Solo caught"), ((4,),), "solo"),
)
OUTCOME_NAMES = {outcome.key: outcome.name for outcome in OUTCOMES}
_BY_PLACES = {places: outcome for outcome in OUTCOMES for places in outcome.black_places}


def black_places(black: Collection[int], finish: Sequence[int]) -> tuple[int, ...] | None:
    """Where black finished, or None while both sides still have cards."""
    places = [place for place, seat in enumerate(finish, 1) if seat in black]
    if len(places) == len(black):
        return tuple(places)
    if len(finish) - len(places) == PLAYERS - len(black):
        return (*places, *range(len(finish) + 1, PLAYERS + 1))
    return None


def outcome_of(black: Collection[int], finish: Sequence[int]) -> Outcome | None:
    """How the round has ended, given black's seats and who has gone out so far. None while it goes on."""
    places = black_places(black, finish)
    return _BY_PLACES[places] if places else None


def endings(black_count: int) -> dict[str, str]:
    """The outcome of every finishing order that decides a round, spelt by side: `BRB` is black, red, black."""
    black = range(black_count)
    orders = (order for length in range(1, PLAYERS + 1) for order in permutations(range(PLAYERS), length))
    return {
        "".join("B" if seat in black else "R" for seat in order): outcome.key
        for order in orders
        if (outcome := outcome_of(black, order))
    }
