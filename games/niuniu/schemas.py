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
        "Facts": _facts(),
        "Detail": _detail(),
        "Tables": _tables(),
        "Description": schema.description("niuniu", HOUSE_RULES.schema(), _hand_type(), {}),
    }


def _hand() -> Json:
    fields = {
        "cards": _cards("The cards, in the order given.", 5),
        "type": schema.choice("The strongest type that the cards make.", TYPES),
        "name": schema.string("The type's name, in the caller's language."),
        "multiplier": schema.integer("What the hand multiplies by if it wins.", 1, MAX_FACTOR),
        "strength": schema.strength("Under the same rules, of two hands from one deck the greater wins."),
        "triple": schema.nullable(
            _cards("The three that make a ten, or serve as one. Null for a special hand or no niu.", 3)
        ),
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


def _bank() -> Json:
    return {
        "banker": schema.nullable(schema.seat("The seat that banked, if any did.")),
        "bid": schema.nullable(schema.whole("The factor that the banker's bid gave.")),
    }


def _facts() -> Json:
    bets = schema.array("By seat.", schema.nullable(schema.whole("Null for the banker.")))
    types = schema.array("By seat.", schema.nullable(schema.choice("The hand's type.", TYPES)))
    return schema.record("What happened.", {**_bank(), "bets": bets, "types": types})


def _detail() -> Json:
    shown = {name: field for name, field in _hand()["properties"].items() if name != "explanation"}
    unseen = {name: schema.nullable(shown[name]) for name in ("cards", "strength")}
    hand = schema.record("A hand. Of a called type, the cards are null.", {**shown, **unseen})
    hands, payments = schema.array("By seat.", schema.nullable(hand)), schema.array("Who pays whom.", _payment())
    return schema.record("The hands and the payments.", {**_bank(), "hands": hands, "payments": payments})


def _payment() -> Json:
    fields = {
        "payer": schema.seat("Who pays."),
        "payee": schema.seat("Who is paid."),
        "type": schema.choice("The winning hand's type.", TYPES),
        **{name: schema.whole("A factor of `owed`.") for name in ("base", "bid", "bet", "multiplier")},
        "owed": schema.whole("The product of the factors."),
        "paid": schema.whole("Less than `owed` where a stack ran out."),
    }
    return schema.record("A payment.", fields)


def _hand_type() -> Json:
    fields = {
        "type": schema.choice("The type.", TYPES),
        "name": schema.string("For a reader."),
        "multiplier": schema.whole("What it multiplies by if it wins."),
        "special": schema.boolean("Whether it is one of the special hands."),
    }
    return schema.record("A type of hand.", fields)


def _tables() -> Json:
    rules = HOUSE_RULES.schema()["properties"]
    span = {"min": schema.whole("The least."), "max": schema.whole("The most.")}
    fields = {
        "types": schema.array("Those in play, strongest first.", _hand_type()),
        "base": schema.whole("Multiplies every score."),
        "bid": schema.record("What may be bid.", span),
        "bet": schema.record("What may be bet.", span),
        "banker": schema.string("The house rule for who banks."),
        "jokers": rules["jokers"],
        "stack": schema.nullable(schema.whole("The starting stack, where stacks are in play.")),
        "top_multiplier": schema.whole("The greatest multiplier."),
    }
    # An answer that was stored under an idempotency key by an earlier release lacks these.
    later = {
        "types_taking_bank": schema.array("Under the banker rule `niu_niu`.", schema.choice("A type.", TYPES)),
        "type_ties": rules["type_ties"],
        "faces": rules["faces"],
        "max_players": schema.whole("In one round, with this deck."),
    }
    return schema.record("What a client needs to score Niuniu provisionally.", fields, later)
