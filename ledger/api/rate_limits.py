"""How many requests a minute each credential, and each address without one, may make."""

import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.request import Request

from ledger.api.request_counts import WINDOW_SECONDS, request_counts
from ledger.clubs.callers import Caller
from ledger.refusals import TooMany


def count_request(request: Request) -> None:
    """After authentication. A credential has its own allowance, since a whole club may share one address."""
    if not settings.THROTTLE:
        return
    kind, key = _asker(request)
    now, limit = time.time(), settings.REQUESTS_A_MINUTE[kind]
    if request_counts().add(key, now) > limit:
        wait = ceil(WINDOW_SECONDS - now % WINDOW_SECONDS)
        detail = _("The limit is %(limit)s requests a minute. Try again in %(seconds)s s.")
        raise TooMany("rate_limited", detail % {"limit": limit, "seconds": wait}, limit=limit, retry_after=wait)


def _asker(request: Request) -> tuple[str, str]:
    if isinstance(caller := request.auth, Caller):
        if caller.session_id is None:
            return "token", caller.actor
        return "link", f"{caller.actor}:{caller.session_id}"
    if request.user.is_authenticated:
        return "token", f"user:{request.user.pk}"
    return "address", f"address:{_household(request.META.get('REMOTE_ADDR', ''))}"


def _household(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
