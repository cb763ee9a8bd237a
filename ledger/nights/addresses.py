"""Where a phone finds a night's public pages."""

from django.http import HttpRequest
from django.urls import reverse

from ledger.clubs.secrets import Secret
from ledger.nights.codes import Link, link_secret
from ledger.nights.models import Night
from ledger.sharing.addresses import reachable_url

# Each page, and the link that opens it.
PAGES: dict[str, Link] = {"board": "board", "players": "board", "signup": "signup", "results": "results"}


def address_of(request: HttpRequest, night: Night, page: str) -> Secret | None:
    """The URL of one of a night's public pages, or None while it has no link.

    The results page needs no script, so its secret is in its path.
    """
    start = reverse("pad:night_results", args=["-"])[:-1] if page == "results" else reverse(f"pad:night_{page}")
    return link_secret(night, PAGES[page], reachable_url(request, start) + ("" if page == "results" else "#"))
