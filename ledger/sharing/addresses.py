"""An address of this server that a phone can reach."""

import re
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Containers, virtual machines and VPNs have addresses too, which a phone at the table can't reach.
VIRTUAL_ADAPTER = re.compile(
    r"docker|^br-|^bridge|veth|virbr|vbox|vmnet|vmware|virtual|^u?tun|^tap|^wg|tailscale", re.I
)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. They come from its adapters, so nothing is sent."""
    if settings.IN_CONTAINER:
        return []
    found = [
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, not str(pair[1]).startswith("192.168.")))
    return [str(address) for _virtual, address in found if not (address.is_loopback or address.is_link_local)]


def reachable_url(request: HttpRequest, path: str) -> str:
    """A full URL for a phone: at the public address, else the request's, with a LAN address for localhost."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    if settings.LAN_PORT and _is_local(split_domain_port(request.get_host())[0]) and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{settings.LAN_PORT}{path}"
    return request.build_absolute_uri(path)


def is_only_local(url: str) -> bool:
    """Whether an address means something on this computer alone."""
    return _is_local(urlsplit(url).hostname or "")


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))
    return address.is_loopback or address.is_unspecified
