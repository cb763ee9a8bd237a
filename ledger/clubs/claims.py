"""Which player each member is: "this is me".

A claim keeps the id that was claimed and is read through the club's merges, so it follows a merge and its undoing.
Merging two claimed players leaves both members with the one record, since they are then one person with two accounts.
"""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Membership, Player
from ledger.clubs.players import get_player
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Forbidden


def player_of(member: Membership) -> int | None:
    """The id of the player whom the member has claimed, merges followed."""
    if member.player and member.player.merged_into_id:
        return Merges.of(member.club_id).person(member.player.pk)
    return member.player_id


def claimed_player_id(caller: Caller) -> int | None:
    """The id of the caller's claimed player, or None. A club's token stands for the member who made it."""
    member = _own_membership(caller).select_related("player").first()
    return player_of(member) if member else None


def claims_in(club_id: int) -> dict[int, list[Membership]]:
    """The members who have claimed each player, by the player's id, merges followed."""
    merges = Merges.of(club_id)
    claims: dict[int, list[Membership]] = {}
    for member in Membership.objects.filter(club=club_id).select_related("user").order_by("id"):
        if member.player_id:
            claims.setdefault(merges.person(member.player_id), []).append(member)
    return claims


def claim_player(caller: Caller, player_id: int) -> Player:
    """Ties the caller to a player in place of any earlier claim, under the club's lock.

    Refuses a player who is erased or someone else's, an app's token, and a caller who isn't a member.
    """
    _refuse_app(caller)
    with club_write(caller.club.pk):
        player, ids = _person(caller, player_id)
        member = _own_membership(caller).first()
        if member is None:
            raise Forbidden("member_only", _("This token belongs to no member, so it can't claim a player."))
        if player.erased:
            raise Conflict("player_erased", _("This player's name has been erased, and that is final."))
        if member.player_id in ids:
            return player
        if Membership.objects.filter(player__in=ids).exists():
            detail = _("Someone else has said that they are “%(name)s”. An admin can undo that.")
            raise Conflict("already_claimed", detail % {"name": player})
        member.player = player
        member.save(update_fields=["player"])
        return player


def release_player(caller: Caller, player_id: int) -> Player:
    """Undoes claims to a player, under the club's lock: all for an admin, and for anyone else their own.

    Refuses someone who isn't an admin if only others have claimed the player, and an app's token its maker's claim.
    """
    with club_write(caller.club.pk):
        player, ids = _person(caller, player_id)
        claims, own = Membership.objects.filter(player__in=ids), _own_membership(caller).filter(player__in=ids)
        if own.exists():
            _refuse_app(caller)
        elif claims.exists():
            caller.require(Role.ADMIN)
        (claims if caller.role.covers(Role.ADMIN) else own).update(player=None)
        return player


def forget_claims(player_ids: Sequence[int]) -> None:
    """Drops every claim to players being erased, since it would name them. The caller holds the club's lock."""
    Membership.objects.filter(player__in=player_ids).update(player=None)


def _refuse_app(caller: Caller) -> None:
    if caller.is_app:
        raise Forbidden("account_only", _("This needs a user token. The token that you sent is for one club."))


def _own_membership(caller: Caller) -> QuerySet[Membership]:
    return Membership.objects.filter(club=caller.club, user=caller.user_id)


def _person(caller: Caller, player_id: int) -> tuple[Player, list[int]]:
    """Whom the id counts as, and every id of theirs."""
    ids = Merges.of(caller.club.pk).ids_of(get_player(caller.club, player_id).pk)
    return get_player(caller.club, ids[0]), ids
