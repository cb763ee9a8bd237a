import ssl
from functools import cached_property

import certifi
from django.core.mail.backends import smtp


class EmailBackend(smtp.EmailBackend):
    """Trusts certifi's authorities as well as the system's, of which python.org's build for macOS finds none."""

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context
