"""The schemas that no serializer gives: the games' own, and a problem's."""

import json
from functools import cache
from typing import Any

from games import GAMES

Schema = dict[str, Any]


def component(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


PROBLEM: Schema = {
    "type": "object",
    "description": "An RFC 9457 problem. Some codes carry more members.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "description": "Stable: branch on this."},
        "detail": {"type": "string", "description": "In the language of `Accept-Language`."},
        "errors": {
            "type": "array",
            "description": "Where a field is at fault.",
            "items": {
                "type": "object",
                "required": ["pointer", "detail"],
                "properties": {
                    "pointer": {"type": "string", "description": "A JSON Pointer into the request."},
                    "detail": {"type": "string"},
                },
            },
        },
        "params": {"type": "object", "description": "The values in `detail`, where a game refused."},
        "round": {"description": "With `round_taken`.", "anyOf": [component("Round"), {"type": "null"}]},
        "next_round": {"type": "integer", "description": "With `round_taken` and `round_out_of_order`."},
        "retry_after": {"type": "integer", "description": "With status 429: seconds, as in `Retry-After`."},
    },
    "examples": [
        {
            "type": "about:blank",
            "title": "Conflict",
            "status": 409,
            "code": "session_closed",
            "detail": "This session is closed. An admin of the club can reopen it.",
        }
    ],
}


@cache
def game_components() -> dict[str, Schema]:
    found = {key.title() + name: schema for key, game in GAMES.items() for name, schema in game.schemas().items()}
    for key in GAMES:
        del found[f"{key.title()}Detail"]
        rules = _without_defaults(found[f"{key.title()}Rules"])
        always = [name for name, field in rules["properties"].items() if not field.get("x-added-later")]
        every = "Every house rule. What an earlier release stored lacks the newer ones, and means their defaults."
        in_force = {**rules, "description": every, "required": always}
        found |= {f"{key.title()}Rules": rules, f"{key.title()}FullRules": in_force}
        described = found[f"{key.title()}Description"]["properties"]
        described["rules"] = {**component(f"{key.title()}FullRules"), "description": described["rules"]["description"]}
    return found


def _without_defaults(rules: Schema) -> Schema:
    """Moves each house rule's default into its description.

    A generated client sends every default it knows, which would override the club's and the session's rules.
    """
    fields = {name: dict(field) for name, field in rules["properties"].items()}
    for field in fields.values():
        field["description"] += f" The game's default is `{json.dumps(field.pop('default'))}`."
    return {**rules, "description": "House rules. Any that is left out stays as it is.", "properties": fields}


def game_schema(prefix: str) -> Schema:
    """Any game's `Rules`, `FullRules`, `Hand`, `Round`, `Facts`, `Tables` or `Description`."""
    starts = tuple(key.title() + prefix for key in GAMES)
    forms = {name: schema for name, schema in game_components().items() if name.startswith(starts)}
    return {"anyOf": [component(name) for name in _strictest_first(forms)]}


def _strictest_first(forms: dict[str, Schema]) -> list[str]:
    """The forms' names, with those that require a field first.

    A generated client takes the first form of a union that fits, and one that requires nothing always does.
    """
    return sorted(forms, key=lambda name: "required" not in forms[name])


def by_game(name: str) -> Schema:
    return {"type": "object", "properties": {key: component(key.title() + name) for key in GAMES}}


def round_forms() -> dict[str, Schema]:
    """Every form of a round, by a name such as `ByResult`.

    A form that games share comes once. A different form of the same name gets its game's name in front.
    """
    forms: dict[str, Schema] = {}
    for key, game in GAMES.items():
        for name, schema in game.schemas().items():
            if name.startswith("Round") and forms.setdefault(name.removeprefix("Round"), schema) != schema:
                forms[key.title() + name.removeprefix("Round")] = schema
    return forms


def settlements(name: str, common: Schema) -> Schema:
    """The schema of a settled round in any game: the `common` part, with each game's own detail."""
    details = {key: game.schemas()["Detail"] for key, game in GAMES.items()}
    forms = [
        {
            "title": key.title() + name,
            "type": "object",
            "properties": {**common["properties"], **details[key]["properties"]},
            "required": [*common["required"], *details[key].get("required", [])],
        }
        for key in _strictest_first(details)
    ]
    return {"anyOf": forms}
