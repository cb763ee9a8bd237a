"""Reading NIUTALLY_SMTP_URL."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


@dataclass(frozen=True, slots=True)
class SmtpServer:
    scheme: str = "smtp"
    host: str = "localhost"
    port: int = 25
    user: str = ""
    password: str = field(default="", repr=False)


def smtp_server(url: str) -> SmtpServer:
    if not url:
        return SmtpServer()
    try:
        parts = urlsplit(url)
        if parts.scheme in PORTS and parts.hostname:
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            return SmtpServer(parts.scheme, parts.hostname, parts.port or PORTS[parts.scheme], user, password)
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "NIUTALLY_SMTP_URL must look like smtp+ssl://user:password@host:465, or begin smtp+tls:// or smtp://. "
        "Percent-encode any / ? or # in the password."
    )
