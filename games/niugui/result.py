"""A finished round, read from its finishing order or replayed from its moves."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from games.cards import AT_SEAT, Card, read_cards
from games.contract import Json, Settlement, Table
from games.errors import GameError, Illegal, Path
from games.niugui import messages
from games.niugui.outcomes import Outcome, black_places, outcome_of
from games.niugui.rules import PLAYERS, Rules
from games.niugui.turns import BLACK_CARDS, Position
from games.reading import read_list, read_object, refuse_repeats
from games.scores import by_seat
from games.seating import Seating, canonical_seating, read_by_seat, read_seating
from games.text import Message


@dataclass(frozen=True, slots=True)
class Result:
    """Who held ♠2 and ♠3, and the order in which the seats went out."""

    seating: Seating
    spade_2: int
    spade_3: int
    finish: tuple[int, ...]

    @property
    def black(self) -> list[int]:
        return sorted({self.spade_2, self.spade_3})

    @property
    def known_finish(self) -> list[int]:
        """The finishing order, with the fourth seat added if the other three are known."""
        rest = self.seating.without(self.finish).playing
        return [*self.finish, *rest] if len(rest) == 1 else list(self.finish)

    def settlement(self, rules: Rules, next_due: int) -> Settlement:
        outcome = outcome_of(self.black, self.finish)
        if outcome is None:
            raise Illegal(messages.FINISH_UNDECIDED(), ("finish",))
        scores = by_seat(outcome.scores(self.black, self.seating.playing, rules), self.seating)
        facts = {"black": self.black, "finish": self.known_finish}
        return Settlement(scores, outcome.key, facts, tuple(self._explain(outcome, rules)), next_due)

    def _explain(self, outcome: Outcome, rules: Rules) -> Iterator[Message]:
        red = list(self.seating.without(self.black).playing)
        if outcome.solo:
            yield messages.SOLO(seat=self.spade_2)
        else:
            yield messages.SIDES(spade_2=self.spade_2, spade_3=self.spade_3, red=red)
        yield messages.FINISH(seats=self.known_finish)
        places = list(black_places(self.black, self.finish) or ())
        yield (messages.SOLO_OUTCOME if outcome.solo else messages.OUTCOME)(outcome=outcome.key, places=places)
        yield _explain_scores(outcome, rules)


def is_by_moves(entered: object) -> bool:
    return isinstance(entered, Mapping) and ("hands" in entered or "moves" in entered)


def read_result(entered: Mapping[str, Any], table: Table) -> Result:
    """A round entered by its sides and its finishing order. Refuses a seat that is not playing, or is twice in it."""
    read_object(entered, (), ("spade_2", "spade_3", "finish"), ("sitting_out",))
    implied = PLAYERS + len(read_list(entered.get("sitting_out", ()), ("sitting_out",)))
    seating = read_seating(entered, implied if table.seats is None else table.seats)
    seating.require_players(PLAYERS, PLAYERS, ("sitting_out",))
    spade_2, spade_3 = (seating.read_player(entered[name], (name,)) for name in ("spade_2", "spade_3"))
    listed = read_list(entered["finish"], ("finish",))
    finish = tuple(seating.read_player(seat, ("finish", index)) for index, seat in enumerate(listed))
    refuse_repeats(finish, ("finish",))
    return Result(seating, spade_2, spade_3, finish)


def replay_moves(entered: Mapping[str, Any], table: Table, rules: Rules) -> Result:
    """A round entered by its hands and every move. Refuses the first move that is against the rules."""
    read_object(entered, (), ("hands", "moves"), ("sitting_out",))
    moves = read_list(entered["moves"], ("moves",))
    places, seating = read_by_seat(entered, "hands", table)
    seating.require_entries(places, "hands")
    position = start = Position.start([_read_hand(typed, seat) for seat, typed in enumerate(places)], rules)
    for index, move in enumerate(moves):
        position = _make_move(position, move, index, seating)
    if position.turn is not None:
        raise Illegal(messages.MOVES_UNFINISHED(turn=position.turn), ("moves",))
    spade_2, spade_3 = (seat for card in BLACK_CARDS for seat in start.black if card in start.hands[seat])
    return Result(seating, spade_2, spade_3, position.finish)


def canonical_result(entered: Mapping[str, Any]) -> Json:
    sides = {"spade_2": entered["spade_2"], "spade_3": entered["spade_3"]}
    return {**sides, "finish": list(entered["finish"]), **canonical_seating(entered)}


def canonical_moves(entered: Mapping[str, Any]) -> Json:
    return {
        "hands": [None if hand is None else list(read_cards(hand)) for hand in entered["hands"]],
        "moves": [_canonical_move(move) for move in entered["moves"]],
        **canonical_seating(entered),
    }


def _canonical_move(move: Mapping[str, Any]) -> Json:
    cards = list(read_cards(move.get("cards", ())))
    return {"seat": move["seat"], "cards": cards} if cards else {"seat": move["seat"]}


def _read_hand(typed: object, seat: int) -> tuple[Card, ...] | None:
    try:
        return None if typed is None else read_cards(typed, ("hands", seat))
    except GameError as error:
        raise error.after(AT_SEAT(seat=seat)) from None


def _make_move(position: Position, entered: object, index: int, seating: Seating) -> Position:
    path: Path = ("moves", index)
    move = read_object(entered, path, ("seat",), ("cards",))
    seat = seating.read_player(move["seat"], (*path, "seat"))
    try:
        return position.move(seat, read_cards(move.get("cards", ()), (*path, "cards")))
    except GameError as error:
        raise type(error)(error.message.after(messages.AT_MOVE(index=index, seat=seat)), error.path or path) from None


def _explain_scores(outcome: Outcome, rules: Rules) -> Message:
    if outcome.stake is None:
        return messages.NO_SCORE()
    return (messages.SOLO_SCORES if outcome.solo else messages.SCORES)(
        base=rules.base,
        points=rules.points[outcome.stake],
        black=outcome.black_score(rules),
        red=outcome.red_score(rules),
    )
