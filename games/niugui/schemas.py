"""JSON Schemas of what Niugui takes and gives."""

from games import schema
from games.contract import MAX_SEATS, Json
from games.niugui.plays import PLAY_NAMES
from games.niugui.rules import HOUSE_RULES, PLAYERS


def schemas() -> dict[str, Json]:
    return {
        "Rules": HOUSE_RULES.schema(),
        "Hand": _hand(),
        "RoundByResult": _round_by_result(),
        "RoundByMoves": _round_by_moves(),
        "RoundByHand": schema.round_by_hand(),
    }


def _hand() -> Json:
    fields = {
        "cards": schema.array("The cards, in the order given.", schema.card()),
        "type": schema.nullable(schema.choice("The kind of play.", PLAY_NAMES)),
        "name": schema.nullable(schema.string("The type's name, in the caller's language.")),
        "strength": schema.nullable(schema.strength("Orders plays of the same size.")),
    }
    description = "What some cards make. `type`, `name` and `strength` are null where they are no play."
    return schema.record(description, fields, {"explanation": schema.explanation()})


def _round_by_result() -> Json:
    finish = "Seats in the order that they went out, at least until one side is all out."
    fields = {
        "spade_2": schema.seat("The seat that held ♠2."),
        "spade_3": schema.seat("The seat that held ♠3."),
        "finish": schema.array(finish, schema.seat("A seat."), minItems=1, maxItems=PLAYERS, uniqueItems=True),
    }
    return schema.round_form("A round of Niugui, by its result.", fields)


def _round_by_moves() -> Json:
    hand = schema.nullable(schema.typed_cards("The 13 or 14 cards dealt."))
    cards = schema.typed_cards("The cards played. None is a pass.")
    move = schema.record("A play or a pass.", {"seat": schema.seat("Who moves.")}, {"cards": cards})
    fields = {
        "hands": schema.array("By seat.", hand, minItems=PLAYERS, maxItems=MAX_SEATS),
        "moves": schema.array("Every move, ending exactly where the round does.", move),
    }
    return schema.round_form("A round of Niugui, move by move.", fields)
