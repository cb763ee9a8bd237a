"""What a game gives the service to have a round refereed.

A round is its `Start`, the secret that `shuffle` made of it, and the actions taken since. Its `State` follows from
those alone, so the service stores no state and any step can be had again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from games.cards import Card
from games.contract import Json, Table
from games.errors import Illegal
from games.seating import Seating, read_seating
from games.text import Language, Wording

Shuffle = Callable[[list[Any]], None]
"""Shuffles in place. The caller owns the chance."""

SETTLED = "settled"
"""The last phase of every game."""

ROUND_OVER = Wording("round_over", "本局已经结束。", "本局已經結束。", "The round is over.")


class Untimely(Illegal):
    """An action that is out of turn, out of phase or already taken."""


@dataclass(frozen=True, slots=True)
class Start:
    """What everyone knows before the shuffle."""

    rules: Mapping[str, Any]
    """A full set, as `read_rules` gives it."""
    table: Table
    options: Mapping[str, Any]
    """As the scorer gave them: `sitting_out`, and whatever the game adds."""
    number: int = 1
    """Which of the session's rounds this is."""

    @property
    def seating(self) -> Seating:
        return read_seating(self.options, self.table.seats or 0)


@dataclass(frozen=True, slots=True, repr=False)
class Own:
    """What one seat alone may see."""

    hand: Sequence[Card] = ()
    legal_plays: Sequence[Sequence[Card]] = ()
    """Each may be sent as `cards`. The empty one, where it is allowed, comes last."""
    facts: Json = field(default_factory=dict)


class State(Protocol):
    """A round between two actions. Only `own`, `hands` and `entered` may tell of anything hidden."""

    @property
    def phase(self) -> str: ...

    @property
    def playing(self) -> Sequence[int]: ...

    @property
    def waiting(self) -> Sequence[int]:
        """The seats that have yet to act, in any order that they like. Empty exactly when the round is settled."""

    @property
    def scorer_may_enter(self) -> bool:
        """Whether the scorer may choose a seat's action for it, as when the service holds no cards."""

    def read(self, typed: Mapping[str, Any]) -> Json:
        """An action in the form to store, with cards as codes. Whether it is legal is for `after` to say."""

    def after(self, seat: int, action: Json) -> "State":
        """The state after a seat's action. A refusal mentions nothing that the seat may not see."""

    def default(self, seat: int) -> Json:
        """The mildest action open to a seat that is awaited."""

    def conceals(self, action: Json) -> bool:
        """Whether an action already taken is still its seat's secret."""

    def public(self, language: Language) -> Json:
        """What anyone at the table can see."""

    def own(self, seat: int, language: Language) -> Own: ...

    def hands(self) -> list[list[Card] | None]:
        """Every hand, by seat, for a replay."""

    def entered(self) -> Json:
        """The settled round as `Game.settle` takes it in a session. It needs no draw."""

    def standalone(self) -> Json:
        """As `entered`, with whatever the round needs to settle alike outside a session."""


class Referee(Protocol):
    def shuffle(self, start: Start, shuffle: Shuffle) -> Json:
        """Checks the start, and gives the secret: all the chance that the round will need."""

    def begin(self, start: Start, secret: Json) -> State: ...

    def schemas(self) -> Mapping[str, Json]:
        """JSON Schemas, keyed `Options`, `Action`, `Table` (of `State.public`) and `Own` (of `Own.facts`)."""
