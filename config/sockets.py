"""Keeps the number of open connections within what Windows' `select` can watch."""

from typing import Any

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class CountedConnection(HttpToolsProtocol):
    """An HTTP connection that enforces MAX_CONNECTIONS by closing an idle one, or itself if none is idle."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) <= settings.MAX_CONNECTIONS:
            return
        others: list[Any] = [each for each in self.connections if each is not self and not each.transport.is_closing()]
        if len(others) >= settings.MAX_CONNECTIONS:
            answered = [each for each in others if each.cycle and each.cycle.response_complete]
            silent = [each for each in others if not each.cycle]
            (answered or silent or [self])[0].transport.abort()
