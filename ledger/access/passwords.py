"""Checking and setting passwords, without letting guesses lock an owner out or hashing hold up the tables."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Network

from axes.models import AccessAttempt
from axes.utils import reset as clear_lockout
from django.conf import settings
from django.contrib.auth import authenticate
from django.db import transaction
from django.db.models import Sum
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access.browsers import has_signed_in_as
from ledger.access.limits import WRONG_PASSWORDS
from ledger.access.models import Device
from ledger.allowances import address_of
from ledger.clubs.accounts import choose_username, user_named
from ledger.clubs.models import User
from ledger.clubs.secrets import digest_of
from ledger.refusals import Busy, Refusal, TooMany

# JSON can hold a lone surrogate, which can't be encoded for hashing.
HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
LONGEST_USERNAME = 150
# With this many wrong guesses at one name from everywhere, each address gets a single try.
WIDESPREAD_GUESSING = 50
# No packet comes from this network (RFC 6666), so its addresses can stand for the browsers that each account has used.
KNOWN_BROWSERS = IPv6Network("100::/64")

_places = max(1, settings.WEB_THREADS * 3 // 8)
_hashing_or_waiting = threading.BoundedSemaphore(_places)
_hashing = threading.BoundedSemaphore(max(1, min(_places, (os.cpu_count() or 1) // 2)))


class NotRecognised(Refusal):
    status = 401


@contextmanager
def hashing_turn() -> Iterator[None]:
    """Waits for a turn to hash a password, or refuses with 503 if too many are waiting.

    Hashing is slow on purpose, so it gets only half of the cores and three threads in eight.
    """
    if not _hashing_or_waiting.acquire(blocking=False):
        raise Busy("busy", _("Many people are signing in just now. Try again in a moment."), retry_after=1)
    try:
        with _hashing:
            yield
    finally:
        _hashing_or_waiting.release()


def check_password(request: HttpRequest, typed_name: str, password: str) -> User:
    """The account with this user name and password. Refuses with 401, with 429 after too many guesses, or with 503."""
    username = User.normalize_username(typed_name[: LONGEST_USERNAME + 1].strip())
    if not 0 < len(username) <= LONGEST_USERNAME or not username.isprintable() or HALF_A_CHARACTER.search(password):
        raise _wrong()
    if meant := user_named(username):
        username = meant.username
    if meant and has_signed_in_as(request, meant):
        vars(request)["known_browser"] = str(KNOWN_BROWSERS[meant.pk])
    elif _has_had_its_one_try(username, guesser(request)):
        raise _locked_out()
    place = guesser(request)
    WRONG_PASSWORDS.check(place)
    with hashing_turn():
        user = authenticate(request, username=username, password=password)
    if isinstance(user, User):
        clear_lockout(ip=place, username=username)
        return user
    WRONG_PASSWORDS.count(place)
    raise _locked_out() if getattr(request, "axes_locked_out", False) else _wrong()


def _locked_out() -> TooMany:
    detail = _(
        "Too many wrong passwords for this user name. Try again in %(minutes)s minutes, "
        "or ask an admin of your club for a password link."
    )
    wait = settings.AXES_COOLOFF_TIME.seconds
    return TooMany("locked_out", detail % {"minutes": wait // 60}, retry_after=wait)


def _wrong() -> NotRecognised:
    return NotRecognised("wrong_password", _("The user name or the password is wrong."))


def guesser(request: HttpRequest) -> str:
    """The address against which django-axes counts a wrong password for a name."""
    address = address_of(request).removeprefix("address:").removesuffix("/64").replace("unknown", "::")
    return str(vars(request).get("known_browser", address))


def _has_had_its_one_try(username: str, place: str) -> bool:
    """Whether this address has already failed on a name that is being guessed at widely.

    Each address then gets one try, so an owner who makes no slip still gets in.
    """
    recent = AccessAttempt.objects.filter(
        username=username, attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME
    )
    wrong = recent.aggregate(wrong=Sum("failures_since_start"))["wrong"] or 0
    return wrong >= WIDESPREAD_GUESSING and recent.filter(ip_address=place).exists()


def set_password(device: Device, password_hash: str, username: str | None = None) -> User:
    """Sets the password of the device's account, and `username` if it has none. Refuses a name that is taken.

    Replacing a password ends the other devices and the recovery code, in case they are stolen. A first one doesn't.
    """
    user = device.user
    with transaction.atomic():
        staying = user.devices.filter(password_digest=digest_of(user.password))
        if user.has_usable_password():
            user.devices.exclude(pk=device.pk).delete()
            user.recovery_digest = ""
        if username:
            choose_username(user, username)
        staying.update(password_digest=digest_of(password_hash))
        user.password = password_hash
        user.save(update_fields=["password", "recovery_digest"])
    return user
