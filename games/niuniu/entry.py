"""A round as the table entered it, checked as far as it can be before the banker is known."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.cards import AT_SEAT, read_cards, refuse_shared_cards
from games.contract import MAX_SCORE, Json, Table
from games.errors import GameError, Illegal, Malformed, Path
from games.niuniu import messages
from games.niuniu.hand_types import TYPES
from games.niuniu.hands import Hand, read_hand
from games.niuniu.rules import MIN_PLAYERS, Rules
from games.reading import read_boolean, read_choice, read_integer, read_object
from games.seating import Seating, canonical_seating, out_of_points, read_by_seat

_SEAT_FIELDS = ("bid", "bet", "cards", "type", "beats_banker")
_SEAT_DEFAULTS = {"bid": 0, "bet": 1}


@dataclass(frozen=True, slots=True)
class Player:
    """One seat's part in a round."""

    seat: int
    bid: int
    bet: int
    type: str
    hand: Hand | None
    """None where only the type was called."""
    beats_banker: bool | None
    holding: int | None


@dataclass(frozen=True, slots=True)
class Entry:
    seating: Seating
    players: Mapping[int, Player]
    """By seat, in seat order."""
    banker: int | None
    best: int | None


def read_entry(entered: Mapping[str, Any], rules: Rules, table: Table) -> Entry:
    """Refuses a wrong number of players, a bad bid, bet or hand, and a card that is in two hands."""
    read_object(entered, (), ("seats",), ("banker", "best", "sitting_out"))
    places, seating = read_by_seat(entered, "seats", table)
    seating = seating.without(out_of_points(places, table))
    seating.require_entries(places, "seats")
    seating.require_players(MIN_PLAYERS, rules.max_players, ("seats",))
    players = {seat: _read_player(places[seat], seat, rules, table) for seat in seating.playing}
    shown = seating.spread({seat: player.hand.cards for seat, player in players.items() if player.hand})
    refuse_shared_cards(shown, [("seats", seat, "cards") for seat in range(seating.count)])
    banker, best = (seating.read_player(entered[key], (key,)) if key in entered else None for key in ("banker", "best"))
    return Entry(seating, players, banker, best)


def canonical_entry(entered: Mapping[str, Any]) -> Json:
    named = {name: entered[name] for name in ("banker", "best") if name in entered}
    seats = [None if seat is None else _canonical_seat(seat) for seat in entered["seats"]]
    return {**named, "seats": seats, **canonical_seating(entered)}


def _canonical_seat(given: Mapping[str, Any]) -> Json:
    seat = {name: value for name, value in given.items() if value != _SEAT_DEFAULTS.get(name)}
    if "cards" in seat:
        seat["cards"] = list(read_cards(seat["cards"]))
        seat.pop("type", None)
    return seat


def _read_player(entered: object, seat: int, rules: Rules, table: Table) -> Player:
    path: Path = ("seats", seat)
    fields = (*_SEAT_FIELDS, "stack") if table.seats is None else _SEAT_FIELDS
    given = {**_SEAT_DEFAULTS, **read_object(entered, path, optional=fields)}
    bid = read_integer(given["bid"], (*path, "bid"), 0, rules.max_bid)
    bet = read_integer(given["bet"], (*path, "bet"), 1, rules.max_bet)
    claim = read_boolean(given["beats_banker"], (*path, "beats_banker")) if "beats_banker" in given else None
    hand = _read_shown_hand(given, seat, rules)
    return Player(
        seat, bid, bet, _read_type(given, hand, seat, rules), hand, claim, _holding(given, seat, rules, table)
    )


def _read_shown_hand(given: Mapping[str, Any], seat: int, rules: Rules) -> Hand | None:
    try:
        return read_hand(given["cards"], rules, ("seats", seat, "cards")) if "cards" in given else None
    except GameError as error:
        raise error.after(AT_SEAT(seat=seat)) from None


def _read_type(given: Mapping[str, Any], hand: Hand | None, seat: int, rules: Rules) -> str:
    if "type" not in given:
        if hand is None:
            raise Malformed(messages.HAND_MISSING(seat=seat), ("seats", seat, "cards"))
        return hand.type
    path = ("seats", seat, "type")
    called = read_choice(given["type"], path, TYPES)
    if called not in rules.types:
        raise Illegal(messages.TYPE_NOT_IN_PLAY(seat=seat, type=called), path)
    if hand and hand.type != called:
        raise Illegal(messages.TYPE_MISCALLED(seat=seat, called=called, type=hand.type), path)
    return called


def _holding(given: Mapping[str, Any], seat: int, rules: Rules, table: Table) -> int | None:
    holding: int | None
    if "stack" in given:
        holding = read_integer(given["stack"], ("seats", seat, "stack"), -MAX_SCORE, MAX_SCORE)
    elif table.seats is None:
        holding = rules.stack
    else:
        holding = None if table.stacks is None else table.stacks[seat]
    if holding is not None and holding <= 0:
        raise Illegal(messages.NOTHING_HELD(seat=seat), ("seats", seat))
    return holding
