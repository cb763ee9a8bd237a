"""Outlets let a club's data out, or people in, by themselves: webhooks, scheduled reports and links for everybody.

One that loses its maker is paused by `ledger.clubs.credentials`, and waits here for an admin to keep it or drop it. An
app that has a kind of outlet adds it to `KINDS` in its own `outlets.py`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from ledger.clubs import credentials
from ledger.clubs.callers import Caller
from ledger.clubs.credentials import KINDS, CredentialKind
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Membership, Origin
from ledger.clubs.roles import Role
from ledger.refusals import Missing


@dataclass(frozen=True, slots=True, kw_only=True)
class OutletKind(CredentialKind):
    label: StrOrPromise
    destination: Callable[[Any], str]
    """Where the data goes, or what the link opens, in words."""
    drop: Callable[[Caller, Any], object]
    resume: Callable[[Caller, Any], object] = lambda caller, row: None
    """Undoes `stop`."""


@dataclass(frozen=True, slots=True)
class Outlet:
    origin: Origin
    kind: OutletKind
    row: Any

    @property
    def id(self) -> int:
        return self.origin.pk

    @property
    def label(self) -> str:
        return str(self.kind.label)

    @property
    def destination(self) -> str:
        return self.kind.destination(self.row)

    @property
    def admin(self) -> str:
        """The name of the admin who made it."""
        return str(self.origin.user or _("System"))

    @property
    def paused_at(self) -> datetime | None:
        return self.origin.paused_at


def _kind_of(row: Model) -> str:
    return str(row._meta.model_name)


def note_outlet(caller: Caller, row: Model) -> None:
    """Notes that the caller set an outlet up, or changed where it leads. Call it under the club's lock."""
    credentials.note_made(caller, _kind_of(row), row.pk)


def note_resumed(caller: Caller, row: Model) -> None:
    """Notes that the caller turned an outlet on again, and now answers for it. Call it under the club's lock."""
    credentials.origins_of(_kind_of(row), row.pk).exclude(paused_at=None).delete()
    note_outlet(caller, row)


def is_paused(row: Model) -> bool:
    return credentials.is_paused(_kind_of(row), row.pk)


def _outlets(club: Club, origins: Iterable[Origin]) -> list[Outlet]:
    found = {}
    for origin in origins:
        kind = KINDS[origin.kind]
        if isinstance(kind, OutletKind) and (row := kind.rows(club).filter(pk=origin.row_id).first()):
            found[origin.credential] = Outlet(origin, kind, row)
    return list(found.values())


def outlets_of(member: Membership) -> list[Outlet]:
    """The outlets that would be paused if this member went."""
    going = _outlets(member.club, credentials.lost_with(member, None))
    return [each for each in going if each.kind.worth_keeping and each.kind.worth_keeping(each.row)]


def paused_outlets(club: Club) -> list[Outlet]:
    """The outlets that are waiting for an admin to keep or drop them, the oldest first."""
    return _outlets(
        club, Origin.objects.filter(club=club).select_related("user").exclude(paused_at=None).order_by("id")
    )


def settle_outlet(caller: Caller, paused_id: int, keep: bool) -> Outlet:
    """Turns a paused outlet on again, or removes it, under the club's lock.

    Refuses anyone but an admin, and an id that isn't paused.
    """
    caller.require(Role.ADMIN)
    with club_write(caller.club.pk):
        origins = Origin.objects.filter(club=caller.club, pk=paused_id).exclude(paused_at=None)
        if (paused := next(iter(_outlets(caller.club, origins)), None)) is None:
            raise Missing("outlet_not_found", _("Nothing with the id %(id)s is paused.") % {"id": paused_id})
        if keep:
            credentials.take_over(caller, paused.origin.kind, paused.row.pk)
            paused.kind.resume(caller, paused.row)
        else:
            credentials.forget(caller.club, paused.origin.kind, [paused.row.pk])
            paused.kind.drop(caller, paused.row)
        return paused
