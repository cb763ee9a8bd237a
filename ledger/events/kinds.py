"""Every kind of event, and the fields of its `data`. The feed, OpenAPI and webhooks all read this list."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

INTEGER = {"type": "integer"}
INTEGER_OR_NULL = {"type": ["integer", "null"]}
TEXT = {"type": "string"}
INTEGERS = {"type": "array", "items": INTEGER}
BY_SEAT = {"type": "array", "items": INTEGER_OR_NULL}
PROGRESS = {"deal": INTEGER, "step": INTEGER, "phase": TEXT, "waiting": INTEGERS}

FORMS: dict[str, dict[str, Any]] = {
    "SessionOpened": {"game": TEXT, "players": INTEGERS},
    "SessionChanged": {"setup": INTEGER},
    "Round": {
        "round": INTEGER,
        "version": INTEGER,
        "players": BY_SEAT,
        "scores": BY_SEAT,
        "outcome": {"type": ["string", "null"]},
    },
    "Amount": {"id": INTEGER, "player": INTEGER, "amount": INTEGER},
    "PlayerChanged": {"player": INTEGER},
    "PlayerMerge": {"player": INTEGER, "into": INTEGER},
    "PlayerErased": {"player": INTEGER, "aliases": INTEGERS},
    "DealStarted": PROGRESS,
    "DealMoved": {**PROGRESS, "seat": INTEGER_OR_NULL, "by_scorer": {"type": "boolean"}},
    "DealSeat": {"deal": INTEGER, "seat": INTEGER, "status": TEXT},
    "DealSettled": {"deal": INTEGER, "round": INTEGER},
    "DealAbandoned": {"deal": INTEGER},
    "NightOpened": {"night": INTEGER, "game": TEXT, "players": INTEGERS},
    "NightAttendance": {"night": INTEGER, "players": INTEGERS},
    "NightSeating": {"night": INTEGER, "seating": INTEGER},
    "Night": {"night": INTEGER},
    "Import": {"import": INTEGER, "rounds": INTEGER},
    "Report": {"report": INTEGER, "format": TEXT, "schedule": INTEGER_OR_NULL},
    "Other": {},
}
"""The JSON Schema of each field, by the name that the form has in OpenAPI."""
SOMETIMES: dict[str, dict[str, Any]] = {
    "SessionChanged": {"changed": {"type": "array", "items": TEXT}, "made_at": TEXT},
    "Other": {"abandoned": {"type": "boolean"}},
}
"""As `FORMS`, for the fields that an event may lack."""


class EventKind(NamedTuple):
    form: str
    label: StrOrPromise | None = None
    """What an admin ticks to have webhooks hear of it. With none, it goes to the feed and the streams alone."""


EVENT_KINDS = {
    "round.recorded": EventKind("Round", _("A round was recorded")),
    "round.corrected": EventKind("Round", _("A round was corrected")),
    "round.voided": EventKind("Round", _("A round was voided")),
    "round.restored": EventKind("Round", _("A void round was restored")),
    "session.opened": EventKind("SessionOpened", _("A session was opened")),
    "session.changed": EventKind("SessionChanged", _("A session's seats or rules changed")),
    "session.closed": EventKind("Other", _("A session was closed")),
    "session.reopened": EventKind("Other", _("A session was reopened")),
    "session.voided": EventKind("Other", _("A whole session was voided")),
    "adjustment.recorded": EventKind("Amount", _("A penalty or bonus was given")),
    "adjustment.reversed": EventKind("Amount", _("A penalty or bonus was taken back")),
    "top_up.recorded": EventKind("Amount", _("A stack was topped up")),
    "top_up.reversed": EventKind("Amount", _("A top-up was taken back")),
    "player.changed": EventKind("PlayerChanged", _("A player's details changed")),
    "player.merged": EventKind("PlayerMerge", _("Two players were merged")),
    "player.unmerged": EventKind("PlayerMerge", _("A merge was undone")),
    "player.erased": EventKind("PlayerErased", _("A player's name was erased")),
    "report.ready": EventKind("Report", _("A report is ready")),
    "import.recorded": EventKind("Import", _("A score sheet was imported")),
    "import.undone": EventKind("Import", _("An import was undone")),
    "night.opened": EventKind("NightOpened", _("A club night was opened")),
    "night.seating_started": EventKind("NightSeating", _("A club night's seating began")),
    "night.seating_ended": EventKind("NightSeating", _("A club night's seating ended")),
    "night.ended": EventKind("Night", _("A club night ended")),
    "deal.started": EventKind("DealStarted"),
    "deal.moved": EventKind("DealMoved"),
    "deal.seat_changed": EventKind("DealSeat"),
    "deal.settled": EventKind("DealSettled"),
    "deal.abandoned": EventKind("DealAbandoned"),
    "night.checked_in": EventKind("NightAttendance"),
    "night.checked_out": EventKind("NightAttendance"),
    "night.rearranged": EventKind("NightSeating"),
    "night.planned": EventKind("Night"),
    "night.changed": EventKind("Night"),
    "night.resumed": EventKind("Night"),
    "night.signups_changed": EventKind("Night"),
}
