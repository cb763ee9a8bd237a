"""Changing who belongs to a club. Nobody can touch a role above their own."""

from django.utils.translation import gettext as _

from ledger.clubs import credentials
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import FormerMember, Membership, User
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Missing


def get_member(caller: Caller, member_id: int) -> Membership:
    """One of the caller's club's members. Refuses any other id."""
    if member := Membership.objects.select_related("user").filter(club=caller.club, pk=member_id).first():
        return member
    raise Missing("member_not_found", _("This club has no member %(id)s.") % {"id": member_id})


def admit(club_id: int, user: User, role: str) -> Membership:
    """Makes the user a member, under the club's lock. Someone who already is one keeps the higher of the two roles."""
    with club_write(club_id):
        member, _new = Membership.objects.get_or_create(club_id=club_id, user=user, defaults={"role": role})
        if not Role(member.role).covers(role):
            member.role = role
            member.save(update_fields=["role"])
        return member


def change_role(caller: Caller, member_id: int, role: str) -> Membership:
    """Sets a member's role under the club's lock, and stops what they made that is above it.

    Refuses a role, old or new, above the caller's, and demoting the last owner.
    """
    caller.require(role)
    with club_write(caller.club.pk):
        member = get_member(caller, member_id)
        _require_may_step_down(caller, member, Role(role))
        credentials.step_down(member, Role(role))
        member.role = role
        member.save(update_fields=["role"])
        return member


def remove_member(caller: Caller, member_id: int) -> Membership:
    """Removes a member under the club's lock, and stops all that they made.

    Refuses a member who outranks the caller, and the last owner.
    """
    with club_write(caller.club.pk):
        member = get_member(caller, member_id)
        _require_may_step_down(caller, member, None)
        end_membership(member)
        return member


def end_membership(member: Membership) -> None:
    """Removes a member, be it the last owner, and stops all that they made. Call it under the club's lock."""
    credentials.step_down(member, None)
    Membership.objects.filter(pk=member.pk).delete()
    FormerMember.objects.get_or_create(club=member.club, user=member.user, defaults={"joined_at": member.created_at})


def leave_club(caller: Caller) -> Membership:
    """Removes the caller's own membership, as `remove_member` does. Refuses the last owner."""
    with club_write(caller.club.pk):
        own = Membership.objects.filter(club=caller.club, user=caller.user_id).values_list("pk", flat=True)
        return remove_member(caller, own.first() or 0)


def is_last_owner(member: Membership) -> bool:
    """Whether the club would have no owner without this member."""
    other_owners = Membership.objects.filter(club=member.club_id, role=Role.OWNER).exclude(user=member.user_id)
    return member.role == Role.OWNER and not other_owners.exists()


def _require_may_step_down(caller: Caller, member: Membership, role: Role | None) -> None:
    """Checks that a member may drop to `role` (None: leave)."""
    caller.require(member.role)
    if role != Role.OWNER and is_last_owner(member):
        raise Conflict("last_owner", _("A club needs an owner. Make someone else an owner first."))
