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
from ledger.clubs.models import Club
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token
from ledger.sharing.addresses import lan_addresses
from ledger.sharing.qr import qr_for_terminal
from ledger.upkeep.automatic_backups import back_up_on_the_way_out
from ledger.upkeep.backup_folders import backups_in, own_folder
from ledger.upkeep.backup_status import BackupStatus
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
        server = uvicorn.Server(uvicorn.Config(web_server.APPLICATION, **web_server.OPTIONS))
        # These end it as Ctrl-C does. uvicorn raises a signal again once it has stopped, and SIGHUP is a closed window.
        for name in ("SIGTERM", "SIGBREAK", "SIGHUP"):
            if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: setattr(server, "should_exit", True))
        with suppress(KeyboardInterrupt), worker_and_beat():
            server.run(sockets=[listener])
        # A normal exit would wait for a running task, which is safe to drop.
        os._exit(self.back_up())

    def back_up(self) -> int:
        """Makes the backup on the way out, and gives the exit status."""
        status = 1
        try:
            if settings.BACKUP_DAYS:
                self.say_if_heard("Stopped. Making a backup (Ctrl-C skips it).")
            file, status = back_up_on_the_way_out(), 0
            if file:
                self.say_if_heard(f"Backed up to {file}")
                if BackupStatus.now().second_folder_failing:
                    self.say_if_heard(f"It couldn't be copied to {settings.SECOND_BACKUP_DIR}.")
        except KeyboardInterrupt:
            self.say_if_heard("No backup was made.")
        except Exception as error:
            self.say_if_heard(f"No backup was made. {error}")
        return status

    def say_if_heard(self, words: str) -> None:
        # The terminal may have gone.
        with suppress(OSError):
            self.stdout.write(words)
            self.stdout.flush()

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
        if (backups := backups_in(own_folder())) and not Club.with_hidden.exists():
            self.stdout.write("The database is empty, but there are backups. To go back to the last, stop and run:")
            self.stdout.write(f'  niutally restore "{backups[-1].file}"')
        if link := setup_link_if_unowned():
            self.stdout.write(f"Set up your club (the link works once): {address}{link.path}")
        self.stdout.flush()
        return address + (link.path if link else "/")
