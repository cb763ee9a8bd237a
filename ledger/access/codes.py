"""Signing in by a code: a short-lived one from a device that is signed in, or the account's recovery code.

Both are digits, which every phone's keypad has and no input method changes.
"""

import secrets
import textwrap
import unicodedata
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access.askers import address_of
from ledger.access.devices import add_device_once, is_signed_in
from ledger.access.limits import WRONG_CODES
from ledger.access.models import Device
from ledger.access.passwords import NotRecognised
from ledger.clock import has_lapsed
from ledger.clubs.models import User
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Missing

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


def make_recovery_code(device: Device) -> str:
    """Makes the account's recovery code, and ends the earlier one.

    People keep it as a screenshot, so it is good until it is replaced, the password is changed, or another device signs
    this one out.
    """
    code, digest = _new_code(RECOVERY_DIGITS)
    with transaction.atomic():
        if not Device.objects.filter(pk=device.pk).update(recovery_digest=digest):
            raise Missing("device_not_found", _("You have no device %(id)s.") % {"id": device.pk})
        User.objects.filter(pk=device.user_id).update(recovery_digest=digest)
    return code


def digits_in(typed: str) -> str:
    """The ASCII digits of a typed code, without the spaces, hyphens and full-width forms that pasting brings."""
    return "".join(str(unicodedata.decimal(char)) for char in typed if char.isdecimal())


def sign_in_by_code(request: HttpRequest, typed: str, asked: str) -> tuple[Device, Secret]:
    """Signs the sender in by either kind of code. `asked` is as for `add_device_once`.

    Refuses with 401, or 429 after too many wrong ones.
    """
    WRONG_CODES.check(address_of(request))
    digits = digits_in(typed)
    if len(digits) not in (DEVICE_DIGITS, RECOVERY_DIGITS):
        detail = _("A code from another device has 12 digits, and a recovery code 24. This has %(count)s.")
        raise NotRecognised("wrong_code", detail % {"count": len(digits)}, at=["code"])
    digest = digest_of(digits)
    try:
        device, secret = add_device_once(request, asked, lambda: _account_behind(digest))
    except NotRecognised:
        WRONG_CODES.count(address_of(request))
        raise
    if digest == device.user.recovery_digest and not device.user.devices.filter(recovery_digest=digest).exists():
        # Its maker has signed itself out, as a lost phone's finder might do. So it ends with this device instead.
        Device.objects.filter(pk=device.pk).update(recovery_digest=digest)
    return device, secret


def _account_behind(digest: str) -> User:
    """The account that a code opens. A code from another device is spent."""
    if user := User.objects.filter(recovery_digest=digest, is_active=True).first():
        return user
    showing = Device.objects.filter(~has_lapsed("code_expires_at", DEVICE_CODE_LIFETIME), code_digest=digest)
    device = showing.select_related("user").first()
    if device and is_signed_in(device) and showing.update(code_digest=""):
        return device.user
    raise NotRecognised("wrong_code", _("This code is wrong, used or out of date."), at=["code"])
