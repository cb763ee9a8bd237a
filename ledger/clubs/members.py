"""Changing who belongs to a club. Nobody can touch a role above their own."""

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import ApiToken, Membership, OneTimeLink
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Missing


def get_member(caller: Caller, member_id: int) -> Membership:
    if member := Membership.objects.select_related("user").filter(club=caller.club, pk=member_id).first():
        return member
    raise Missing("member_not_found", _("This club has no member %(id)s.") % {"id": member_id})


def change_role(caller: Caller, member_id: int, role: str) -> Membership:
    caller.require(role)
    with club_write(caller.club.pk):
        member = get_member(caller, member_id)
        _step_down(caller, member, Role(role))
        member.role = role
        member.save(update_fields=["role"])
        return member


def remove_member(caller: Caller, member_id: int) -> Membership:
    with club_write(caller.club.pk):
        member = get_member(caller, member_id)
        _step_down(caller, member, None)
        Membership.objects.filter(pk=member.pk).delete()
        return member


def _step_down(caller: Caller, member: Membership, role: Role | None) -> None:
    """Also ends the tokens and links through which the member would keep what they lose."""
    caller.require(member.role)
    other_owners = Membership.objects.filter(club=caller.club, role=Role.OWNER).exclude(pk=member.pk)
    if member.role == Role.OWNER and role != Role.OWNER and not other_owners.exists():
        raise Conflict("last_owner", _("A club needs an owner. Make someone else an owner first."))
    now = timezone.now()
    lost = [each for each in Role if role is None or not role.covers(each)]
    ApiToken.objects.filter(club=caller.club, user=member.user, role__in=lost, revoked_at=None).update(revoked_at=now)
    links = OneTimeLink.objects.filter(club=caller.club, made_by=member.user, spent_at=None)
    (links if Role.ADMIN in lost else links.filter(role__in=lost)).update(spent_at=now)
