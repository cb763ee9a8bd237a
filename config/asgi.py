"""The ASGI application: our own layers in front of Django.

Django runs as WSGI on a fixed pool of threads, which is quicker for it than ASGI and bounds its connections.
"""

from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi_typing import WSGIApp
from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from config.wsgi import application as django_application
from ledger.api.costly_requests import CostlyRequests
from ledger.api.live.open_requests import HeldStreams
from ledger.api.shared_reads import SharedReads
from ledger.api.whole_bodies import AsgiApp, WholeBodies

threaded_django = WSGIMiddleware(cast(WSGIApp, django_application), workers=settings.WEB_THREADS)

with_costly_apart = CostlyRequests(cast(AsgiApp, threaded_django), django_application)

with_streams = HeldStreams(SharedReads(WholeBodies(with_costly_apart)))

# From here inwards the address and the scheme are the client's, for rate limits, sign-in lockouts and links alike.
application = ProxyHeadersMiddleware(cast(Any, with_streams), [str(network) for network in settings.TRUSTED_PROXIES])
