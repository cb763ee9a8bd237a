"""Outlets send a club's data out by themselves: webhooks, scheduled reports and the public link.

Whoever sets one up or points it somewhere is noted. When they stop being an admin it is paused, until an admin keeps it
or drops it. An app that has a kind of outlet adds it to `KINDS` in its own `outlets.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from ledger.access.models import Outlet
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Membership
from ledger.clubs.roles import Role
from ledger.refusals import Missing


@dataclass(frozen=True, slots=True)
class Kind:
    label: StrOrPromise
    rows: Callable[[Club], QuerySet[Any]]
    is_on: Callable[[Any], bool]
    destination: Callable[[Any], str]
    """Where the data goes, in words. Empty if it goes nowhere."""
    pause: Callable[[Any], object]
    resume: Callable[[Caller, Any], object]
    drop: Callable[[Caller, Any], object]


KINDS: dict[str, Kind] = {}
"""By the name of the model, in lower case."""


@dataclass(frozen=True, slots=True)
class Paused:
    id: int
    kind: str
    row: Any
    admin: str
    """The name of the admin who has gone."""
    paused_at: datetime

    @property
    def label(self) -> str:
        return str(KINDS[self.kind].label)

    @property
    def destination(self) -> str:
        return KINDS[self.kind].destination(self.row)


def _notes_on(row: Model) -> QuerySet[Outlet]:
    return Outlet.objects.filter(kind=row._meta.model_name, row_id=row.pk)


def note_outlet(caller: Caller, row: Model) -> None:
    """Notes that the caller set an outlet up, or changed where it leads. Call it under the club's lock."""
    Outlet.objects.get_or_create(club=caller.club, kind=row._meta.model_name, row_id=row.pk, user_id=caller.user_id)


def note_resumed(caller: Caller, row: Model) -> None:
    """Notes that the caller turned an outlet on again, and now answers for it. Call it under the club's lock."""
    _notes_on(row).exclude(paused_at=None).delete()
    note_outlet(caller, row)


def is_paused(row: Model) -> bool:
    return _notes_on(row).exclude(paused_at=None).exists()


def outlets_of(member: Membership) -> list[tuple[Kind, Any]]:
    """The outlets that would be paused if this admin went: theirs, and those with nobody noted."""
    if not Role(member.role).covers(Role.ADMIN):
        return []
    found = []
    for kind in KINDS.values():
        for row in kind.rows(member.club):
            noted = set(_notes_on(row).values_list("user", flat=True))
            if kind.is_on(row) and (member.user_id in noted if noted else kind.destination(row)):
                found.append((kind, row))
    return found


def pause_outlets_of(member: Membership) -> None:
    """Pauses a member's outlets as they stop being an admin. The caller holds the club's lock."""
    for kind, row in outlets_of(member):
        kind.pause(row)
        where = {"club": member.club, "kind": row._meta.model_name, "row_id": row.pk, "user": member.user}
        Outlet.objects.update_or_create(**where, defaults={"paused_at": timezone.now()})


def paused_outlets(club: Club) -> list[Paused]:
    """The outlets that are waiting for an admin to keep or drop them, the oldest first."""
    paused = []
    for note in Outlet.objects.filter(club=club).select_related("user").exclude(paused_at=None).order_by("id"):
        if note.paused_at and (row := KINDS[note.kind].rows(club).filter(pk=note.row_id).first()):
            paused.append(Paused(note.pk, note.kind, row, str(note.user), note.paused_at))
    return paused


def settle_outlet(caller: Caller, paused_id: int, keep: bool) -> Paused:
    """Turns a paused outlet on again, or removes it, under the club's lock.

    Refuses anyone but an admin, and an id that isn't paused.
    """
    caller.require(Role.ADMIN)
    with club_write(caller.club.pk):
        paused = next((each for each in paused_outlets(caller.club) if each.id == paused_id), None)
        if paused is None:
            raise Missing("outlet_not_found", _("Nothing with the id %(id)s is paused.") % {"id": paused_id})
        _notes_on(paused.row).delete()
        if keep:
            KINDS[paused.kind].resume(caller, paused.row)
            note_outlet(caller, paused.row)
        else:
            KINDS[paused.kind].drop(caller, paused.row)
        return paused
