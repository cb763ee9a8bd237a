"""An account's sign-ins. Each has a secret, which an app sends as a user token and a browser keeps in a cookie."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ledger.access.models import Device
from ledger.clock import sure_now
from ledger.clubs import credentials
from ledger.clubs.callers import CLUB_DEVICE, Caller, member_caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import User
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.db import rows
from ledger.db.waiting import if_convenient
from ledger.refusals import Missing, Refusal

PREFIX = "nu_"
# Browsers keep no cookie for longer.
IDLE_LIFETIME = timedelta(days=400)
LAST_USE_PRECISION = timedelta(minutes=10)
MOST_DEVICES = 50
REPEATABLE = timedelta(minutes=10)
# What to look for in a User-Agent, and what to call it. The first that is found counts.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "HarmonyOS": "HarmonyOS",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
BROWSERS = {
    "MicroMessenger": "微信",
    "QQ": "QQ",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


def device_name(request: HttpRequest) -> str:
    """The sender's system and browser, as far as they are known."""
    agent = request.headers.get("User-Agent", "")
    parts = (next((name for sign, name in names.items() if sign in agent), "") for names in (SYSTEMS, BROWSERS))
    return " · ".join(filter(None, parts))


def add_device(user: User, request: HttpRequest) -> tuple[Device, Secret]:
    """Signs the sender of the request in. Past `MOST_DEVICES`, the one that has been idle longest is signed out."""
    secret = Secret(PREFIX)
    return _add(user, secret, name=device_name(request)), secret


def _add(user: User, secret: Secret, **fields: Any) -> Device:
    device = user.devices.create(digest=digest_of(secret), password_digest=digest_of(user.password), **fields)
    # Counted apart, so that making tokens signs no phone out.
    for spare in user.devices.filter(club=device.club).order_by("-last_used_at")[MOST_DEVICES:]:
        sign_out(spare)
    return device


def add_device_once(request: HttpRequest, asked: str, let_in: Callable[[], User]) -> tuple[Device, Secret]:
    """Signs in the user whom `let_in` gives, in one transaction with whatever that spends or makes.

    `asked` holds what was asked and a secret of the sender's. The same again, as after a double tap or a lost answer,
    gets the same device. With "" nothing counts as a repeat.
    """
    if earlier := earlier_device(asked):
        return earlier
    try:
        with transaction.atomic():
            user, now = let_in(), timezone.now()
            if not asked:
                return add_device(user, request)
            digest, secret = _request_digest(asked), _secret_for(asked, now)
            Device.objects.filter(request_digest=digest, created_at__lte=now - REPEATABLE).update(request_digest=None)
            return _add(user, secret, name=device_name(request), request_digest=digest, created_at=now), secret
    except (Refusal, IntegrityError):
        # The first tap may have been a moment ahead.
        if earlier := earlier_device(asked):
            return earlier
        raise


def earlier_device(asked: str) -> tuple[Device, Secret] | None:
    """The device that `add_device_once` has just made for this, if it is still signed in."""
    recent = Device.objects.filter(request_digest=_request_digest(asked), created_at__gt=timezone.now() - REPEATABLE)
    device = recent.first() if asked else None
    return (device, _secret_for(asked, device.created_at)) if device and is_signed_in(device) else None


def _request_digest(asked: str) -> str:
    return salted_hmac("niutally.sign-in", digest_of(asked), algorithm="sha256").hexdigest()


def _secret_for(asked: str, moment: datetime) -> Secret:
    return Secret(PREFIX, f"{digest_of(asked)} {moment.timestamp()}")


def add_club_token(caller: Caller, user: User, name: str, role: str) -> tuple[Device, Secret]:
    """Makes a user token for the caller's club alone, under its lock. Refuses a role above the caller's."""
    caller.require(role)
    secret, name = Secret(PREFIX), clean_text(name, "name", required=False)
    with club_write(caller.club.pk):
        device = _add(user, secret, name=name, club=caller.club, role=role)
        credentials.note_made(caller, CLUB_DEVICE, device.pk, Role.VIEWER)
        return device, secret


def club_token_caller(device: Device) -> Caller | None:
    """The caller behind a user token for one club: its user, in its own role or theirs, whichever is lower."""
    assert device.club is not None
    if device.club.hidden_at:
        # It has no membership to find. Whoever asks refuses a hidden club's caller, as not found.
        return Caller(device.club, Role.VIEWER, f"user:{device.user_id}", credential=device.credential)
    caller = member_caller(device.user, device.club.slug, device.credential)
    return replace(caller, role=Role(device.role)) if caller and caller.role.covers(device.role) else caller


def is_signed_in(device: Device) -> bool:
    recent = timezone.now() - device.last_used_at < IDLE_LIFETIME
    return recent and device.user.is_active and device.password_digest == digest_of(device.user.password)


def device_behind(secret: str) -> Device | None:
    """The device with this secret, if it is still signed in."""
    for device in rows.find(Device, digest=digest_of(secret)):
        [device.user] = rows.find(User, id=device.user_id)
        return device if is_signed_in(device) else None
    return None


def note_use(device: Device) -> bool:
    """Updates the device's time of last use, if that is due, to keep it signed in. Returns whether it wrote."""
    now = timezone.now()
    if now - device.last_used_at <= LAST_USE_PRECISION:
        return False

    def write() -> None:
        Device.objects.filter(pk=device.pk).update(last_used_at=now)
        device.last_used_at = now

    if_convenient(write)
    return device.last_used_at == now


def devices_of(user: User) -> list[Device]:
    """The account's devices that are signed in, the last used first."""
    return [device for device in user.devices.order_by("-last_used_at", "-pk") if is_signed_in(device)]


def get_device(user: User, device_id: int) -> Device:
    """One of the account's devices. Refuses any other id."""
    if device := user.devices.filter(pk=device_id).first():
        return device
    raise Missing("device_not_found", _("You have no device %(id)s.") % {"id": device_id})


def sign_out(device: Device, heir: Device | None = None) -> None:
    """Ends a device that is in its owner's hands, with its streams and any code that it was showing.

    What else it made stays, and passes to `heir`, the same browser signed in anew. An app's token takes all with it.
    """
    if device.club:
        with club_write(device.club.pk):
            credentials.end(device.club, CLUB_DEVICE, [device.pk])
        return
    credentials.pass_on(device.user, [device.credential], heir.credential if heir else "")
    if heir and device.made_recovery_code:
        Device.objects.filter(pk=heir.pk).update(recovery_digest=device.recovery_digest)
    Device.objects.filter(pk=device.pk).delete()


def end_idle_club_tokens() -> None:
    """Ends the tokens for one club that have lapsed unused, so that what they made doesn't outlive them."""
    for device in Device.objects.exclude(club=None).filter(last_used_at__lte=sure_now() - IDLE_LIFETIME):
        sign_out(device)


def cut_off(user: User, lost: Sequence[Device]) -> None:
    """Ends devices that may be in the wrong hands, with the codes, tokens and links that they made."""
    with transaction.atomic():
        credentials.cut_off(user, [device.credential for device in lost])
        made = user.devices.filter(pk__in=[device.pk for device in lost]).values("recovery_digest")
        User.objects.filter(pk=user.pk, recovery_digest__in=made).update(recovery_digest="")
        for device in lost:
            sign_out(device)


credentials.KINDS[CLUB_DEVICE] = credentials.CredentialKind(
    rows=lambda club: Device.objects.filter(club=club), stop=lambda devices: devices.delete()
)
