"""How many requests a minute each credential, and each address without one, may make."""

import time

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.request import Request

from ledger.allowances import asker_of, seconds_left
from ledger.refusals import TooMany
from ledger.request_counts import request_counts


def count_request(request: Request) -> None:
    """Counts an authenticated or anonymous request, and refuses with 429 past the limit for a minute.

    A credential has its own allowance, since a whole club may share one address.
    """
    if not settings.THROTTLE:
        return
    kind, key = asker_of(request)
    now, limit = time.time(), settings.REQUESTS_A_MINUTE[kind]
    if request_counts().add(key, now) > limit:
        wait = seconds_left(now)
        detail = _("The limit is %(limit)s requests a minute. Try again in %(seconds)s s.")
        raise TooMany("rate_limited", detail % {"limit": limit, "seconds": wait}, limit=limit, retry_after=wait)
