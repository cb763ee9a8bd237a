"""One-time links: the first set-up, invitations, ways back in and password resets. None needs email."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller, refuse_if_suspended
from ledger.clubs.locking import club_write
from ledger.clubs.members import get_member
from ledger.clubs.models import Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Forbidden, Missing

Purpose = OneTimeLink.Purpose
LIFETIMES = {
    Purpose.SETUP: timedelta(days=1),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.PASSWORD: timedelta(days=1),
}
WAY_BACK_LIFETIME = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class NewLink:
    row: OneTimeLink
    secret: Secret

    @property
    def path(self) -> str:
        return f"/link/{self.secret}/"


def _make(purpose: OneTimeLink.Purpose, **fields: Any) -> NewLink:
    secret = Secret("")
    expires_at = timezone.now() + (WAY_BACK_LIFETIME if "member" in fields else LIFETIMES[purpose])
    row = OneTimeLink.objects.create(purpose=purpose, digest=digest_of(secret), expires_at=expires_at, **fields)
    return NewLink(row, secret)


def _has_owner() -> bool:
    """Whether any of the operator's clubs has an owner. Groups that people started themselves don't count."""
    return Membership.objects.filter(role=Role.OWNER, club__founder=None).exists()


def setup_link_if_unowned() -> NewLink | None:
    """A new set-up link, which ends any earlier one. None once one of the operator's clubs has an owner."""
    if _has_owner():
        return None
    OneTimeLink.objects.filter(purpose=Purpose.SETUP, spent_at=None).update(spent_at=timezone.now())
    return _make(Purpose.SETUP)


def invite(caller: Caller, role: str) -> NewLink:
    """An invitation for one person. Takes the club's lock, and refuses a role above the caller's."""
    caller.require(role)
    with club_write(caller.club.pk):
        return _make(Purpose.INVITATION, club=caller.club, role=role, made_by_id=caller.user_id)


def way_back_link(caller: Caller, member_id: int) -> NewLink:
    """Makes a link that moves a membership to whoever opens it, for a member who has lost their phone.

    Takes the club's lock, and refuses anyone but an admin, or a member who outranks them. It signs nobody in to the old
    account, so it can't lead into the member's other clubs, now or later.
    """
    caller.require(Role.ADMIN)
    with club_write(caller.club.pk):
        member = get_member(caller, member_id)
        caller.require(member.role)
        OneTimeLink.objects.filter(member=member, spent_at=None).update(spent_at=timezone.now())
        whose = {"member": member, "user": member.user, "role": member.role}
        return _make(Purpose.INVITATION, club=caller.club, made_by_id=caller.user_id, **whose)


def operator_password_link(user: User) -> NewLink:
    """Makes a password link for any account. It is for a command on the server, so it checks nothing."""
    return _make(Purpose.PASSWORD, user=user)


def member_password_link(caller: Caller, member_id: int) -> NewLink:
    """Makes a member's password link, under the club's lock.

    Refuses a member who outranks the caller, or who is in another club too.
    """
    member = get_member(caller, member_id)
    caller.require(member.role)
    if not answers_for(caller.club.pk, caller.role, member.user):
        detail = _("This member belongs to another club too, so only the operator can reset their password.")
        raise Forbidden("member_of_other_club", detail)
    with club_write(caller.club.pk):
        return _make(Purpose.PASSWORD, club=caller.club, role=caller.role, user=member.user, made_by_id=caller.user_id)


def answers_for(club_id: int, role: Role, user: User) -> bool:
    """Whether this role may reset the user's password: they are in no other club, and don't outrank it.

    Whoever holds a reset link can become the user, so it must lead nowhere that its maker can't already go.
    """
    return all(each.club_id == club_id and role.covers(each.role) for each in user.memberships.all())


def cancel_link(caller: Caller, link_id: int) -> OneTimeLink:
    """Ends a one-time link under the club's lock. Refuses an unknown id, and a link for a role above the caller's."""
    link = OneTimeLink.objects.filter(club=caller.club, pk=link_id).first()
    if link is None:
        raise Missing("link_not_found", _("This club has no link %(id)s.") % {"id": link_id})
    caller.require(link.role)
    link.spent_at = link.spent_at or timezone.now()
    with club_write(caller.club.pk):
        link.save(update_fields=["spent_at"])
    return link


def live_link(secret: str) -> OneTimeLink:
    """The one-time link with this secret. Refuses one used, expired or no longer allowed, and a suspended club's."""
    link = OneTimeLink.objects.filter(digest=digest_of(secret), spent_at=None, expires_at__gt=timezone.now()).first()
    if link is None or _overtaken(link):
        raise _dead_link()
    if link.club:
        refuse_if_suspended(link.club)
    return link


def _overtaken(link: OneTimeLink) -> bool:
    if link.purpose == Purpose.SETUP:
        return _has_owner()
    if link.user is None or link.club_id is None:
        return False
    if link.purpose == Purpose.INVITATION:
        return link.member is None or not Role(link.role).covers(link.member.role)
    return not answers_for(link.club_id, Role(link.role), link.user)


def member_to_hand_over(link: OneTimeLink) -> Membership:
    """Reads a way back's member again, under the club's lock: they may just have been removed or promoted."""
    link.member = Membership.objects.filter(pk=link.member_id or 0).first()
    if link.member is None or _overtaken(link):
        raise _dead_link()
    return link.member


def _dead_link() -> Missing:
    return Missing("link_dead", _("This link has been used or has expired. Ask for a new one."))


@contextmanager
def redeeming(secret: str) -> Iterator[OneTimeLink]:
    """Spends the link if the block succeeds. Of two people who use it at once, one is refused."""
    with transaction.atomic():
        link = live_link(secret)
        unspent = OneTimeLink.objects.filter(spent_at=None)
        if not unspent.filter(pk=link.pk).update(spent_at=timezone.now()):
            raise _dead_link()
        if link.purpose == Purpose.PASSWORD:
            unspent.filter(purpose=Purpose.PASSWORD, user=link.user).update(spent_at=timezone.now())
        yield link
