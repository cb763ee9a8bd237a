"""JSON Schemas of what Niugui's referee takes and gives."""

from games import schema
from games.contract import Json
from games.niugui.outcomes import OUTCOME_NAMES
from games.niugui.plays import PLAY_NAMES

_SIDES = ("black", "red")


def schemas() -> dict[str, Json]:
    cards = schema.nullable(schema.typed_cards("The play. No cards is a pass."))
    own = {"side": schema.choice("This seat's side.", _SIDES), "solo": schema.boolean("It holds both black spades.")}
    return {
        "Options": schema.round_form("A deal of Niugui.", {}),
        "Action": schema.record("A move in Niugui.", {}, {"cards": cards}),
        "Table": _table(),
        "Own": schema.record("What a seat alone knows in Niugui.", own),
    }


def _table() -> Json:
    move = {"seat": schema.seat("Who played."), "cards": schema.array("Lowest first.", schema.card())}
    kind = {"type": schema.choice("The kind of play.", PLAY_NAMES), "name": schema.string("The kind's name.")}
    side = schema.choice("Black once it has played a black spade; red once both are down.", _SIDES)
    fields = {
        "to_beat": schema.nullable(schema.record("The play on the table. Null for a lead.", move | kind)),
        "opening": schema.boolean("Nobody has played, so the play must contain the four of diamonds."),
        "lead_inherited": schema.boolean("接风: the last trick's winner had gone out, so the next seat leads."),
        "trick": schema.array("The latest trick, until the next lead.", schema.record("A play or a pass.", move)),
        "passed": schema.array("Whose pass still stands.", schema.seat("A seat.")),
        "cards_left": schema.array("By seat.", schema.nullable(schema.integer("Null if sitting out.", 0, 14))),
        "finish": schema.array("Who has gone out, in order.", schema.seat("A seat.")),
        "sides": schema.array("By seat; null while it is secret.", schema.nullable(side)),
        "outcome": schema.nullable(schema.choice("Once settled.", OUTCOME_NAMES)),
        "outcome_name": schema.nullable(schema.string("In the caller's language.")),
    }
    return schema.record("What everyone sees in Niugui.", fields)
