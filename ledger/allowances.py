"""Limits on costly work, counted by what it costs in each minute."""

import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.refusals import TooMany
from ledger.request_counts import WINDOW_SECONDS, request_counts

UPLOADS_A_MINUTE = 3
"""Of the largest size that is taken."""


def charge(request: HttpRequest, work: str, *, limit: int, cost: int = 1, by_address: bool = False) -> None:
    """Takes `cost` from the asker's `limit` a minute for this kind of `work`, or raises a 429 and takes nothing.

    The asker is the request's credential, or its address if it has none or `by_address` is set. A whole room may share
    an address. Each kind of work has its own allowance, so using one up refuses nothing else.
    """
    if not settings.THROTTLE:
        return
    key, now = f"{work}:{address_of(request) if by_address else asker_of(request)[1]}", time.time()
    if request_counts().add(key, now, cost) > limit:
        request_counts().add(key, now, -cost)
        wait = seconds_left(now)
        detail = _("That is too much in one minute. Try again in %(seconds)s s.") % {"seconds": wait}
        raise TooMany("rate_limited", detail, limit=limit, retry_after=wait)


def charge_for_upload(request: HttpRequest) -> None:
    """Charges an uploaded score sheet by its size, as `charge` does. Every preview reads it anew."""
    kilobytes = int(request.META.get("CONTENT_LENGTH") or 0) // 1024
    charge(request, "uploads", cost=kilobytes, limit=UPLOADS_A_MINUTE * settings.MAX_UPLOAD_BYTES // 1024)


def seconds_left(now: float) -> int:
    """The seconds until this minute's counts start again."""
    return ceil(WINDOW_SECONDS - now % WINDOW_SECONDS)


def asker_of(request: HttpRequest) -> tuple[str, str]:
    """The kind of asker, which is a key of `settings.REQUESTS_A_MINUTE`, and the name under which they are counted."""
    if isinstance(caller := getattr(request, "auth", None), Caller):
        if caller.session_id is None:
            return "token", caller.actor
        return "link", f"{caller.actor}:{caller.session_id}"
    if request.user.is_authenticated:
        return "token", f"user:{request.user.pk}"
    return "address", address_of(request)


def address_of(request: HttpRequest) -> str:
    """The name under which the sender's IP address is counted."""
    try:
        parsed = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "address:unknown"
    if isinstance(parsed, IPv6Address):
        # One IPv6 subscriber has a whole /64 to choose from.
        return f"address:{parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False)}"
    return f"address:{parsed}"
