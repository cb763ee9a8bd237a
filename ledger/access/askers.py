"""Who a request is counted against: its credential, or its address."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.http import HttpRequest

from ledger.clubs.callers import Caller


def kind_of_asker(request: HttpRequest) -> str:
    """A key of `settings.REQUESTS_A_MINUTE`."""
    if isinstance(caller := getattr(request, "auth", None), Caller):
        return "token" if caller.session_id is None else "link"
    return "token" if request.user.is_authenticated else "address"


def asker_of(request: HttpRequest) -> str:
    """The name under which a request's credential is counted, or its address if it has none. A room may share one."""
    if isinstance(caller := getattr(request, "auth", None), Caller):
        return caller.actor if caller.session_id is None else f"{caller.actor}:{caller.session_id}"
    return f"user:{request.user.pk}" if request.user.is_authenticated else address_of(request)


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
