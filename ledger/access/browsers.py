"""Keeping a browser signed in for as long as it is used.

Beside Django's session, a browser holds its device's secret in a cookie. Backups carry devices and no sessions, so that
cookie is what keeps an account without a password across a restore.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from ledger.access.devices import IDLE_LIFETIME, add_device, device_behind, is_signed_in, note_use, sign_out
from ledger.access.models import Device
from ledger.clubs.models import User
from ledger.db import rows

BACKEND = "django.contrib.auth.backends.ModelBackend"
DEVICE_IN_SESSION = "device"
DEVICE_COOKIE = "device"
# Outlasts signing out. It says whose password this browser has known, so that strangers' guesses don't lock it out.
KNOWN_COOKIE = "known"
# Tells the next page's script to clear the names that the account left in the browser's storage.
LEFT_COOKIE = "left"


@dataclass(slots=True)
class SignIn:
    """What one request has learned about its browser."""

    device: Device | None = None
    cookie: str | None = None
    """To be sent with the answer: the device's secret, or "" to take it away."""
    made: tuple[Device, str] | None = None
    """The device, with its secret, that the browser is about to be signed in with."""
    left: bool = False
    """Whether it has just stopped being an account's."""


def sign_in_of(request: HttpRequest) -> SignIn:
    """The request's `SignIn`, made on first use."""
    found: SignIn = vars(request).setdefault("sign_in", SignIn())
    return found


def stay_signed_in(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that signs a browser in again by its device cookie. It follows AuthenticationMiddleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.user = SimpleLazyObject(lambda: _recognise(request))  # type: ignore[assignment]
        response = get_response(request)
        _send_cookies(sign_in_of(request), response)
        return response

    return middleware


def _recognise(request: HttpRequest) -> User | AnonymousUser:
    had_device = DEVICE_IN_SESSION in request.session
    user = auth.get_user(request)
    if isinstance(user, User) and DEVICE_IN_SESSION not in request.session:
        # Signed in before devices were kept.
        note_sign_in(request, user)
        return user
    device = _device_in_session(request, user)
    if device is None and (device := _device_in_cookie(request)):
        _resume(request, device)
    if device is None:
        if isinstance(user, User):
            request.session.flush()
        sign_in_of(request).left |= had_device
        return AnonymousUser()
    sign_in_of(request).device = device
    if note_use(device):
        request.session.modified, sign_in_of(request).cookie = True, request.COOKIES.get(DEVICE_COOKIE)
    return device.user


def _device_in_cookie(request: HttpRequest) -> Device | None:
    """The device whose secret the browser holds. A token for one club, put in the cookie, signs nobody in."""
    device = device_behind(secret) if (secret := request.COOKIES.get(DEVICE_COOKIE)) else None
    return device if device and device.club_id is None else None


def _device_in_session(request: HttpRequest, user: User | AnonymousUser) -> Device | None:
    if isinstance(user, User):
        for device in rows.find(Device, id=request.session.get(DEVICE_IN_SESSION, 0), user_id=user.pk):
            device.user = user
            return device if is_signed_in(device) else None
    return None


def _resume(request: HttpRequest, device: Device) -> None:
    """Signs the device's user in to a new session.

    Django's `login` would also change the CSRF token, and so refuse the very request that is being answered.
    """
    request.session.flush()
    request.session.update(
        {
            auth.SESSION_KEY: str(device.user_id),
            auth.BACKEND_SESSION_KEY: BACKEND,
            auth.HASH_SESSION_KEY: device.user.get_session_auth_hash(),
            DEVICE_IN_SESSION: device.pk,
        }
    )


def user_in_session(session_key: str) -> User | None:
    """Who is signed in by this session now. For a live stream, which outlasts its request."""
    visit = HttpRequest()
    visit.session = SessionStore(session_key)
    device = _device_in_session(visit, auth.get_user(visit))
    return device.user if device else None


def asked_by_browser(request: HttpRequest, what: str) -> str:
    """What `add_device_once` knows a browser's repeat by. Its CSRF cookie is secret, and changes as it signs in."""
    own = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return f"browser {own} {what}" if own else ""


def sign_browser_in(request: HttpRequest, device: Device, secret: str) -> None:
    """Gives the browser a device that was made for it."""
    sign_in_of(request).made = device, secret
    auth.login(request, device.user, BACKEND)


def note_sign_in(request: HttpRequest, user: User, **_signal: Any) -> None:
    """Gives a browser that has just signed in its device, and ends the one that it had before."""
    sign_in = sign_in_of(request)
    device, secret = sign_in.made or add_device(user, request)
    if (earlier := _device_in_cookie(request)) and earlier != device:
        sign_out(earlier, heir=device if earlier.user == user else None)
        sign_in.left = earlier.user != user
    sign_in.device, sign_in.cookie = device, secret
    request.session[DEVICE_IN_SESSION] = device.pk


def note_sign_out(request: HttpRequest, user: User | None, **_signal: Any) -> None:
    if user and (device := user.devices.filter(pk=request.session.get(DEVICE_IN_SESSION, 0)).first()):
        sign_out(device)
    sign_in = sign_in_of(request)
    sign_in.device, sign_in.cookie, sign_in.left = None, "", True


def has_signed_in_as(request: HttpRequest, user: User) -> bool:
    """Whether this browser has ever signed in as the user."""
    return request.get_signed_cookie(KNOWN_COOKIE, None) == str(user.pk)


def _send_cookies(sign_in: SignIn, response: HttpResponse) -> None:
    if sign_in.left:
        response.set_cookie(LEFT_COOKIE, "1", max_age=IDLE_LIFETIME, samesite="Lax")
    if sign_in.cookie == "":
        response.delete_cookie(DEVICE_COOKIE, samesite="Lax")
    elif sign_in.cookie and sign_in.device:
        kept: dict[str, Any] = {"max_age": IDLE_LIFETIME, "httponly": True, "samesite": "Lax"}
        kept["secure"] = settings.SESSION_COOKIE_SECURE
        response.set_cookie(DEVICE_COOKIE, sign_in.cookie, **kept)
        response.set_signed_cookie(KNOWN_COOKIE, str(sign_in.device.user_id), **kept)
