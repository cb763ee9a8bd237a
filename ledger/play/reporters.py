"""Who told an app of a round. It is the app's word, which the history shows beside the app's own name."""

from collections.abc import Iterable

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.clubs.players import Reference, existing_or_new_player, seated_players
from ledger.play.link_limits import require_link_may_name
from ledger.play.models import RoundValues, Session
from ledger.refusals import Refusal


def find_reporter(caller: Caller, session: Session, reference: Reference) -> Player:
    """The player whom `reported_by` names. One who is new is left unsaved."""
    try:
        require_link_may_name(caller, session, [reference])
        return existing_or_new_player(caller.club, reference)
    except Refusal as refusal:
        refusal.at = ("reported_by",)
        raise


def reporter_id(caller: Caller, session: Session, reference: Reference | None) -> int | None:
    """The id of the player whom `reported_by` names, who is added if new. The caller holds the club's lock."""
    if reference is None:
        return None
    if (player := find_reporter(caller, session, reference)).pk is None:
        player.save()
    return player.pk


def reporters_of(versions: Iterable[RoundValues], merges: Merges) -> dict[int | None, Player]:
    """Who each version's reporter counts as today, by the id that it stores."""
    ids = [each.reported_by_id for each in versions if each.reported_by_id]
    return dict(zip(ids, seated_players(ids, merges), strict=True))
