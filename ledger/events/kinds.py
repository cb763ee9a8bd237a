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


class Kind(NamedTuple):
    form: str
    label: StrOrPromise | None = None
    """What an admin ticks to have webhooks hear of it. With none, it goes to the feed and the streams alone."""


EVENT_KINDS = {
    "round.recorded": Kind("Round", _("A round was recorded")),
    "round.corrected": Kind("Round", _("A round was corrected")),
    "round.voided": Kind("Round", _("A round was voided")),
    "round.restored": Kind("Round", _("A void round was restored")),
    "session.opened": Kind("SessionOpened", _("A session was opened")),
    "session.changed": Kind("SessionChanged", _("A session's seats or rules changed")),
    "session.closed": Kind("Other", _("A session was closed")),
    "session.reopened": Kind("Other", _("A session was reopened")),
    "session.voided": Kind("Other", _("A whole session was voided")),
    "adjustment.recorded": Kind("Amount", _("A penalty or bonus was given")),
    "adjustment.reversed": Kind("Amount", _("A penalty or bonus was taken back")),
    "top_up.recorded": Kind("Amount", _("A stack was topped up")),
    "top_up.reversed": Kind("Amount", _("A top-up was taken back")),
    "player.changed": Kind("PlayerChanged", _("A player's details changed")),
    "player.merged": Kind("PlayerMerge", _("Two players were merged")),
    "player.unmerged": Kind("PlayerMerge", _("A merge was undone")),
    "player.erased": Kind("PlayerErased", _("A player's name was erased")),
    "report.ready": Kind("Report", _("A report is ready")),
    "import.recorded": Kind("Import", _("A score sheet was imported")),
    "import.undone": Kind("Import", _("An import was undone")),
    "night.opened": Kind("NightOpened", _("A club night was opened")),
    "night.seating_started": Kind("NightSeating", _("A club night's seating began")),
    "night.seating_ended": Kind("NightSeating", _("A club night's seating ended")),
    "night.ended": Kind("Night", _("A club night ended")),
    "deal.started": Kind("DealStarted"),
    "deal.moved": Kind("DealMoved"),
    "deal.seat_changed": Kind("DealSeat"),
    "deal.settled": Kind("DealSettled"),
    "deal.abandoned": Kind("DealAbandoned"),
    "night.checked_in": Kind("NightAttendance"),
    "night.checked_out": Kind("NightAttendance"),
    "night.rearranged": Kind("NightSeating"),
    "night.planned": Kind("Night"),
    "night.changed": Kind("Night"),
    "night.resumed": Kind("Night"),
    "night.signups_changed": Kind("Night"),
}
