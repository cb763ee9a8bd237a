"""JSON Schemas of what Niuniu's referee takes and gives."""

from games import schema
from games.cards import JOKERS
from games.contract import MAX_SCORE, Json
from games.niuniu.hand_types import TYPES
from games.niuniu.rules import MAX_FACTOR
from games.niuniu.shapes import Counting


def schemas() -> dict[str, Json]:
    options = {
        "banker": schema.seat("Under a fixed or passing bank: someone other than the seat that is due."),
        "real_cards": schema.boolean("The service deals nothing, and the hands are entered at the end."),
    }
    own = {
        "bid": schema.nullable(_factor("This seat's bid, once made.")),
        "points": schema.array("In the order of `hand`.", schema.nullable(schema.integer("Null for a joker.", 1, 10))),
        "best": schema.nullable(_hand("This seat's hand at its best, once it has arranged.")),
    }
    return {
        "Options": schema.round_form("A deal of Niuniu.", {}, options),
        "Action": _action(),
        "Table": _table(),
        "Own": schema.record("What a seat alone knows in Niuniu.", own),
    }


def _action() -> Json:
    fields = {
        "bid": _factor("While bidding: up to `max_bid`. 0 is a pass."),
        "bet": _factor("While betting: from 1 to this seat's place in `max_bets`."),
        "cards": schema.typed_cards("Arranging: three that make a ten, or none for the best. Showdown: the five."),
        "type": schema.choice("At the showdown, in place of `cards`.", TYPES),
        "beats_banker": schema.boolean("When `question` asks for it."),
        "best": schema.seat("When `question` asks for it."),
    }
    nullable = {name: schema.nullable(each) for name, each in fields.items()}
    return schema.record("A step in Niuniu: one of these fields, or while arranging none.", {}, nullable)


def _table() -> Json:
    fields = {
        "banker_rule": schema.string("The house rule `banker`."),
        "max_bid": _factor("The highest bid allowed."),
        "bids": _by_seat(_factor("Null until all are in.")),
        "banker": schema.nullable(schema.seat("Null while bidding, and where the best hand collects.")),
        "bid": schema.nullable(_factor("What the bank multiplies by. Null while bidding.")),
        "drawn_among": schema.array("The equal highest bidders, if the banker was drawn.", schema.seat("A seat.")),
        "max_bets": _by_seat(_factor("The most that the seat may bet. Null while bidding, and for the banker.")),
        "bets": _by_seat(_factor("As soon as it is made.")),
        "stacks": _by_seat(schema.integer("Held at the deal. Null without stacks.", 1, MAX_SCORE * MAX_FACTOR)),
        "real_cards": schema.boolean("The hands are entered at the showdown."),
        "jokers": schema.boolean("Whether the deck has them."),
        "hands": _by_seat(_hand("Null until it is face up.")),
        "question": schema.nullable(schema.choice("What a tie of called types needs.", ("beats_banker", "best"))),
        "types": schema.array("At the showdown: what may be called.", schema.record("A type of hand.", _kind())),
    }
    counting = {name: schema.boolean(f"The house rule `{name}`.") for name in Counting._fields}
    return schema.record("What everyone sees in Niuniu.", fields, counting)


def _hand(description: str) -> Json:
    parts = {"cards": "Null if only called.", "triple": "The three that make a ten.", "pair": "The other two."}
    cards = {name: schema.nullable(schema.array(text, schema.card())) for name, text in parts.items()}
    jokers = schema.record("What each stands for, once face up.", {}, {joker: schema.card() for joker in JOKERS})
    return schema.record(description, {**_kind(), **cards, "jokers": jokers})


def _kind() -> dict[str, Json]:
    return {
        "type": schema.choice("The hand's type.", TYPES),
        "name": schema.string("In the caller's language."),
        "multiplier": _factor("What it multiplies by if it wins."),
    }


def _factor(description: str) -> Json:
    return schema.integer(description, 0, MAX_FACTOR)


def _by_seat(each: Json) -> Json:
    return schema.array("By seat.", schema.nullable(each))
