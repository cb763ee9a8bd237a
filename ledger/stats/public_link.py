"""A club's one public, read-only address for its standings."""

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Missing
from ledger.stats.models import PublicLink

PATH = "/standings/"
PREFIX = "np_"


def get_public_link(club: Club) -> PublicLink:
    if link := PublicLink.objects.filter(club=club).first():
        return link
    raise Missing("no_public_link", _("This club's standings aren't public."))


def make_public_link(caller: Caller, shows_players: bool = False) -> PublicLink:
    """The link that there was, if any, stops working."""
    secret = Secret(PREFIX)
    with club_write(caller.club.pk):
        PublicLink.objects.filter(club=caller.club).delete()
        return PublicLink.objects.create(
            club=caller.club, seed=secret.seed, digest=digest_of(secret), shows_players=shows_players
        )


def change_public_link(caller: Caller, shows_players: bool) -> PublicLink:
    """Opens or closes players' pages to those with the link, which keeps its address. Refuses if there is no link."""
    with club_write(caller.club.pk):
        link = get_public_link(caller.club)
        link.shows_players = shows_players
        link.save(update_fields=["shows_players"])
        return link


def revoke_public_link(caller: Caller) -> PublicLink:
    with club_write(caller.club.pk):
        link = get_public_link(caller.club)
        PublicLink.objects.filter(pk=link.pk).delete()
        return link


def address_of(link: PublicLink, base: str) -> Secret | None:
    """`base` is the address of `PATH`. None if the installation's key has changed: the link works, but is forgotten."""
    return Secret(base + PREFIX, link.seed) if digest_of(Secret(PREFIX, link.seed)) == link.digest else None


def club_behind(secret: str) -> Club:
    return link_behind(secret).club


def link_behind(secret: str) -> PublicLink:
    """Refuses a secret that is unknown, replaced or paused."""
    if link := PublicLink.objects.filter(digest=digest_of(secret), paused_at=None).select_related("club").first():
        return link
    raise Missing("public_link_not_found", _("This link no longer works. Ask the club for its new one."))
