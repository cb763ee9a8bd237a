"""The schema of an event's `data`."""

from ledger.api.openapi.components import Schema
from ledger.events import kinds

EVENT_KINDS = list(kinds.EVENT_KINDS)


def event_data() -> Schema:
    """The union of every kind's `data`.

    A generated client takes the first form that fits, so those with the most fields come first.
    """
    return {
        "description": "Ids and numbers, never a name. The kind says which form; a new kind may bring a new one.",
        "anyOf": [_form(name) for name in sorted(kinds.FORMS, key=lambda name: -len(kinds.FORMS[name]))],
    }


def _form(name: str) -> Schema:
    its_kinds = [kind for kind, each in kinds.EVENT_KINDS.items() if each.form == name]
    return {
        "title": f"{name}EventData",
        "type": "object",
        "description": "With " + ", ".join(f"`{kind}`" for kind in its_kinds) + ".",
        "x-kinds": its_kinds,
        "properties": kinds.FORMS[name] | kinds.SOMETIMES.get(name, {}),
        "required": list(kinds.FORMS[name]),
    }
