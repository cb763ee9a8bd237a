"""Signing in by a code: a short-lived one from a device that is signed in, or the account's recovery code.

Both are digits, which every phone's keypad has and no input method changes.
"""

import secrets
import textwrap
import unicodedata
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access.devices import is_signed_in
from ledger.access.limits import WRONG_CODES
from ledger.access.models import Device
from ledger.access.passwords import NotRecognised
from ledger.clubs.models import User
from ledger.clubs.secrets import digest_of

DEVICE_DIGITS, RECOVERY_DIGITS = 12, 24
DEVICE_CODE_LIFETIME = timedelta(minutes=10)


def _new_code(digits: int) -> tuple[str, str]:
    """A random code in groups of four digits, and its digest."""
    code = str(secrets.randbelow(10**digits)).zfill(digits)
    return " ".join(textwrap.wrap(code, 4)), digest_of(code)


def make_device_code(device: Device) -> str:
    """Makes a code that signs another device in, and ends this device's earlier one.

    It is good once, for ten minutes, and while this device is signed in.
    """
    code, device.code_digest = _new_code(DEVICE_DIGITS)
    device.code_expires_at = timezone.now() + DEVICE_CODE_LIFETIME
    Device.objects.filter(pk=device.pk).update(code_digest=device.code_digest, code_expires_at=device.code_expires_at)
    return code


def make_recovery_code(user: User) -> str:
    """Makes the account's recovery code, and ends the earlier one.

    Good until it is replaced or the password is changed, since people keep it as a screenshot.
    """
    code, user.recovery_digest = _new_code(RECOVERY_DIGITS)
    user.save(update_fields=["recovery_digest"])
    return code


def digits_in(typed: str) -> str:
    """The ASCII digits of a typed code, without the spaces, hyphens and full-width forms that pasting brings."""
    return "".join(str(unicodedata.decimal(char)) for char in typed if char.isdecimal())


def redeem_code(typed: str, address: str) -> User:
    """The account that either kind of code opens. Refuses with 401, or 429 after too many wrong ones."""
    WRONG_CODES.check(address)
    digits = digits_in(typed)
    if len(digits) not in (DEVICE_DIGITS, RECOVERY_DIGITS):
        detail = _("A code from another device has 12 digits, and a recovery code 24. This has %(count)s.")
        raise NotRecognised("wrong_code", detail % {"count": len(digits)}, at=["code"])
    digest = digest_of(digits)
    if user := User.objects.filter(recovery_digest=digest, is_active=True).first() or _spend_device_code(digest):
        return user
    WRONG_CODES.count(address)
    raise NotRecognised("wrong_code", _("This code is wrong, used or out of date."), at=["code"])


def _spend_device_code(digest: str) -> User | None:
    showing = Device.objects.filter(code_digest=digest, code_expires_at__gt=timezone.now())
    device = showing.select_related("user").first()
    return device.user if device and is_signed_in(device) and showing.update(code_digest="") else None
