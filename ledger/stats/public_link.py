"""A club's one public, read-only address for its standings."""

from django.utils.translation import gettext as _

from ledger.access.outlets import note_outlet
from ledger.clubs.callers import Caller
from ledger.clubs.credentials import standing
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club, Player
from ledger.clubs.players import get_player
from ledger.clubs.secrets import Secret, digest_of
from ledger.journal.models import Account
from ledger.refusals import Missing
from ledger.stats.models import PublicLink

PATH = "/standings/"
PREFIX = "np_"


def get_public_link(club: Club) -> PublicLink:
    """The club's public link. Refuses with 404 if it has none."""
    if link := PublicLink.objects.filter(club=club).first():
        return link
    raise Missing("no_public_link", _("This club's standings aren't public."))


def make_public_link(caller: Caller, shows_players: bool = False) -> PublicLink:
    """Makes the standings public at a new address, under the club's lock. Any earlier link stops working."""
    secret = Secret(PREFIX)
    with club_write(caller.club.pk):
        PublicLink.objects.filter(club=caller.club).delete()
        link = PublicLink.objects.create(
            club=caller.club, seed=secret.seed, digest=digest_of(secret), shows_players=shows_players
        )
        note_outlet(caller, link)
        return link


def change_public_link(caller: Caller, shows_players: bool) -> PublicLink:
    """Opens or closes players' pages to those with the link, under the club's lock. The address stays.

    Refuses if there is no link.
    """
    with club_write(caller.club.pk):
        link = get_public_link(caller.club)
        link.shows_players = shows_players
        link.save(update_fields=["shows_players"])
        return link


def revoke_public_link(caller: Caller) -> PublicLink:
    """Deletes the link under the club's lock. Refuses if there is none."""
    with club_write(caller.club.pk):
        link = get_public_link(caller.club)
        PublicLink.objects.filter(pk=link.pk).delete()
        return link


def address_of(link: PublicLink, base: str) -> Secret | None:
    """The link's URL, given `base`, the URL of `PATH`.

    None if the installation's key has changed. The link then still works, but can't be shown.
    """
    return Secret(base + PREFIX, link.seed) if digest_of(Secret(PREFIX, link.seed)) == link.digest else None


def club_behind(secret: str) -> Club:
    """The club with this public link. Refuses what `link_behind` does."""
    return link_behind(secret).club


def club_showing_players(secret: str) -> Club:
    """As `club_behind`, and also refuses a link that shows only the standings."""
    if (link := link_behind(secret)).shows_players:
        return link.club
    raise Missing("players_not_public", _("This club doesn't show players' pages in public."))


def public_player(secret: str, player_id: int) -> Player:
    """A player whom this link may show. Refuses what `club_showing_players` does, and an unknown id.

    It also refuses someone who has never been in the standings, so that ids can't be tried for names.
    """
    player = get_player(club_showing_players(secret), player_id)
    if not Account.objects.filter(player__in=Merges.of(player.club_id).ids_of(player.pk)).exists():
        raise Missing("player_not_found", _("This player hasn't played yet."))
    return player


def link_behind(secret: str) -> PublicLink:
    """The public link with this secret. Refuses one that is unknown, replaced or paused, and a suspended club's."""
    working = PublicLink.objects.filter(paused_at=None, club__suspended=False, club__hidden_at=None).select_related(
        "club"
    )
    if link := standing("publiclink", working).filter(digest=digest_of(secret)).first():
        return link
    raise Missing("public_link_not_found", _("This link no longer works. Ask the club for its new one."))
