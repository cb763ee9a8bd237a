"""Signing up ahead of an event: places up to a limit, then a waiting list that moves up by itself."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_text, name_key
from ledger.clubs.players import players_named
from ledger.clubs.secrets import digest_of
from ledger.events.outbox import announce
from ledger.nights.attendance import MAX_PLAYERS, check_in, match_arrivals
from ledger.nights.expected import people_by_name
from ledger.nights.models import Night, SignUp
from ledger.nights.state import NightState, get_night
from ledger.refusals import Conflict, Missing

MAX_SIGN_UPS = 2 * MAX_PLAYERS


def is_open(night: Night) -> bool:
    """Whether sign-up is open, which it is until the first seating starts or the night ends."""
    return not night.ended_at and not night.seatings.exclude(started_at=None).exists()


def sign_up(caller: Caller, night_id: int, key: str, name: str, team: str = "") -> SignUp:
    """Adds a name to the list under the club's lock. Refuses a name twice, a full list, and a closed sign-up.

    `key` is a secret of the phone's own making: sent again it gives the same sign-up, and it can withdraw it.
    """
    name, team = clean_text(name, "name"), clean_text(team, "team", required=False)
    # Compared before the lock is taken, so that under it only the newest names are left to compare.
    seen_up_to = _refuse_twice(SignUp.objects.filter(night=night_id), key, name)
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        if earlier := night.signups.filter(key_digest=digest_of(key)).first():
            return earlier
        _require_open(night)
        _refuse_twice(night.signups.filter(pk__gt=seen_up_to), key, name)
        if night.signups.count() >= MAX_SIGN_UPS:
            raise Conflict("signup_full", _("The waiting list is full too."))
        announce(night.club_id, "night.signups_changed", night=night.pk)
        signup = SignUp(night=night, name=name, team=team, key_digest=digest_of(key))
        if len(named := players_named(night.club, name)) == 1 and named[0].pk in NightState(night).attendances:
            signup.player, signup.name = named[0], ""
        signup.save()
        return signup


def _refuse_twice(signups: QuerySet[SignUp], key: str, name: str) -> int:
    """Refuses a name that has signed up with another key. Returns the highest id among those compared."""
    others = list(signups.exclude(key_digest=digest_of(key)).values_list("pk", "name", "player__name"))
    if name_key(name) in {name_key(typed or known or "") for _pk, typed, known in others}:
        detail = _("“%(name)s” has already signed up. If that is someone else, add something to tell you apart.")
        raise Conflict("already_signed_up", detail % {"name": name}, at=["name"])
    return max((each[0] for each in others), default=0)


def _require_open(night: Night) -> None:
    if not is_open(night):
        raise Conflict("signup_over", _("Sign-up is over. Speak to the organiser."))


def withdraw(caller: Caller, night_id: int, key: str) -> None:
    """Deletes the sign-up made with this key, if any, under the club's lock.

    Refuses once sign-up has closed, and while its player is checked in.
    """
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        _require_open(night)
        own, state = night.signups.filter(key_digest=digest_of(key)), NightState(night)
        if any(each.player_id and state.merges.person(each.player_id) in state.present for each in own):
            raise Conflict("already_checked_in", _("You have been checked in. To leave, tell the organiser."))
        if own.delete()[0]:
            announce(night.club_id, "night.signups_changed", night=night.pk)


def remove_signups(caller: Caller, night_id: int, signup_ids: Collection[int]) -> None:
    """Takes these off the list, under the club's lock. Nobody is checked out by it."""
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        if night.signups.filter(pk__in=signup_ids).delete()[0]:
            announce(night.club_id, "night.signups_changed", night=night.pk)


def check_in_signups(caller: Caller, night_id: int, signup_ids: Collection[int]) -> None:
    """Checks these in with their teams, from the waiting list too, under the club's lock.

    A name that is new becomes a player. Refuses an id that is no longer on the list, and what `check_in` does.
    """
    with club_write(caller.club.pk):
        signups = get_night(caller, night_id).signups.in_bulk(signup_ids)
        if gone := [each for each in signup_ids if each not in signups]:
            raise Missing("signup_not_found", _("Sign-up %(id)s is no longer on the list.") % {"id": gone[0]})
        names, merges = people_by_name(caller.club.pk), Merges.of(caller.club.pk)
        references: dict[int | str, dict[str, int | str]] = {}
        for each in map(signups.__getitem__, signup_ids):
            fitting = [each.player_id] if each.player_id else [x.pk for x in names.get(name_key(each.name), ())]
            field, who = ("id", merges.person(fitting[0])) if len(fitting) == 1 else ("name", each.name)
            references[who] = {field: who}
        check_in(caller, night_id, match_arrivals(caller, list(references.values())))
