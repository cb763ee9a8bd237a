"""What a game gives the service. Everything that crosses this line is a JSON value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from games.text import Language, Message, Phrase, SeatNames

Json = dict[str, Any]
Draw = Callable[[Sequence[int]], int]
"""Picks one of the seats offered. The caller owns the chance."""

MAX_SCORE = 10**12
MAX_SEATS = 100


@dataclass(frozen=True, slots=True)
class Table:
    """The session's state that settling needs: seats, stacks and the bank. `Table()` is for a round on its own."""

    seats: int | None = None
    """How many seats there are, those sitting out included. None: as many as the round implies."""
    stacks: Sequence[int] | None = None
    """What each seat holds, where stacks are in play."""
    due: int = 0
    """The seat whose turn it is to bank, unless the round names another."""
    club_share: int = 0
    """Points of a hand-entered row that went to the club: the scores and this make zero."""
    any_count: bool = False
    """Lets a hand-entered row have any number of players, as old score sheets do."""


@dataclass(frozen=True, slots=True)
class Settlement:
    """What a round comes to. A game may subclass it to carry more to its own `report`."""

    scores: tuple[int | None, ...]
    """By seat; None for a seat that sat out."""
    outcome: str | None
    facts: Json
    """What happened, in few bytes and no language. It is stored with the round, and statistics read it."""
    explanation: tuple[Message, ...]
    next_due: int
    """`Table.due` for the round after this one."""
    drawn: int | None = None
    """The seat that the draw picked, if one was needed."""

    def as_json(self, language: Language, seat_names: SeatNames | None = None) -> Json:
        """The part of a report that every game has."""
        return {
            "scores": list(self.scores),
            "outcome": self.outcome,
            "explanation": [message.as_json(language, seat_names) for message in self.explanation],
        }


class Game(Protocol):
    """The interface that every game implements.

    `rules` is always a full set, as `read_rules` gives it or gave it in an earlier release.
    """

    @property
    def key(self) -> str: ...

    @property
    def name(self) -> Phrase: ...

    @property
    def version(self) -> int:
        """The version of the rules code. It goes up whenever the same round could settle differently."""

    @property
    def min_players(self) -> int: ...

    @property
    def max_players(self) -> int: ...

    def read_rules(self, given: object, defaults: Mapping[str, Any] | None = None) -> Json:
        """Every house rule: `given` over `defaults` over the game's own. Paths in errors start inside `given`."""

    def starting_stack(self, rules: Mapping[str, Any]) -> int | None: ...

    def most_players(self, rules: Mapping[str, Any]) -> int:
        """How many can play one round under `rules`: `max_players`, or fewer with a shorter deck."""

    def describe(self, language: Language) -> Json:
        """The hand types, outcomes, house rules and presets."""

    def tables(self, rules: Mapping[str, Any], language: Language) -> Json:
        """The outcome or multiplier tables under `rules`, from which a client can show provisional scores."""

    def schemas(self) -> Mapping[str, Json]:
        """JSON Schemas, keyed `Rules`, `Round…` for each form of a round, `Hand` (one result of `evaluate`), `Facts`,
        `Detail` (what the game adds to a report), `Tables` and `Description`."""

    def evaluate(
        self, hands: Sequence[object], rules: Mapping[str, Any], language: Language, *, explain: bool = False
    ) -> list[Json]:
        """Evaluates each hand on its own. Paths in errors start with the hand's index."""

    def settle(self, entered: Mapping[str, Any], rules: Mapping[str, Any], table: Table, draw: Draw) -> Settlement:
        """Works out the scores of a round in any of its forms, with optional `sitting_out`. Refuses other fields."""

    def report(self, settlement: Settlement, language: Language, seat_names: SeatNames | None = None) -> Json:
        """The settlement for a reader: `scores`, `outcome`, `explanation` and whatever the game adds."""

    def canonical(self, entered: Mapping[str, Any]) -> Json:
        """A valid round with cards as codes and defaults left out, so that equal rounds compare equal."""
