from argparse import ArgumentParser
from typing import Any

from django.db.models import Count, Max

from ledger.clubs.founding import set_standing
from ledger.clubs.models import Club
from ledger.clubs.roles import Role
from ledger.play.models import Session
from ledger.upkeep.commands import LedgerCommand, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed

CHANGES = {
    "suspend": ({"suspended": True}, "shut everyone out of it and stop all that it sends; nothing is deleted"),
    "resume": ({"suspended": False}, "end a suspension"),
    "trust": ({"limited": False}, "lift the limits on a stranger's group"),
    "limit": ({"limited": True}, "put those limits back"),
}
HEADINGS = ("slug", "state", "created", "members", "sessions", "last played", "owners", "name")


class Command(LedgerCommand):
    help = "List every club and group, one a line with tabs between the columns, or change how one stands."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, (_change, meaning) in CHANGES.items():
            parser.add_argument(f"--{name}", metavar="SLUG", help=meaning)

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        asked = [(club_by_slug(options[name]), change) for name, (change, _) in CHANGES.items() if options[name]]
        for club, change in asked:
            set_standing(club, **change)
        clubs = Club.objects.filter(pk__in=[club.pk for club, _change in asked]) if asked else Club.objects.all()
        self.stdout.write("\t".join(HEADINGS))
        for club in clubs.order_by("id"):
            self.stdout.write("\t".join(map(str, columns_of(club))))


def columns_of(club: Club) -> tuple[object, ...]:
    state = "suspended" if club.suspended else "limited" if club.limited else "full"
    play = Session.objects.filter(club=club).aggregate(count=Count("id"), last=Max("day"))
    owners = [member.user for member in club.memberships.filter(role=Role.OWNER).select_related("user")]
    named = ", ".join(f"{user.name} ({user.username})" if user.name else user.username for user in owners)
    counts = club.memberships.count(), play["count"], play["last"] or "-"
    return club.slug, state, club.created_at.date(), *counts, named or "-", club.name
