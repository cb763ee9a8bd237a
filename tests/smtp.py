"""A mail server on loopback that keeps what it is sent."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.servers import free_port


class Inbox:
    def __init__(self):
        self.port = free_port()
        self.messages = []
        self.refusals = {}
        """By address, the answer to give in place of taking its mail."""

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @contextmanager
    def open(self):
        server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60)
        server.start()
        try:
            yield self
        finally:
            server.stop()
