"""From credentials to a caller."""

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from ledger.clubs import tokens
from ledger.clubs.callers import Caller, member_caller
from ledger.clubs.models import User
from ledger.deals import seats
from ledger.refusals import Missing
from ledger.sharing import links

# A bearer secret's first three characters say which kind it is.
BEARER_KINDS: dict[str, Callable[[str], Caller | None]] = {
    tokens.PREFIX: tokens.token_caller,
    links.PREFIX: links.link_caller,
    seats.PREFIX: seats.seat_caller,
}


def bearer_caller(secret: str) -> Caller | None:
    find = BEARER_KINDS.get(secret[:3])
    return find(secret) if find else None


class BearerAuthentication(BaseAuthentication):
    find = staticmethod(bearer_caller)

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Caller] | None:
        words = get_authorization_header(request).decode("latin-1").split()
        if not words:
            return None
        caller = self.find(words[1]) if len(words) == 2 and words[0].lower() == "bearer" else None
        if caller is None:
            raise AuthenticationFailed(_("The token is unknown, expired or revoked."), "bad_token")
        return AnonymousUser(), caller

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def signed_in_user(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated(_("Sign in, or send “Authorization: Bearer” with a token."), "not_authenticated")
    return request.user


def caller_in_club(request: Request, slug: str) -> Caller:
    """Another club's address answers as if there were no such club."""
    caller = request.auth if isinstance(request.auth, Caller) else member_caller(signed_in_user(request), slug)
    if caller is None or caller.club.slug != slug:
        raise Missing("club_not_found", _("You have no club with the short name “%(slug)s”.") % {"slug": slug[:64]})
    return caller
