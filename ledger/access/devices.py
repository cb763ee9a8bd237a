"""An account's sign-ins. Each has a secret, which an app sends as a user token and a browser keeps in a cookie."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger import rows
from ledger.access.models import Device
from ledger.clubs.locking import if_convenient
from ledger.clubs.models import User
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Missing

PREFIX = "nu_"
# Browsers keep no cookie for longer.
IDLE_LIFETIME = timedelta(days=400)
LAST_USE_PRECISION = timedelta(minutes=10)
MOST_DEVICES = 50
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


def add_device(user: User, request: HttpRequest) -> tuple[Device, Secret]:
    """Signs the sender of the request in. Past `MOST_DEVICES`, the one that has been idle longest is signed out."""
    secret, agent = Secret(PREFIX), request.headers.get("User-Agent", "")
    parts = (next((name for sign, name in names.items() if sign in agent), "") for names in (SYSTEMS, BROWSERS))
    device = user.devices.create(
        name=" · ".join(filter(None, parts)), digest=digest_of(secret), password_digest=digest_of(user.password)
    )
    if spare := list(user.devices.order_by("-last_used_at").values_list("pk", flat=True)[MOST_DEVICES:]):
        user.devices.filter(pk__in=spare).delete()
    return device, secret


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


def sign_out_device(user: User, device_id: int) -> Device:
    """Deletes one of the account's devices, and refuses any other id.

    Its token, its cookie, its streams and any code that it was showing stop working.
    """
    device = user.devices.filter(pk=device_id).first()
    if device is None:
        raise Missing("device_not_found", _("You have no device %(id)s.") % {"id": device_id})
    user.devices.filter(pk=device.pk).delete()
    return device
