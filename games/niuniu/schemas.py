"""JSON Schemas of what Niuniu takes and gives."""

from games import schema
from games.cards import JOKERS
from games.contract import MAX_SCORE, MAX_SEATS, Json
from games.niuniu.hand_types import TYPES
from games.niuniu.rules import HOUSE_RULES, MAX_FACTOR, MIN_PLAYERS


def schemas() -> dict[str, Json]:
    return {
        "Rules": HOUSE_RULES.schema(),
        "Hand": _hand(),
        "RoundBySeats": _round_by_seats(),
        "RoundByHand": schema.round_by_hand(),
    }


def _hand() -> Json:
    fields = {
        "cards": _cards("The cards, in the order given.", 5),
        "type": schema.choice("The strongest type that the cards make.", TYPES),
        "name": schema.string("The type's name, in the caller's language."),
        "multiplier": schema.integer("What the hand multiplies by if it wins.", 1, MAX_FACTOR),
        "strength": schema.strength("Under the same rules, of two hands from one deck the greater wins."),
        "triple": schema.nullable(_cards("The three that make a ten. Null for a special hand or no niu.", 3)),
        "pair": schema.nullable(_cards("The other two.", 2)),
        "jokers": schema.record("The card that each joker stands for.", {}, {joker: schema.card() for joker in JOKERS}),
    }
    return schema.record("Five cards at their best.", fields, {"explanation": schema.explanation()})


def _cards(description: str, count: int) -> Json:
    return schema.array(description, schema.card(), minItems=count, maxItems=count)


def _round_by_seats() -> Json:
    seats = schema.array("By seat.", schema.nullable(_seat()), minItems=MIN_PLAYERS, maxItems=MAX_SEATS)
    named = {
        "banker": schema.seat("If left out, found from the bids or the banker rule."),
        "best": schema.seat("The best hand, where the banker rule needs it and called types tie."),
    }
    return schema.round_form("A round of Niuniu, from cards, called types or a mix.", {"seats": seats}, named)


def _seat() -> Json:
    fields = {
        "bid": {**schema.integer("Up to the house's `max_bid`. 0 is a pass.", 0, MAX_FACTOR), "default": 0},
        "bet": {**schema.integer("Up to the house's `max_bet`.", 1, MAX_FACTOR), "default": 1},
        "cards": schema.typed_cards("The five cards."),
        "type": schema.choice("The type called at the table, in place of the cards.", TYPES),
        "beats_banker": schema.boolean("Needed where the type equals the banker's and the cards can't decide."),
        "stack": schema.integer("What the seat holds. Only for a round outside a session.", 1, MAX_SCORE),
    }
    return schema.record("One player's part in the round, with `cards` or `type`.", {}, fields)
