"""Accounts that need only a name, and the groups that they start."""

import secrets

from django.conf import settings
from django.db import transaction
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


def may_start_group(user: User) -> bool:
    """Whether the user may start a group: anyone on an open server, and otherwise only a club's owner."""
    return bool(settings.SIGNUP_OPEN) or user.memberships.filter(role=Role.OWNER).exists()


def start_group(user: User, name: str, address: str, time_zone: str | None = None, key: str | None = None) -> Club:
    """Founds a club for the user, limited unless they own one that isn't. The same `key` gives the same club.

    Refuses on a closed server unless they own a club, past the limits, and while a group that they started is
    suspended.
    """
    if not may_start_group(user):
        raise _closed()
    name = clean_text(name, "name")
    if time_zone is not None:
        require_time_zone(time_zone)
    # Made from the key, so that a retry finds its club with nothing stored.
    slug = "g" + salted_hmac("niutally.group", f"{user.pk} {key or secrets.token_hex()}").hexdigest()[:11]
    with transaction.atomic():
        # One at a time for each user, or two requests could both pass the limit.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if earlier := user.founded.filter(slug=slug).first():
            if earlier.name != name:
                raise Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))
            return earlier
        if user.founded.filter(suspended=True).exists():
            raise Forbidden("club_suspended", _("A group of yours is suspended, so you can't start another."))
        limited = not Membership.objects.filter(user=user, role=Role.OWNER, club__limited=False).exists()
        if limited:
            _check_stranger(user, address)
        club = found_club(slug, name, user)
        club.founder, club.limited, club.scorers_amend = user, limited, True
        club.time_zone = time_zone or club.time_zone
        club.save()
        return club


def _check_stranger(user: User, address: str) -> None:
    if user.founded.count() >= limits.MOST_GROUPS:
        detail = _("One account can start %(most)s groups.") % {"most": limits.MOST_GROUPS}
        raise Conflict("too_many_groups", detail, limit=limits.MOST_GROUPS)
    limits.NEW_GROUPS.spend(address)
