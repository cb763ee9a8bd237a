"""Founding a club and changing its settings."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Membership, User
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Invalid, refusing_at

SLUG = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}")


def found_club(slug: str, name: str, owner: User | None) -> Club:
    """A new club with this owner, or with none. Refuses a slug that is malformed or taken."""
    if not SLUG.fullmatch(slug):
        detail = _("A club's short name is up to 50 letters (a-z), digits, hyphens or underscores.")
        raise Invalid("bad_slug", detail, at=["slug"])
    try:
        with transaction.atomic():
            club = Club.objects.create(slug=slug, name=clean_text(name, "name"))
            if owner:
                Membership.objects.create(club=club, user=owner, role=Role.OWNER)
    except IntegrityError as error:
        detail = _("There is already a club with the short name “%(slug)s”.") % {"slug": slug}
        if Club.with_hidden.filter(slug=slug, hidden_because=Club.Hidden.DELETED).exists():
            detail = _("A deleted group keeps the short name “%(slug)s” until it is purged.") % {"slug": slug}
        raise Conflict("slug_taken", detail, at=["slug"]) from error
    return club


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime"})


def time_zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(time_zones())]


def set_standing(club: Club, **standing: bool) -> None:
    """Sets `suspended` or `limited`, for the operator. It takes the club's lock, so no write is cut short."""
    with club_write(club.pk):
        Club.objects.filter(pk=club.pk).update(**standing)


def require_time_zone(name: str) -> None:
    """Refuses a name that isn't a known time zone."""
    if name not in time_zones():
        raise Invalid("unknown_time_zone", _("Give a time zone such as Asia/Shanghai."), at=["time_zone"])


def change_club(
    club: Club,
    *,
    name: str | None = None,
    time_zone: str | None = None,
    day_turns_at: int | None = None,
    red_wins: bool | None = None,
    default_rules: Mapping[str, Any] | None = None,
    scorers_amend: bool | None = None,
) -> Club:
    """Changes the settings given, under the club's lock. Refuses an unknown zone, hour or house rule.

    Rounds keep the day and the rules they were recorded with. `default_rules` is by game, over what is set.
    """
    if time_zone is not None:
        require_time_zone(time_zone)
    if day_turns_at is not None and day_turns_at not in range(24):
        raise Invalid("out_of_range", _("The day turns at an hour from 0 to 23."), at=["day_turns_at"])
    changes = {
        "name": None if name is None else clean_text(name, "name"),
        "time_zone": time_zone,
        "day_turns_at": day_turns_at,
        "red_wins": red_wins,
        "scorers_amend": scorers_amend,
    }
    with club_write(club.pk):
        club = Club.with_hidden.get(pk=club.pk)
        for field, value in changes.items():
            if value is not None:
                setattr(club, field, value)
        for key, given in (default_rules or {}).items():
            with refusing_at("default_rules", key):
                club.default_rules[key] = game_named(key).read_rules(given, club.default_rules.get(key))
        club.save(update_fields=[*changes, "default_rules"])
        return club
