"""Pieces of JSON Schema (2020-12) that the games share."""

from collections.abc import Iterable, Mapping

from games.cards import DECK
from games.contract import MAX_SCORE, MAX_SEATS, Json


def record(description: str, required: Mapping[str, Json], optional: Mapping[str, Json] | None = None) -> Json:
    return {
        "type": "object",
        "description": description,
        "properties": {**required, **(optional or {})},
        **({"required": list(required)} if required else {}),
        "additionalProperties": False,
    }


def array(description: str, items: Json, **limits: object) -> Json:
    return {"type": "array", "description": description, "items": items, **limits}


def integer(description: str, lowest: int, highest: int) -> Json:
    return {"type": "integer", "description": description, "minimum": lowest, "maximum": highest}


def whole(description: str) -> Json:
    return {"type": "integer", "description": description}


def mapping(description: str, values: Json) -> Json:
    return {"type": "object", "description": description, "additionalProperties": values}


def boolean(description: str) -> Json:
    return {"type": "boolean", "description": description}


def string(description: str) -> Json:
    return {"type": "string", "description": description}


def choice(description: str, choices: Iterable[str]) -> Json:
    return {**string(description), "enum": list(choices)}


def nullable(schema: Json) -> Json:
    return {"description": schema["description"], "anyOf": [schema, {"type": "null"}]}


def seat(description: str) -> Json:
    return integer(description, 0, MAX_SEATS - 1)


def card() -> Json:
    return choice("A card's code.", DECK)


def typed_cards(description: str) -> Json:
    one = string("A card as people type it: `AS`, `10h`, `♠A`, `红桃K`, `大王`.")
    return {"description": description, "anyOf": [array("One card in each place.", one), string("All in one string.")]}


def strength(description: str) -> Json:
    return integer(f"{description} Its value may change between releases.", 0, 2**53 - 1)


def explanation() -> Json:
    item = record("One step, with its parameters.", {"code": string("Stable."), "text": string("For a reader.")})
    return array("Why, where it was asked for.", {**item, "additionalProperties": True})


def round_form(description: str, required: Mapping[str, Json], optional: Mapping[str, Json] | None = None) -> Json:
    out = array("Seats not playing. Their place in any list by seat is null.", seat("A seat."), uniqueItems=True)
    return record(description, required, {**(optional or {}), "sitting_out": out})


def round_by_hand() -> Json:
    score = nullable(integer("Points won or lost.", -MAX_SCORE, MAX_SCORE))
    scores = array("By seat, adding up to zero. One player's null is filled in.", score, minItems=1, maxItems=MAX_SEATS)
    return round_form("Scores entered by hand.", {"scores": scores})


def description(key: str, rules: Json, hand_type: Json, outcome: Json) -> Json:
    preset = record("A preset.", {"name": string("For a reader."), "rules": mapping("What it sets.", {})})
    fields = {
        "key": choice("The game in routes and sessions.", [key]),
        "name": string("In the caller's language."),
        "min_players": whole("In one round."),
        "max_players": whole("In one round. A session may seat more."),
        "hand_types": array("Under the default rules.", hand_type),
        "outcomes": array("Under the default rules.", outcome),
        "rules": {**rules, "description": "Each house rule's default."},
        "rule_fields": array("What a form for the house rules needs.", _rule_field()),
        "presets": mapping("By name.", preset),
    }
    later = {
        "variants": mapping("Named ways to play, by key. They may be combined.", preset),
        "places": array("In a game that has a finishing order: each place's name.", string("For a reader.")),
    }
    return record("A game.", fields, later)


def _rule_field() -> Json:
    option = record("An option.", {"value": string("As sent."), "label": string("For a reader.")})
    always = {
        "name": string("Its key in `rules`."),
        "label": string("For a reader."),
        "help": string("For a reader."),
        "default": {"description": "Its value where nothing sets it."},
        "kind": string("`integer`, `boolean`, `choice`, `ordering` or `integers`."),
    }
    by_kind = {
        "min": whole("The least number."),
        "max": whole("The greatest number."),
        "nullable": boolean("Whether null turns it off."),
        "choices": array("The options, or the keys of `integers`.", option),
        "presets": array("Names that may be sent in place of the numbers.", string("A name.")),
    }
    return record("A house rule.", always, by_kind)
