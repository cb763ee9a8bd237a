"""Accounts and their names, and what the one-time links do to them."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from ledger.clubs.founding import change_club, found_club
from ledger.clubs.links import Purpose, member_to_hand_over, redeeming
from ledger.clubs.locking import club_write
from ledger.clubs.members import admit, hand_over
from ledger.clubs.models import NAME_LENGTH, UNCHOSEN, Club, Membership, OneTimeLink, User, username_key
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Invalid


def _require(link: OneTimeLink, purpose: OneTimeLink.Purpose) -> None:
    if link.purpose != purpose:
        raise _wrong_link()


def _wrong_link() -> Invalid:
    return Invalid("wrong_link", _("This link is for something else."))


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
    user.name = clean_text(name, "name")
    user.save(update_fields=["name"])
    return user


def set_up(secret: str, username: str, password_hash: str, slug: str, club_name: str, time_zone: str) -> User:
    """Spends the set-up link to make the first owner and their club. Refuses a dead link, or a name that is taken.

    They also become the owner of any club that has none, such as the demo's.
    """
    with redeeming(secret) as link:
        _require(link, Purpose.SETUP)
        user = _new_user(username, password_hash)
        change_club(found_club(slug, club_name, user), time_zone=time_zone, scorers_amend=True)
        for club in Club.objects.exclude(memberships__role=Role.OWNER).order_by("id"):
            Membership.objects.create(club=club, user=user, role=Role.OWNER)
        return user


def join(secret: str, user: User) -> Membership:
    """Spends an invitation or a way back in to make this account a member, under the club's lock.

    It never lowers a role. Refuses what `live_link` does.
    """
    with redeeming(secret) as link:
        return _admit(link, user)


def join_as_new_user(secret: str, username: str, password_hash: str) -> Membership:
    """As `join`, with a new account. Refuses a user name that is taken, and then leaves the link good."""
    with redeeming(secret) as link:
        return _admit(link, _new_user(username, password_hash))


def come_back(secret: str) -> Membership:
    """As `join` by a way back in, with a new account that has the old one's name. Refuses any other link."""
    with redeeming(secret) as link:
        if link.member is None:
            raise _wrong_link()
        return _admit(link, add_named_user(link.member.user.shown_name[:NAME_LENGTH]))


def _admit(link: OneTimeLink, user: User) -> Membership:
    _require(link, Purpose.INVITATION)
    assert link.club_id is not None
    if link.member_id is None:
        return admit(link.club_id, user, link.role)
    if user.pk == link.made_by_id:
        raise Invalid("own_link", _("You made this link. Send it to the member who has lost their phone."))
    with club_write(link.club_id):
        return hand_over(member_to_hand_over(link), user)


def reset_password(secret: str, password_hash: str, username: str | None = None) -> User:
    """Spends a password link to set the password, and `username` if there is none. Refuses a dead link.

    It ends the recovery code, and every sign-in, since each is tied to the password's hash.
    """
    with redeeming(secret) as link:
        _require(link, Purpose.PASSWORD)
        assert link.user is not None
        if username:
            choose_username(link.user, username)
        link.user.password, link.user.recovery_digest = password_hash, ""
        link.user.save(update_fields=["password", "recovery_digest"])
        return link.user
