"""Checking and setting passwords, without letting guesses lock an owner out or hashing hold up the tables."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth import authenticate
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ledger.access.askers import address_of
from ledger.access.browsers import has_signed_in_as
from ledger.access.devices import cut_off
from ledger.access.limits import GUESSES_ANYWHERE, GUESSES_HERE, WRONG_PASSWORDS
from ledger.access.models import Device
from ledger.clubs.accounts import choose_username, user_named
from ledger.clubs.links import Purpose, redeeming
from ledger.clubs.models import User, username_key
from ledger.clubs.secrets import digest_of
from ledger.refusals import Busy, Coded, Forbidden, Invalid, codes

# JSON can hold a lone surrogate, which can't be encoded for hashing.
HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
LONGEST_USERNAME = 150

_places = max(1, settings.WEB_THREADS * 3 // 8)
_hashing_or_waiting = threading.BoundedSemaphore(_places)
_hashing = threading.BoundedSemaphore(max(1, min(_places, (os.cpu_count() or 1) // 2)))


class NotRecognised(Coded[codes.NotRecognisedCode]):
    status = 401


@contextmanager
def hashing_slot() -> Iterator[None]:
    """Waits for a free slot to hash a password, or refuses with 503 if too many are waiting.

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
    meant = user_named(username)
    # With the password's hash in it, a new password starts the count again.
    name = f"{username_key(username)} {meant and meant.password}"
    place = f"browser of {meant.pk}" if meant and has_signed_in_as(request, meant) else address_of(request)
    here = f"{name} {place}"
    GUESSES_HERE.check(here)
    if place == address_of(request) and GUESSES_HERE.used(here)[0]:
        GUESSES_ANYWHERE.check(name)
    WRONG_PASSWORDS.check(place)
    with hashing_slot():
        user = authenticate(request, username=meant.username if meant else username, password=password)
    if isinstance(user, User):
        GUESSES_HERE.forget(here)
        return user
    for limit, who in ((WRONG_PASSWORDS, place), (GUESSES_HERE, here), (GUESSES_ANYWHERE, name)):
        limit.count(who)
    GUESSES_HERE.check(here)
    raise _wrong()


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    """Refuses with 403 unless this is the signed-in user's password, or they have none. Guesses count as sign-ins."""
    if not (user.password and user.has_usable_password()):
        return
    if not password:
        raise Forbidden("password_needed", _("Type your password first."), at=["password"])
    try:
        check_password(request, user.username, password)
    except NotRecognised:
        raise Forbidden("wrong_password", _("The password is wrong."), at=["password"]) from None


def _wrong() -> NotRecognised:
    return NotRecognised("wrong_password", _("The user name or the password is wrong."))


def set_password(device: Device, password_hash: str, username: str | None = None) -> User:
    """Sets the password of the device's account, and `username` if it has none. Refuses a name that is taken.

    Replacing a password cuts the other devices off and ends the recovery code. A first one doesn't.
    """
    user = device.user
    with transaction.atomic():
        staying = user.devices.filter(password_digest=digest_of(user.password))
        if user.has_usable_password():
            cut_off(user, list(user.devices.exclude(pk=device.pk)))
            user.recovery_digest = ""
        if username:
            choose_username(user, username)
        staying.update(password_digest=digest_of(password_hash))
        user.password = password_hash
        user.save(update_fields=["password", "recovery_digest"])
    return user


def reset_password(secret: str, password_hash: str, username: str | None = None) -> User:
    """Spends a password link to set the password, and `username` if there is none. Refuses a dead link.

    It cuts every device off, and ends the recovery code.
    """
    with redeeming(secret) as link:
        if link.purpose != Purpose.PASSWORD or link.user is None:
            raise Invalid("wrong_link", _("This link is for something else."))
        user = link.used_by = link.user
        cut_off(user, list(user.devices.all()))
        if username:
            choose_username(user, username)
        user.password, user.recovery_digest = password_hash, ""
        user.save(update_fields=["password", "recovery_digest"])
        return user
