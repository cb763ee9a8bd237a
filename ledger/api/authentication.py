"""Turns a request's token or cookie into a user or a `Caller`."""

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from ledger.access import devices
from ledger.access.browsers import sign_in_of, user_in_session
from ledger.access.models import Device
from ledger.clubs import tokens
from ledger.clubs.callers import Caller, member_caller, no_such_club, refuse_if_shut
from ledger.clubs.models import User
from ledger.deals import seats
from ledger.refusals import Forbidden
from ledger.sharing import links

# A bearer secret's first three characters say which kind it is. Each of these is for one club; a user token is not.
BEARER_KINDS: dict[str, Callable[[str], Caller | None]] = {
    tokens.PREFIX: tokens.token_caller,
    links.PREFIX: links.link_caller,
    seats.PREFIX: seats.seat_caller,
}


def bearer_caller(secret: str) -> Caller | None:
    find = BEARER_KINDS.get(secret[:3])
    return find(secret) if find else None


def _caller_or_device(secret: str) -> Caller | Device | None:
    if not secret.startswith(devices.PREFIX):
        return bearer_caller(secret)
    device = devices.device_behind(secret)
    if device and device.club_id:
        devices.note_use(device)
        return devices.club_token_caller(device)
    return device


class BearerAuthentication(BaseAuthentication):
    """A user token makes the request its user's, as a cookie does. Any other secret makes `request.auth` a caller."""

    find = staticmethod(_caller_or_device)

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Caller] | tuple[User, Device] | None:
        words = get_authorization_header(request).decode("latin-1").split()
        if not words:
            return None
        found = self.find(words[1]) if len(words) == 2 and words[0].lower() == "bearer" else None
        if found is None:
            raise AuthenticationFailed(_("The token is unknown, expired or revoked."), "bad_token")
        if isinstance(found, Device):
            devices.note_use(found)
            return found.user, found
        refuse_if_shut(found.club)
        return AnonymousUser(), found

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def signed_in_user(request: Request) -> User:
    """The account behind a cookie or a user token. Refuses a club's token, and a request with no sign-in."""
    if isinstance(request.auth, Caller):
        raise Forbidden("account_only", _("This needs a user token. The token that you sent is for one club."))
    if not isinstance(request.user, User):
        # Only this server's own pages send the header, and they show the words to a player.
        if "X-CSRFToken" in request.headers:
            detail = _("You aren't signed in on this phone. Open the link in your group's chat, or sign in.")
        else:
            detail = _("Sign in, or send “Authorization: Bearer” with a token.")
        raise NotAuthenticated(detail, "not_authenticated")
    return request.user


def signed_in_device(request: Request) -> Device:
    signed_in_user(request)
    device = request.auth if isinstance(request.auth, Device) else sign_in_of(request._request).device
    assert device is not None
    return device


def caller_in_club(request: Request, slug: str) -> Caller:
    """The request's caller in this club. Refuses a suspended club, and another's as if it didn't exist."""
    if isinstance(request.auth, Caller):
        caller: Caller | None = request.auth
    else:
        device = signed_in_device(request)
        caller = member_caller(device.user, slug, device.credential)
    if caller is None or caller.club.slug != slug:
        raise no_such_club(slug)
    refuse_if_shut(caller.club)
    return caller


def token_still_admits(secret: str, slug: str) -> bool:
    """Whether a token still opens the club. A live stream asks, since it outlasts its request."""
    found = _caller_or_device(secret)
    return _admits(member_caller(found.user, slug) if isinstance(found, Device) else found)


def session_still_admits(session_key: str, slug: str) -> bool:
    """As `token_still_admits`, for a browser."""
    user = user_in_session(session_key)
    return _admits(member_caller(user, slug) if user else None)


def _admits(caller: Caller | None) -> bool:
    return caller is not None and not (caller.club.suspended or caller.club.hidden_at)
