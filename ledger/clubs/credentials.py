"""The one rule for every token, link and code: it ends, or is paused, with whatever made it.

Each has an `Origin`, which names the member who answers for it and the credential that they made it with. It lasts only
while that member keeps the role that it needs and that credential stands, and it expires no later. What it has made in
its turn goes with it. docs/players/access.md has the table of kinds.

An app adds its kinds to `KINDS`, calls `note_made` as it makes one, and looks one up among `standing`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clock import sure_now
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Membership, Origin, User
from ledger.clubs.roles import Role
from ledger.refusals import Forbidden

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True, slots=True, kw_only=True)
class CredentialKind:
    rows: Callable[[Club], QuerySet[Any]]
    stop: Callable[[QuerySet[Any]], object]
    """Makes these rows stop working."""
    worth_keeping: Callable[[Any], object] | None = None
    """Whether a row is paused, for an admin to keep or drop, rather than ended. None if no row of this kind is."""
    shown_again: bool = False
    """Whether any device of its maker's can show it again. It then isn't one device's, and outlasts a lost one."""


KINDS: dict[str, CredentialKind] = {}


def origins_of(kind: str, row_id: int) -> QuerySet[Origin]:
    """What made this row. Several may have had a hand in it, and it then goes with the first of them to go."""
    return Origin.objects.filter(kind=kind, row_id=row_id)


def standing(kind: str, rows: QuerySet[Row]) -> QuerySet[Row]:
    """Those of the rows that are neither paused nor past their maker's expiry."""
    lapsed = Origin.objects.filter(Q(paused_at__isnull=False) | Q(expires_at__lte=timezone.now()), kind=kind)
    return rows.exclude(pk__in=lapsed.values("row_id"))


def is_paused(kind: str, row_id: int) -> bool:
    return origins_of(kind, row_id).exclude(paused_at=None).exists()


def expiry_for(caller: Caller, wanted: datetime | None) -> datetime | None:
    """When something that the caller makes now expires: at `wanted`, or with the caller's credential if that is sooner.

    Call it under the club's lock. It refuses a credential that has ended since the request came.
    """
    kind, _colon, row_id = caller.credential.partition(":")
    if kind not in KINDS:
        return wanted
    makers = list(origins_of(kind, int(row_id)))
    if any(each.paused_at for each in makers) or not (makers or KINDS[kind].worth_keeping):
        raise _just_ended()
    return min(filter(None, [wanted, *(each.expires_at for each in makers)]), default=None)


def member_behind(caller: Caller) -> int | None:
    """The id of the user who answers for the caller: for a link, whoever answers for that. None for the operator."""
    kind, _colon, row_id = caller.credential.partition(":")
    if caller.user_id or kind not in KINDS:
        return caller.user_id
    return origins_of(kind, int(row_id)).values_list("user", flat=True).first()


def note_made(
    caller: Caller, kind: str, row_id: int, role: str = Role.ADMIN, expires_at: datetime | None = None
) -> None:
    """Notes that the caller made this row, or had a hand in it, and must keep `role` for it to last.

    Call it under the club's lock. It refuses a caller who has lost that role since the request came.
    """
    user_id, expires_at = member_behind(caller), expiry_for(caller, expires_at)
    held = Membership.objects.filter(club=caller.club, user=user_id).values_list("role", flat=True)
    if user_id and not any(Role(each).covers(role) for each in held):
        raise _just_ended()
    Origin.objects.get_or_create(
        club=caller.club,
        kind=kind,
        row_id=row_id,
        user_id=user_id,
        made_with=caller.credential,
        defaults={"role": role, "expires_at": expires_at, "made_at": timezone.now()},
    )


def take_over(caller: Caller, kind: str, row_id: int) -> None:
    """Makes an admin answer for a row in place of its makers, and lifts any pause. Call it under the club's lock."""
    made_at = origins_of(kind, row_id).values_list("made_at", flat=True).first()
    origins_of(kind, row_id).delete()
    note_made(caller, kind, row_id)
    origins_of(kind, row_id).update(made_at=made_at)


def _just_ended() -> Forbidden:
    return Forbidden("role_too_low", _("Your access has just changed, so nothing was made."))


def end(club: Club, kind: str, row_ids: Sequence[int]) -> None:
    """Ends these rows for good, and stops all that they made. Call it under the club's lock."""
    KINDS[kind].stop(KINDS[kind].rows(club).filter(pk__in=row_ids))
    forget(club, kind, row_ids)


def forget(club: Club, kind: str, row_ids: Sequence[int]) -> None:
    """As `end`, for rows that have been deleted or whose secrets have been replaced."""
    Origin.objects.filter(kind=kind, row_id__in=row_ids).delete()
    _stop_all_made_with(club, kind, row_ids)


def _stop_all_made_with(club: Club, kind: str, row_ids: Sequence[int]) -> None:
    _stop(club, Origin.objects.filter(club=club, made_with__in=[f"{kind}:{row_id}" for row_id in row_ids]))


def _stop(club: Club, origins: Iterable[Origin]) -> None:
    """Pauses those of the origins' rows that are worth keeping, and ends the others."""
    by_kind: defaultdict[str, dict[int, Origin]] = defaultdict(dict)
    for origin in origins:
        if origin.paused_at is None:
            by_kind[origin.kind][origin.row_id] = origin
    for key, going in by_kind.items():
        kind = KINDS[key]
        rows = kind.rows(club).filter(pk__in=going)
        kept = [row.pk for row in rows if kind.worth_keeping(row)] if kind.worth_keeping else []
        kind.stop(rows)
        for row_id in kept:
            going[row_id].paused_at = timezone.now()
            going[row_id].save()
        Origin.objects.filter(kind=key, row_id__in=going.keys() - kept, paused_at=None).delete()
        _stop_all_made_with(club, key, list(going))


def lost_with(member: Membership, role: Role | None) -> list[Origin]:
    """What stops if a member drops to `role` (None: leaves).

    For an admin that includes, unsaved, whatever is worth keeping and older than its origin: it may be theirs.
    """
    lost = [each for each in Role if Role(member.role).covers(each) and not (role and role.covers(each))]
    found = list(Origin.objects.filter(club=member.club, user=member.user, role__in=lost, paused_at=None))
    for key, kind in KINDS.items() if Role.ADMIN in lost else ():
        if kind.worth_keeping:
            unnoted = kind.rows(member.club).exclude(pk__in=Origin.objects.filter(kind=key).values("row_id"))
            theirs = {"club": member.club, "kind": key, "user": member.user, "role": Role.ADMIN}
            found += [Origin(row_id=row.pk, **theirs) for row in unnoted if kind.worth_keeping(row)]
    return found


def step_down(member: Membership, role: Role | None) -> None:
    """Stops what a member made that `role` couldn't (None: all of it). Call it under the club's lock."""
    _stop(member.club, lost_with(member, role))


def made_on(user: User, devices: Sequence[str]) -> QuerySet[Origin]:
    """What stops if these devices, each given as a credential, are cut off."""
    own = [key for key, kind in KINDS.items() if not kind.shown_again]
    return Origin.objects.filter(user=user, made_with__in=devices, kind__in=own, paused_at=None)


def cut_off(user: User, devices: Sequence[str]) -> None:
    """Stops what these devices made, since they may be in the wrong hands. It takes each club's lock."""
    _stop_in_each_club(made_on(user, devices))
    pass_on(user, devices, "")


def pass_on(user: User, devices: Sequence[str], heir: str) -> None:
    """Leaves what these devices made to another or, with "", to their account."""
    Origin.objects.filter(user=user, made_with__in=devices).update(made_with=heir)


def end_lapsed() -> None:
    """Stops whatever has passed its expiry. `standing` already refuses it, but a webhook asks nobody."""
    _stop_in_each_club(Origin.objects.filter(expires_at__lte=sure_now(), paused_at=None))


def _stop_in_each_club(origins: QuerySet[Origin]) -> None:
    for club in Club.with_hidden.filter(pk__in=origins.values("club")).order_by("pk"):
        with club_write(club.pk):
            _stop(club, origins.filter(club=club))
