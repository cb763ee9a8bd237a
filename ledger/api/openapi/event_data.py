"""What each kind of event holds in its `data`."""

from typing import NamedTuple

from ledger.api.openapi.components import Schema

INTEGER: Schema = {"type": "integer"}
TEXT: Schema = {"type": "string"}
INTEGERS: Schema = {"type": "array", "items": INTEGER}
BY_SEAT: Schema = {"type": "array", "items": {"type": ["integer", "null"]}}
PROGRESS = {"deal": INTEGER, "step": INTEGER, "phase": TEXT, "waiting": INTEGERS}


class Form(NamedTuple):
    kinds: tuple[str, ...]
    fields: Schema


FORMS = {
    "SessionOpened": Form(("session.opened",), {"game": TEXT, "players": INTEGERS}),
    "SessionChanged": Form(("session.changed",), {"setup": INTEGER}),
    "Round": Form(
        ("round.recorded", "round.corrected", "round.voided", "round.restored"),
        {
            "round": INTEGER,
            "version": INTEGER,
            "players": BY_SEAT,
            "scores": BY_SEAT,
            "outcome": {"type": ["string", "null"]},
        },
    ),
    "Amount": Form(
        ("adjustment.recorded", "adjustment.reversed", "top_up.recorded", "top_up.reversed"),
        {"id": INTEGER, "player": INTEGER, "amount": INTEGER},
    ),
    "PlayerChanged": Form(("player.changed",), {"player": INTEGER}),
    "PlayerMerge": Form(("player.merged", "player.unmerged"), {"player": INTEGER, "into": INTEGER}),
    "PlayerErased": Form(("player.erased",), {"player": INTEGER, "aliases": INTEGERS}),
    "DealStarted": Form(("deal.started",), PROGRESS),
    "DealMoved": Form(
        ("deal.moved",), {**PROGRESS, "seat": {"type": ["integer", "null"]}, "by_scorer": {"type": "boolean"}}
    ),
    "DealSeat": Form(("deal.seat_changed",), {"deal": INTEGER, "seat": INTEGER, "status": TEXT}),
    "DealSettled": Form(("deal.settled",), {"deal": INTEGER, "round": INTEGER}),
    "DealAbandoned": Form(("deal.abandoned",), {"deal": INTEGER}),
    "NightOpened": Form(("night.opened",), {"night": INTEGER, "game": TEXT, "players": INTEGERS}),
    "NightAttendance": Form(("night.checked_in", "night.checked_out"), {"night": INTEGER, "players": INTEGERS}),
    "NightSeating": Form(
        ("night.seating_started", "night.seating_ended", "night.rearranged"), {"night": INTEGER, "seating": INTEGER}
    ),
    "Night": Form(
        ("night.planned", "night.changed", "night.ended", "night.resumed", "night.signups_changed"), {"night": INTEGER}
    ),
    "Import": Form(("import.recorded", "import.undone"), {"import": INTEGER, "rounds": INTEGER}),
    "Report": Form(("report.ready",), {"report": INTEGER, "format": TEXT, "schedule": {"type": ["integer", "null"]}}),
    "Other": Form(("session.closed", "session.reopened"), {}),
}
EVENT_KINDS = [kind for form in FORMS.values() for kind in form.kinds]


def event_data() -> Schema:
    """A generated client takes the first form that fits, so those with the most fields come first."""
    forms = sorted(FORMS.items(), key=lambda named: -len(named[1].fields))
    return {
        "description": "Ids and numbers, never a name. The kind says which form; a new kind may bring a new one.",
        "anyOf": [
            {
                "title": f"{name}EventData",
                "type": "object",
                "description": "With " + ", ".join(f"`{kind}`" for kind in form.kinds) + ".",
                "x-kinds": list(form.kinds),
                "properties": form.fields,
                "required": list(form.fields),
            }
            for name, form in forms
        ],
    }
