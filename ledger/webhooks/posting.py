"""One HTTP request to a stranger's server: to an address that was checked, within one deadline, with no redirect.

It uses http.client over a socket of its own, because the libraries above it resolve the name again when they connect,
honour proxy variables, and time each read rather than the whole.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

import certifi

from ledger.webhooks.addresses import may_reach
from ledger.webhooks.models import Attempt

DEADLINE_SECONDS = 15.0
CONNECT_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class Answer:
    status: int | None = None
    fault: str = ""
    retry_after: int = 0


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


@cache
def tls_context() -> ssl.SSLContext:
    """The system's authorities, and Mozilla's, since Python on macOS may have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def post(address: str, headers: Mapping[str, str], body: bytes, public_only: bool = False) -> Answer:
    url = urlsplit(address)
    port = url.port or (443 if url.scheme == "https" else 80)
    try:
        found = resolve(url.hostname or "", port)
    except (OSError, UnicodeError):
        return Answer(fault=Attempt.Fault.UNKNOWN_HOST)
    if not (allowed := [each for each in found if may_reach(ip_address(each), public_only=public_only)]):
        return Answer(fault=Attempt.Fault.ADDRESS_REFUSED)
    deadline = time.monotonic() + DEADLINE_SECONDS
    try:
        with _connect(allowed, port, deadline) as line, _cut_at(deadline, line):
            return _exchange(line, url, headers, body)
    except (OSError, HTTPException, ValueError) as error:
        return Answer(fault=Attempt.Fault.TIMED_OUT if time.monotonic() >= deadline else _fault_of(error))


def _fault_of(error: Exception) -> str:
    if isinstance(error, ssl.SSLError):
        return Attempt.Fault.TLS
    return Attempt.Fault.NO_CONNECTION if isinstance(error, OSError) else Attempt.Fault.NOT_HTTP


def _connect(addresses: list[str], port: int, deadline: float) -> socket.socket:
    for address in addresses:
        if (left := deadline - time.monotonic()) > 0:
            with suppress(OSError):
                return socket.create_connection((address, port), min(left, CONNECT_SECONDS))
    raise ConnectionError


@contextmanager
def _cut_at(deadline: float, line: socket.socket) -> Iterator[None]:
    """Shuts the socket down at the deadline, if the block is still running.

    A receiver that sends a byte a second would never trip a socket's own time-out.
    """
    line.settimeout(DEADLINE_SECONDS)
    # TLS takes the original over.
    with line.dup() as same_line:

        def cut() -> None:
            with suppress(OSError):
                same_line.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _exchange(line: socket.socket, url: SplitResult, headers: Mapping[str, str], body: bytes) -> Answer:
    with closing(HTTPConnection(url.netloc)) as http:
        http.sock = tls_context().wrap_socket(line, server_hostname=url.hostname) if url.scheme == "https" else line
        target = f"{url.path}?{url.query}" if url.query else url.path
        http.request("POST", target, body, {"Host": url.netloc, "Connection": "close", **headers})
        with http.getresponse() as response:
            wait = response.getheader("Retry-After", "")
            return Answer(response.status, retry_after=int(wait[:9]) if wait.isdecimal() else 0)
