"""Where a webhook may lead. A club's admin chooses the address, and must not reach the operator's own network."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import SplitResult, quote, urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from ledger.refusals import Invalid
from ledger.webhooks.models import URL_LENGTH

Address = IPv4Address | IPv6Address

NAT64 = ip_network("64:ff9b::/96")
PUBLIC_IPV6 = ip_network("2000::/3")
# Python calls some of these global, depending on its version: protocol assignments, Teredo, 6to4, documentation.
NOT_PUBLIC = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")]
HOST_NAME = re.compile(r"([a-z0-9_-]+\.)*[a-z0-9_-]+\.?")


def may_reach(address: Address, *, public_only: bool = False) -> bool:
    """Whether a webhook may go to an address: a public one, or one in the networks that the operator allows.

    `public_only` is for a stranger's group, since those networks are for the operator's own clubs.
    """
    address, allowed = _unwrapped(address), () if public_only else settings.WEBHOOK_NETWORKS
    return _is_public(address) or any(address in network for network in allowed)


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for."""
    if isinstance(address, IPv6Address):
        return IPv4Address(address.packed[-4:]) if address in NAT64 else address.ipv4_mapped or address
    return address


def _is_public(address: Address) -> bool:
    if address.is_multicast or any(address in network for network in NOT_PUBLIC):
        return False
    return address.is_global and (address.version == 4 or address in PUBLIC_IPV6)


def clean_url(typed: str, *, public_only: bool = False) -> str:
    """A typed URL in ASCII, as it will be sent. Refuses one that is malformed, too long or at a forbidden address.

    No name is looked up: it may mean something else by the time of sending.
    """
    try:
        url = _in_ascii(urlsplit(typed.strip()))
    except ValueError:
        detail = _("Expected an address such as https://example.com/hook, with no user name or password in it.")
        raise Invalid("bad_url", detail, at=["url"]) from None
    if len(url.geturl()) > URL_LENGTH:
        detail = _("“%(field)s” is too long: the limit is %(length)s characters.")
        raise Invalid("too_long", detail % {"field": "url", "length": URL_LENGTH}, at=["url"])
    if (address := _plain_address(url.hostname or "")) and not may_reach(address, public_only=public_only):
        detail = _("%(host)s isn't a public address. The server's operator can allow it in NIUTALLY_WEBHOOK_NETWORKS.")
        if public_only:
            detail = _("%(host)s isn't a public address, and this group's webhooks can go to no other.")
        raise Invalid("address_not_public", detail % {"host": url.hostname}, at=["url"])
    return url.geturl()


def _in_ascii(url: SplitResult) -> SplitResult:
    host = (url.hostname or "").encode("idna").decode()
    if url.scheme not in ("http", "https") or url.port == 0 or "@" in url.netloc:
        raise ValueError
    if ":" in host:
        host = f"[{IPv6Address(host.replace('%', '!'))}]"
    elif len(host) > 253 or not HOST_NAME.fullmatch(host):
        raise ValueError
    path, query = (quote(part, safe="/?%:@!$&'()*+,;=") for part in (url.path or "/", url.query))
    return SplitResult(url.scheme, f"{host}:{url.port}" if url.port else host, path, query, "")


def _plain_address(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address("127.0.0.1" if host == "localhost" else host)
    return None
