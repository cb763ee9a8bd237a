"""Changes to who a player is: renaming, retiring, merging and erasing. No entry ever moves."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Max, Min, OuterRef
from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.claims import forget_claims
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club, Player
from ledger.clubs.players import get_player, identify, referenced_player
from ledger.events.outbox import announce
from ledger.journal.models import Entry, Transaction
from ledger.play import hooks
from ledger.play.erasing import Mentions, blot_out, search_before_erasing, search_the_rest
from ledger.play.models import Round, Session, SessionTotal
from ledger.play.sessions import save_session
from ledger.play.setups import vacate_seat
from ledger.play.sheet import ordinal_of
from ledger.refusals import Conflict, Invalid, refusing_at


def change_player(
    caller: Caller,
    player_id: int,
    *,
    name: str | None = None,
    label: str | None = None,
    external_id: str | None = None,
    retired: bool | None = None,
) -> Player:
    """Sets a player's name, label, external id or retirement, under the club's lock.

    Refuses an erased player, and what `identify` does.
    """
    with club_write(caller.club.pk):
        player = get_player(caller.club, player_id)
        _refuse_erased(player)
        identify(
            player,
            player.name if name is None else name,
            player.label if label is None else label,
            player.external_id if external_id is None else external_id,
        )
        player.retired = player.retired if retired is None else retired
        player.save()
        _announce(player.club_id, player.pk, "player.changed")
        return player


def _announce(club_id: int, player_id: int, kind: str, **data: Any) -> None:
    """Announces a change to a player, and also to each open session that shows them, for its own followers."""
    announce(club_id, kind, player=player_id, **data)
    for session in _sessions_showing(club_id, player_id):
        # A round that was settled a moment ago, outside the lock, is then settled again.
        save_session(session)
        announce(club_id, "session.changed", session.pk, setup=session.setup)


def _sessions_showing(club_id: int, player_id: int) -> list[Session]:
    theirs = SessionTotal.objects.filter(session=OuterRef("pk"), player__in=Merges.of(club_id).ids_of(player_id))
    return list(Session.objects.filter(Exists(theirs), club_id=club_id, closed_at=None).order_by("pk"))


def _refuse_erased(player: Player) -> None:
    if player.erased:
        raise Conflict("player_erased", _("This player's name has been erased, and that is final."))


@dataclass(frozen=True, slots=True)
class Searched:
    """How far two players' histories have been searched for a round that they shared, and with which merges."""

    last_transaction_id: int
    merges: Merges


def search_before_merging(club: Club, player_id: int, into_id: int) -> Searched:
    """The slow part of `merge_players`, which needs no lock. Refuses two who have played in one round."""
    last = Transaction.objects.filter(club=club).aggregate(last=Max("id", default=0))["last"]
    searched = Searched(last, Merges.of(club.pk))
    _refuse_shared_round(*_two_to_merge(club, player_id, into_id), searched.merges)
    return searched


def merge_players(caller: Caller, player_id: int, into_id: int, searched: Searched | None = None) -> Player:
    """Makes a player an alias of the other, who is returned. Under the club's lock it searches only what is new.

    Refuses two who have played in one round. Where both sit at one open table they keep one seat, or it is refused if
    that would leave the table too few.
    """
    club = caller.club
    searched = searched or search_before_merging(club, player_id, into_id)
    with club_write(club.pk):
        (player, into), now = _two_to_merge(club, player_id, into_id), Merges.of(club.pk)
        _refuse_shared_round(player, into, now, after=searched.last_transaction_id if now == searched.merges else 0)
        player.merged_into = into
        player.save(update_fields=["merged_into"])
        for hook in hooks.after_merging:
            hook(caller, into.pk)
        for session in _sessions_showing(club.pk, player.pk):
            _keep_one_seat(caller, session, player, into, now)
        _announce(player.club_id, player.pk, "player.merged", into=into.pk)
        return into


def _two_to_merge(club: Club, player_id: int, into_id: int) -> tuple[Player, Player]:
    player = get_player(club, player_id)
    with refusing_at("into"):
        into = referenced_player(club, into_id)
    if player.merged_into_id:
        raise Conflict("already_merged", _("“%(name)s” has already been merged.") % {"name": player})
    if into == player:
        raise Invalid("merge_into_self", _("A player can't be merged into themselves."), at=["into"])
    _refuse_erased(into)
    return player, into


def _refuse_shared_round(one: Player, other: Player, merges: Merges, after: int = 0) -> None:
    """Refuses two people who both played in a round whose transaction's id is above `after`."""
    posted = Entry.objects.filter(transaction__gt=after).values("transaction")
    ones, others = (posted.filter(account__player__in=merges.ids_of(each.pk)) for each in (one, other))
    # Asked for a first row, PostgreSQL bets on an early match, and compares every round with every entry if none comes.
    shared = Round.objects.standing().filter(transaction__in=ones.intersection(others))
    if first_id := shared.aggregate(first=Min("id"))["first"]:
        played = Round.objects.get(pk=first_id)
        detail = _(
            "“%(one)s” and “%(other)s” both played round %(number)s of session %(session)s, so they are two people."
        )
        detail %= {"one": one, "other": other, "number": ordinal_of(played), "session": played.session_id}
        raise Conflict("played_together", detail, session=played.session_id, number=played.number)


def _keep_one_seat(caller: Caller, session: Session, player: Player, into: Player, before: Merges) -> None:
    people = before.people(session.seats)
    if player.pk not in people or into.pk not in people:
        return
    if len(people) <= GAMES[session.game].min_players or any(hook(session) for hook in hooks.round_in_hand):
        detail = _(
            "“%(one)s” and “%(other)s” both have a seat at “%(session)s”, which couldn't go on without one of them. "
            "Give one seat to someone else, or close the session, first."
        )
        raise Conflict("both_seated", detail % {"one": player, "other": into, "session": session}, session=session.pk)
    kept, given_up = people.index(into.pk), people.index(player.pk)
    vacate_seat(caller, session, kept if kept in session.sitting_out else given_up)


def unmerge_player(caller: Caller, player_id: int) -> Player:
    """Undoes a merge under the club's lock: the player gets back what was recorded under their own id.

    Refuses a player who isn't merged.
    """
    with club_write(caller.club.pk):
        player = get_player(caller.club, player_id)
        if (was := player.merged_into_id) is None:
            raise Conflict("not_merged", _("“%(name)s” hasn't been merged.") % {"name": player})
        player.merged_into = None
        player.save(update_fields=["merged_into"])
        _announce(player.club_id, player.pk, "player.unmerged", into=was)
        for session in _sessions_showing(player.club_id, was):
            save_session(session)
        return player


def erase_player(caller: Caller, player_id: int, searched: Mentions | None = None, *, by_admin: bool = True) -> Player:
    """Removes a person's names for good, aliases included, and keeps their numbers. It takes the club's lock.

    Under the lock it searches only what is new since `searched`. Refuses an unknown id.
    """
    searched = searched or search_before_erasing(caller.club, player_id)
    with club_write(caller.club.pk):
        ids = Merges.of(caller.club.pk).ids_of(player_id)
        identities = Player.objects.filter(pk__in=ids)
        blot_out(search_the_rest(caller.club.pk, ids, searched), by_admin=by_admin)
        forget_claims(ids)
        identities.update(name="", label="", name_key="", label_key="", external_id="", retired=True, erased=True)
        for hook in hooks.after_erasing:
            hook(ids)
        _announce(caller.club.pk, ids[0], "player.erased", aliases=ids[1:])
        return get_player(caller.club, player_id)
