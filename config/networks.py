import os
from ipaddress import IPv4Network, IPv6Network, ip_network

from django.core.exceptions import ImproperlyConfigured


def networks_in(variable: str) -> list[IPv4Network | IPv6Network]:
    """An environment variable's addresses and networks, with commas between them."""
    try:
        return [ip_network(each) for each in os.environ.get(variable, "").replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{variable} takes addresses and networks, such as 10.0.0.0/8: {error}") from None
