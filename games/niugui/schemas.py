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
        "Facts": _facts(),
        "Detail": _facts(),
        "Tables": _tables(),
        "Description": schema.description("niugui", HOUSE_RULES.schema(), _play_type(), _outcome()),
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


def _facts() -> Json:
    fields = {
        "black": schema.array("The seats that held ♠2 and ♠3.", schema.seat("A seat.")),
        "finish": schema.array("Seats in the order that they went out, as far as is known.", schema.seat("A seat.")),
    }
    return schema.record("What happened. Empty for scores entered by hand.", {}, fields)


def _play_type() -> Json:
    fields = {
        "type": schema.choice("The kind of play.", PLAY_NAMES),
        "name": schema.string("For a reader."),
        "size": schema.whole("How many cards."),
    }
    return schema.record("A kind of play.", fields)


def _outcome() -> Json:
    places = schema.array("One way.", schema.whole("A place, from 1."))
    fields = {
        "outcome": schema.string("As in a round's `outcome`."),
        "name": schema.string("For a reader."),
        "solo": schema.boolean("Whether one player held both ♠2 and ♠3."),
        "black_places": schema.array("The black side's places that lead to it.", places),
        "black": schema.whole("Each black player's score."),
        "red": schema.whole("Each red player's score."),
    }
    return schema.record("How a round can end.", fields)


def _tables() -> Json:
    endings = schema.mapping("By finishing order, spelt by side as in `BRB`.", schema.string("The outcome."))
    fields = {
        "outcomes": schema.array("With their scores under these rules.", _outcome()),
        "endings": schema.mapping("For `pair` and for `solo`: the orders that decide a round.", endings),
        "places": schema.array("The names of the four places.", schema.string("For a reader.")),
    }
    return schema.record("What a client needs to score Niugui provisionally.", fields)
