from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Max, Q
from django.utils import timezone

from ledger.access.devices import is_signed_in
from ledger.access.models import Device
from ledger.clubs.models import Club, Membership
from ledger.play.models import Round
from ledger.upkeep.backups import drafting
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.restoring import restore
from ledger.upkeep.verifying import whole_clubs

MOST_CLUBS_SHOWN = 20
MOST_NAMES_SHOWN = 20


class Command(LedgerCommand):
    help = "Load a backup into an empty database of either kind, and verify it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restored = restore(Path(file))
        for warning in restored.warnings:
            self.stdout.write(f"Warning: {warning}")
        if restored.secret_key is None:
            self.stdout.write(f"This is a plain database, with no key. Copy its secret-key to {settings.DATA_DIR}.")
        elif restored.secret_key != settings.SECRET_KEY:
            self.adopt(restored.secret_key)
        clubs = list(whole_clubs())
        self.tell_moment(restored.made_at, clubs)
        self.tell_who_can_get_in(clubs)
        self.stdout.write(f"Restored and verified. Clubs: {len(clubs)}. Rounds: {Round.objects.count()}.")

    def adopt(self, secret_key: str) -> None:
        file = settings.SECRET_KEY_FILE
        from_environment = not file.exists() or file.read_text().strip() != settings.SECRET_KEY
        with drafting(file) as draft:
            draft.write_text(secret_key)
        if from_environment:
            self.stdout.write(
                f"NIUTALLY_SECRET_KEY isn't the backup's key, which is now in {file}. "
                "Unset the variable or give it that value, or table links and webhook secrets will change."
            )

    def tell_moment(self, made_at: datetime | None, clubs: list[Club]) -> None:
        if made_at:
            zones = {club.time_zone for club in clubs}
            local = f" ({_at(made_at, zones.pop())})" if len(zones) == 1 and zones != {"UTC"} else ""
            self.stdout.write(f"Everything is back as it was at {_at(made_at, 'UTC')}{local}.")
        self.stdout.write("Later rounds are not here. Whatever was erased or deleted later is here again.")

    def tell_who_can_get_in(self, clubs: list[Club]) -> None:
        self.stdout.write("Whoever could get in then can get in now:")
        for club in clubs[:MOST_CLUBS_SHOWN]:
            last = Round.objects.filter(session__club=club).aggregate(at=Max("written_at"))["at"]
            played = f"last round {_at(last, club.time_zone)}" if last else "no rounds"
            self.stdout.write(f"  {club.slug} ({'deleted, ' if club.hidden_at else ''}{played})")
            members = Membership._base_manager.filter(club=club).select_related("user").order_by("pk")
            for role in sorted({member.role for member in members}):
                self.list_names(f"{role}s", [str(member.user) for member in members if member.role == role])
            tokens = club.tokens.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), revoked_at=None)
            self.list_names("API tokens", [f"{token.name} ({token.role})" for token in tokens.order_by("pk")])
        if more := len(clubs[MOST_CLUBS_SHOWN:]):
            self.stdout.write(f"  and the members of {more} more clubs, which `niutally groups` lists")
        devices = sum(map(is_signed_in, Device.objects.select_related("user").iterator()))
        self.stdout.write(
            f"Devices that are signed in: {devices}. Passwords, recovery codes and links are those of that moment.\n"
            "If you have since removed a member, cut off a phone, revoked a token or link, or changed a password, "
            "do it again. Anyone who joined later must join again."
        )

    def list_names(self, what: str, names: list[str]) -> None:
        more = f" and {len(names) - MOST_NAMES_SHOWN} more" if names[MOST_NAMES_SHOWN:] else ""
        if names:
            self.stdout.write(f"    {what}: {', '.join(names[:MOST_NAMES_SHOWN])}{more}")


def _at(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M:%S} {zone}"
