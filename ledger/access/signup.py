"""Accounts that need only a name, and the groups that they start."""

import secrets

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.access.joining import join_by_link, link_behind
from ledger.clubs.accounts import add_named_user
from ledger.clubs.founding import found_club, require_time_zone
from ledger.clubs.models import Club, Membership, User
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Forbidden, Invalid


def _closed() -> Forbidden:
    detail = _("This server isn't open to new groups. Ask someone in your group for its link.")
    return Forbidden("signup_closed", detail)


def sign_up(name: str, address: str, join: str | None = None) -> User:
    """Makes an account. With a join link's secret it also joins that club, under the club's lock.

    Refuses a dead link, a closed server where there is no link, and too many sign-ups from one address.
    """
    if join is not None:
        link_behind(join)
    elif not settings.SIGNUP_OPEN:
        raise _closed()
    name = clean_text(name, "name")
    (limits.SIGN_UPS if join is None else limits.JOINS).spend(address)
    with transaction.atomic():
        user = add_named_user(name)
        if join is not None:
            join_by_link(join, user)
        return user


def _owned_by(user: User) -> QuerySet[Membership]:
    """Where the user is an owner. A deleted club counts, or deleting one made by mistake would bar making another."""
    held = Membership.with_hidden.filter(user=user, role=Role.OWNER)
    return held.filter(club__hidden_because__in=["", Club.Hidden.DELETED])


def may_start_group(user: User) -> bool:
    """Whether the user may start a group: anyone on an open server, and otherwise only a club's owner."""
    return bool(settings.SIGNUP_OPEN) or _owned_by(user).exists()


def slug_for(user: User, key: str | None) -> str:
    """A new group's short name. It is made from the key, so that a retry finds its club with nothing stored."""
    return "g" + salted_hmac("niutally.group", f"{user.pk} {key or secrets.token_hex()}").hexdigest()[:11]


def start_group(user: User, name: str, address: str, time_zone: str | None = None, key: str | None = None) -> Club:
    """Founds a club for the user, limited unless they own one that isn't. The same `key` gives the same club.

    Refuses what `check_may_found` does.
    """
    if not may_start_group(user):
        raise _closed()
    name, slug = clean_text(name, "name"), slug_for(user, key)
    if time_zone is not None:
        require_time_zone(time_zone)
    with transaction.atomic():
        _take_turn(user)
        if earlier := user.founded.filter(slug=slug).first():
            if earlier.name != name:
                raise Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))
            return earlier
        limited = check_may_found(user, address)
        club = found_club(slug, name, user)
        club.founder, club.limited, club.scorers_amend = user, limited, True
        club.time_zone = time_zone or club.time_zone
        club.save()
        return club


def check_may_found(user: User, address: str | None) -> bool:
    """Says whether the user's next group is limited, and counts it against the address, if one is given.

    Refuses on a closed server unless they own a club, past the limits, and while a group that they started is
    suspended. The answer holds until the caller's transaction ends.
    """
    if not may_start_group(user):
        raise _closed()
    if Club.with_hidden.filter(founder=user, suspended=True).exists():
        raise Forbidden("club_suspended", _("A group of yours is suspended, so you can't start another."))
    require_room_for_a_group(user)
    if (limited := _is_stranger(user)) and address is not None:
        limits.NEW_GROUPS.spend(address)
    return limited


def require_room_for_a_group(user: User) -> None:
    """Refuses a stranger who has all the groups that they may: those that they started and are still in."""
    with transaction.atomic():
        _take_turn(user)
        staying = Q(pk__in=user.memberships.values("club")) | Q(hidden_because=Club.Hidden.ARRIVING)
        if _is_stranger(user) and Club.with_hidden.filter(staying, founder=user).count() >= limits.MOST_GROUPS:
            detail = _("One account can have %(most)s groups. Delete one, or hand it over and leave it.")
            raise Conflict("too_many_groups", detail % {"most": limits.MOST_GROUPS}, limit=limits.MOST_GROUPS)


def _is_stranger(user: User) -> bool:
    return not _owned_by(user).filter(club__limited=False).exists()


def _take_turn(user: User) -> None:
    """Waits for the user's other requests for a group, or two could both pass the limit."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
