import os
import signal
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.db import connections

from config import hosts, web_server
from config.background import worker_and_beat
from ledger.clubs.callers import system_caller
from ledger.clubs.links import setup_link_if_unowned
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token
from ledger.sharing.addresses import lan_addresses
from ledger.sharing.qr import qr_for_terminal
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.demo import add_demo_club, add_demo_members
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Migrate, then run the web server, the Celery worker and beat until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let other devices on the network connect")
        parser.add_argument("--open", action="store_true", help="let anyone who reaches it start a group")
        parser.add_argument("--demo", action="store_true", help="add a club with a few months of made-up play")
        parser.add_argument("--browser", action="store_true", help="open the first page in this computer's browser")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, browser: bool, **options: Any) -> None:
        # The port comes first, so that a second `serve` stops before it touches the first one's data.
        listener = web_server.listen(host := "0.0.0.0" if lan else "127.0.0.1", port)
        hosts.narrow_for(host)
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
        settings.SIGNUP_OPEN |= options.get("open", False)
        migrate_if_needed()
        if demo:
            self.add_demo(address)
        if lan:
            settings.LAN_PORT = listener.getsockname()[1]
            self.invite_phones()
        first_page = self.greet(address)
        if browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        connections.close_all()
        # uvicorn raises the signal again once it has stopped; this way SIGTERM ends as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), worker_and_beat():
            uvicorn.Server(uvicorn.Config(web_server.APPLICATION, **web_server.OPTIONS)).run(sockets=[listener])
        sys.stdout.flush()
        # A normal exit would wait for a running task, which is safe to drop.
        os._exit(0)

    def add_demo(self, address: str) -> None:
        if club := add_demo_club():
            add_demo_members(club)
            _token, secret = issue_token(system_caller(club), "demo", Role.ADMIN)
            self.stdout.write(f"Added a club whose play is made up. Once signed in: {address}/admin/?club={club.slug}")
            self.stdout.write(f"An API token for the club '{club.slug}': {secret}")

    def invite_phones(self) -> None:
        if settings.IN_CONTAINER and not settings.PUBLIC_URL:
            self.stdout.write("Phones open the address of the container's host. Set NIUTALLY_PUBLIC_URL to it.")
            return
        on_the_lan = [f"http://{host}:{settings.LAN_PORT}/" for host in lan_addresses()]
        urls = [f"{settings.PUBLIC_URL}/"] if settings.PUBLIC_URL else on_the_lan
        if not urls:
            self.stdout.write("This computer is on no network yet, so phones can't reach it.")
            return
        self.draw_qr(urls[0])
        self.stdout.write(f"Phones on this network open {urls[0]}")
        if urls[1:]:
            self.stdout.write(f"If they can't, set NIUTALLY_PUBLIC_URL to one of: {' '.join(urls[1:])}")

    def draw_qr(self, url: str) -> None:
        drawing, encoding = qr_for_terminal(url), sys.stdout.encoding
        if sys.platform == "win32" or drawing.encode(encoding, "ignore").decode(encoding) != drawing:
            # GBK lacks one half block, and its consoles draw the others double width. This paints plain spaces.
            segno.make_qr(url).terminal(None if sys.stdout.isatty() else sys.stdout, border=2)
        else:
            for line in drawing.splitlines():
                self.stdout.write(f"\x1b[97;40m{line}\x1b[0m" if self.stdout.isatty() else line)

    def greet(self, address: str) -> str:
        """Prints the address, the data folder and any set-up link, and returns the URL to open first."""
        self.stdout.write(f"Niutally is at {address}/  (Ctrl-C stops it)")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        if settings.SIGNUP_OPEN:
            self.stdout.write("Anyone who reaches this address can start a group. `niutally groups` lists them.")
        if link := setup_link_if_unowned():
            self.stdout.write(f"Set up your club (the link works once): {address}{link.path}")
        self.stdout.flush()
        return address + (link.path if link else "/")
