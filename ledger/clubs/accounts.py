"""Accounts and their names, and what the one-time links do to them."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.founding import change_club, found_club
from ledger.clubs.links import Purpose, redeeming
from ledger.clubs.members import admit
from ledger.clubs.models import UNCHOSEN, Club, Membership, OneTimeLink, User, username_key
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Invalid


def _require(link: OneTimeLink, purpose: OneTimeLink.Purpose) -> None:
    if link.purpose != purpose or link.member_id:
        raise Invalid("wrong_link", _("This link is for something else."))


def user_named(typed: str) -> User | None:
    """The account with this user name. Case is ignored, unless that would fit several."""
    username = User.normalize_username(typed)
    if not username.isprintable():
        return None
    fitting = list(User.objects.filter(Q(username=username) | Q(username_key=username_key(username))))
    exact = [user for user in fitting if user.username == username]
    return exact[0] if exact else fitting[0] if len(fitting) == 1 else None


def choose_username(user: User, username: str) -> None:
    """Saves the account's user name. Refuses one that another account has, whatever its case."""
    taken = Conflict("username_taken", _("Someone already has this user name."), at=["username"])
    if User.objects.filter(username_key=username_key(username)).exclude(pk=user.pk).exists():
        raise taken
    user.username = username
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise taken from error


def _new_user(username: str, password_hash: str) -> User:
    user = User(password=password_hash)
    choose_username(user, username)
    return user


def add_named_user(name: str) -> User:
    """Makes an account with neither a user name nor a password. Its name need not be unique."""
    return User.objects.create(name=name, username=UNCHOSEN + secrets.token_hex(6), password=make_password(None))


def rename_user(user: User, name: str) -> User:
    """Changes the name that the account's clubs see. Refuses one that is blank or too long."""
    if (name := clean_text(name, "name")) != user.name:
        user.name, user.named_at = name, timezone.now()
        user.save(update_fields=["name", "named_at"])
    return user


def set_up(secret: str, username: str, password_hash: str, slug: str, club_name: str, time_zone: str) -> User:
    """Spends the set-up link to make the first owner and their club. Refuses a dead link, or a name that is taken.

    They also become the owner of any club that has none, such as the demo's.
    """
    with redeeming(secret) as link:
        _require(link, Purpose.SETUP)
        user = link.used_by = _new_user(username, password_hash)
        change_club(found_club(slug, club_name, user), time_zone=time_zone, scorers_amend=True)
        for club in Club.objects.exclude(memberships__role=Role.OWNER).order_by("id"):
            Membership.objects.create(club=club, user=user, role=Role.OWNER)
        return user


def join(secret: str, user: User) -> Membership:
    """Spends an invitation to make this account a member, under the club's lock.

    It never lowers a role. Refuses what `live_link` does.
    """
    with redeeming(secret) as link:
        return _admit(link, user)


def join_as_new_user(secret: str, username: str, password_hash: str) -> Membership:
    """As `join`, with a new account. Refuses a user name that is taken, and then leaves the link good."""
    with redeeming(secret) as link:
        return _admit(link, _new_user(username, password_hash))


def _admit(link: OneTimeLink, user: User) -> Membership:
    _require(link, Purpose.INVITATION)
    assert link.club_id is not None
    link.used_by = user
    return admit(link.club_id, user, link.role)
