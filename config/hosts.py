"""Which host names the server answers to."""

import os

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ledger.api import problems


def narrow_for(listening_on: str) -> None:
    """Has a server that listens on loopback answer to loopback's names alone, unless it was given others.

    Otherwise a web page could reach it by pointing its own name at 127.0.0.1.
    """
    on_loopback = listening_on in ("localhost", "::1") or listening_on.startswith("127.")
    if on_loopback and not settings.PUBLIC_URL and "NIUTALLY_ALLOWED_HOSTS" not in os.environ:
        settings.ALLOWED_HOSTS = [*settings.LOOPBACK_HOSTS, listening_on]
        # For the processes that this one starts.
        os.environ["NIUTALLY_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler for 400, which names the cause if that is the host."""
    if not isinstance(exception, DisallowedHost):
        return problems.bad_request(request, exception)
    detail = _("This server doesn't answer to that host name. Whoever runs it can set NIUTALLY_PUBLIC_URL.")
    if request.path_info.startswith("/api/"):
        return problems.problem(400, "bad_request", detail)
    return HttpResponse(detail, status=400, content_type="text/plain; charset=utf-8")
