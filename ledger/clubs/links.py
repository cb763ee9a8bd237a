"""One-time links: the first set-up, invitations, ways back in and password resets. None needs email."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs import credentials
from ledger.clubs.callers import Caller, refuse_if_shut
from ledger.clubs.locking import club_write
from ledger.clubs.members import get_member
from ledger.clubs.models import Club, Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Forbidden, Missing

KIND = "onetimelink"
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


def make_link(caller: Caller, purpose: OneTimeLink.Purpose, secret: Secret | None = None, **fields: Any) -> NewLink:
    """Makes a link for the caller's club, which needs its maker to stay an admin. Call it under the club's lock."""
    secret = secret or Secret("")
    lifetime = WAY_BACK_LIFETIME if "member" in fields else LIFETIMES[purpose]
    expires_at = credentials.expiry_for(caller, timezone.now() + lifetime)
    assert expires_at is not None
    row = caller.club.links.create(
        purpose=purpose, digest=digest_of(secret), made_by_id=caller.user_id, expires_at=expires_at, **fields
    )
    credentials.note_made(caller, KIND, row.pk, Role.OWNER if row.role == Role.OWNER else Role.ADMIN, expires_at)
    return NewLink(row, secret)


def _operators_link(purpose: OneTimeLink.Purpose, user: User | None = None) -> NewLink:
    secret, expires_at = Secret(""), timezone.now() + LIFETIMES[purpose]
    row = OneTimeLink.objects.create(purpose=purpose, digest=digest_of(secret), expires_at=expires_at, user=user)
    return NewLink(row, secret)


def end_links(links: QuerySet[OneTimeLink]) -> None:
    now = timezone.now()
    links.filter(spent_at=None, expires_at__gt=now).update(spent_at=now)


credentials.KINDS[KIND] = credentials.CredentialKind(rows=lambda club: club.links.all(), stop=end_links)


def _has_owner() -> bool:
    """Whether any of the operator's clubs has an owner. Groups that people started themselves don't count."""
    return Membership.objects.filter(role=Role.OWNER, club__founder=None).exists()


def setup_link_if_unowned() -> NewLink | None:
    """A new set-up link, which ends any earlier one. None once one of the operator's clubs has an owner."""
    if _has_owner():
        return None
    end_links(OneTimeLink.objects.filter(purpose=Purpose.SETUP))
    return _operators_link(Purpose.SETUP)


def invite(caller: Caller, role: str) -> NewLink:
    """An invitation for one person. Takes the club's lock, and refuses a role above the caller's."""
    caller.require(role)
    with club_write(caller.club.pk):
        return make_link(caller, Purpose.INVITATION, role=role)


def operator_password_link(user: User) -> NewLink:
    """Makes a password link for any account. It is for a command on the server, so it checks nothing."""
    return _operators_link(Purpose.PASSWORD, user)


def member_password_link(caller: Caller, member_id: int) -> NewLink:
    """Makes a member's password link, under the club's lock.

    Refuses a member who outranks the caller, or who is in another club too. It also refuses the caller's own account,
    which a token or a lost phone could then take without knowing its password.
    """
    member = get_member(caller, member_id)
    caller.require(member.role)
    if member.user_id == caller.user_id:
        raise Forbidden("own_account", _("This can't reset its maker's password. Change yours on the account page."))
    if not answers_for(caller.club.pk, caller.role, member.user):
        detail = _("This member belongs to another club too, so only the operator can reset their password.")
        raise Forbidden("member_of_other_club", detail)
    with club_write(caller.club.pk):
        return make_link(caller, Purpose.PASSWORD, role=caller.role, user=member.user)


def answers_for(club_id: int, role: Role, user: User) -> bool:
    """Whether this role may reset the user's password: they are in this club alone, and don't outrank it.

    Whoever holds a reset link can become the user, so it must lead nowhere that its maker can't already go. A deleted
    club counts, since it can be brought back.
    """
    held = Membership.with_hidden.filter(user=user).exclude(club__hidden_because=Club.Hidden.PURGING)
    return [each.club_id == club_id and role.covers(each.role) for each in held] == [True]


def cancel_link(caller: Caller, link_id: int) -> OneTimeLink:
    """Ends a one-time link under the club's lock. Refuses an unknown id, and a link for a role above the caller's."""
    link = OneTimeLink.objects.filter(club=caller.club, pk=link_id).first()
    if link is None:
        raise Missing("link_not_found", _("This club has no link %(id)s.") % {"id": link_id})
    caller.require(link.role)
    link.spent_at = link.spent_at or timezone.now()
    with club_write(caller.club.pk):
        link.save(update_fields=["spent_at"])
        credentials.forget(caller.club, KIND, [link.pk])
    return link


def live_link(secret: str) -> OneTimeLink:
    """The one-time link with this secret. Refuses one used, expired or no longer allowed, and a suspended club's."""
    link = OneTimeLink.objects.filter(digest=digest_of(secret), spent_at=None, expires_at__gt=timezone.now()).first()
    if link is None or (link.club and link.club.hidden_at) or _overtaken(link):
        raise _dead_link()
    if link.club:
        refuse_if_shut(link.club)
    return link


def _overtaken(link: OneTimeLink) -> bool:
    if link.purpose == Purpose.SETUP:
        return _has_owner()
    if link.user is None or link.club_id is None:
        return False
    if link.purpose == Purpose.INVITATION:
        return link.member is None or not Role(link.role).covers(link.member.role)
    return not answers_for(link.club_id, Role(link.role), link.user)


def _dead_link() -> Missing:
    return Missing("link_dead", _("This link has been used or has expired. Ask for a new one."))


def used_link(secret: str) -> OneTimeLink | None:
    """The link with this secret, if someone has used it."""
    return OneTimeLink.objects.filter(digest=digest_of(secret)).exclude(used_by=None).first()


@contextmanager
def redeeming(secret: str) -> Iterator[OneTimeLink]:
    """Spends the link, under its club's lock, if the block succeeds. The block sets its `used_by`.

    Of two people who use it at once, one is refused.
    """
    club_id = live_link(secret).club_id
    with club_write(club_id) if club_id else transaction.atomic():
        link = live_link(secret)
        if not OneTimeLink.objects.filter(pk=link.pk, spent_at=None).update(spent_at=timezone.now()):
            raise _dead_link()
        if link.purpose == Purpose.PASSWORD:
            end_links(OneTimeLink.objects.filter(purpose=Purpose.PASSWORD, user=link.user))
        credentials.origins_of(KIND, link.pk).delete()
        yield link
        OneTimeLink.objects.filter(pk=link.pk).update(used_by=link.used_by)
