"""How uvicorn is run, by `serve` and by `web`."""

import socket
import sys
from typing import Any

from django.core.management.base import CommandError

APPLICATION = "config.asgi:application"
OPTIONS: dict[str, Any] = {
    "lifespan": "off",
    "server_header": False,
    # Its own log would hold each address whole, secrets included.
    "log_config": None,
    "access_log": False,
    # config/asgi.py decides whom to believe.
    "proxy_headers": False,
    "timeout_graceful_shutdown": 3,
    # Longer than proxies keep an idle connection, or they would now and then reuse one that is closing.
    "timeout_keep_alive": 130,
}
if sys.platform == "win32":
    # The default loop closes the listening socket for good when a phone resets its connection during accept.
    OPTIONS |= {"loop": "asyncio:SelectorEventLoop", "http": "config.sockets:CountedConnection"}


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Can't listen on port {port}: {error}. Choose another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
