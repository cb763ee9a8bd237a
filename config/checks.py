"""What `check --deploy` knows about this service."""

from typing import Any

from django.conf import settings
from django.core import checks


@checks.register(checks.Tags.security, deploy=True)
def the_proxy_is_trusted(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        message = (
            "NIUTALLY_PUBLIC_URL is HTTPS, but no proxy is trusted to say so: every page would redirect to itself."
        )
        return [checks.Error(message, hint="Set NIUTALLY_TRUSTED_PROXIES.", id="niutally.E001")]
    return []
