"""What the three one-time links do."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from ledger.clubs.founding import change_club, found_club
from ledger.clubs.links import Purpose, redeeming
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Invalid


def _require(link: OneTimeLink, purpose: OneTimeLink.Purpose) -> None:
    if link.purpose != purpose:
        raise Invalid("wrong_link", _("This link is for something else."))


def _new_user(username: str, password_hash: str) -> User:
    taken = Conflict("username_taken", _("Someone already has this user name."), at=["username"])
    if User.objects.filter(username__iexact=username).exists():
        raise taken
    try:
        with transaction.atomic():
            return User.objects.create(username=username, password=password_hash)
    except IntegrityError as error:
        raise taken from error


def set_up(secret: str, username: str, password_hash: str, slug: str, club_name: str, time_zone: str) -> User:
    """The first owner gets a club of their own, and any club that has no owner, such as the demo's."""
    with redeeming(secret) as link:
        _require(link, Purpose.SETUP)
        user = _new_user(username, password_hash)
        change_club(found_club(slug, club_name, user), time_zone=time_zone)
        for club in Club.objects.exclude(memberships__role=Role.OWNER).order_by("id"):
            Membership.objects.create(club=club, user=user, role=Role.OWNER)
        return user


def join(secret: str, user: User) -> Membership:
    """Someone who is already a member keeps the higher of the two roles."""
    with redeeming(secret) as link:
        return _admit(link, user)


def join_as_new_user(secret: str, username: str, password_hash: str) -> Membership:
    with redeeming(secret) as link:
        return _admit(link, _new_user(username, password_hash))


def _admit(link: OneTimeLink, user: User) -> Membership:
    _require(link, Purpose.INVITATION)
    assert link.club_id is not None
    with club_write(link.club_id):
        member, _new = Membership.objects.get_or_create(club_id=link.club_id, user=user, defaults={"role": link.role})
        if not Role(member.role).covers(link.role):
            member.role = link.role
            member.save(update_fields=["role"])
        return member


def reset_password(secret: str, password_hash: str) -> User:
    """Every sign-in made with the old password ends, because Django ties each to the password's hash."""
    with redeeming(secret) as link:
        _require(link, Purpose.PASSWORD)
        assert link.user is not None
        link.user.password = password_hash
        link.user.save(update_fields=["password"])
        return link.user
