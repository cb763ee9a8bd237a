"""Points outside any round: penalties and bonuses, which are scores, and top-ups, which aren't."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.clubs.players import referenced_player
from ledger.clubs.roles import Role
from ledger.events.outbox import announce
from ledger.journal.models import Transaction
from ledger.journal.posting import CLUB, Posting, post, reverse
from ledger.play.link_limits import require_link_may_adjust
from ledger.play.models import Adjustment, Reversible, Session, TopUp
from ledger.play.moments import club_moment
from ledger.play.sessions import amending, playing, save_session, seated_ids
from ledger.play.totals import holdings, session_tally, session_totals
from ledger.refusals import Conflict, Invalid, Missing, refusing_at


def adjust_in_session(caller: Caller, session_id: int, player_id: int, amount: int, reason: str) -> Adjustment:
    """Posts a penalty (below zero) or bonus that counts in a session's totals, under the club's lock.

    It is dated to the last round's day. Refuses a player who isn't in the session, and a closed session that the caller
    may not amend.
    """
    with amending(caller, session_id) as session:
        merges = Merges.of(session.club_id)
        rounds_of = {line.player.pk: line.rounds for line in session_totals(session, merges)}
        if (person := merges.person(player_id)) not in rounds_of:
            raise _not_in_session(player_id)
        require_link_may_adjust(caller, rounds_of[person])
        # Under the id that sat here, so that it goes back with their rounds if a merge is undone.
        player_id = seated_ids(session, merges)[person]
        last = session.rounds.standing().order_by("-position").first()
        return _adjust(caller, session.game, session, last.day if last else session.day, player_id, amount, reason)


def adjust_in_club(
    caller: Caller, game: str, player_id: int, amount: int, reason: str, day: date | None = None
) -> Adjustment:
    """Posts a penalty (below zero) or bonus that counts in the standings alone, under the club's lock.

    It is dated today unless a day is given. Refuses an unknown game or player.
    """
    with refusing_at("game"):
        game_named(game)
    day = caller.club.day_of(club_moment(caller.club, day, "day"))
    with club_write(caller.club.pk):
        with refusing_at("player"):
            referenced_player(caller.club, player_id)
        # Under the id given, even an alias's, so that it goes back to them if their merge is undone.
        return _adjust(caller, game, None, day, player_id, amount, reason)


def _adjust(
    caller: Caller, game: str, session: Session | None, day: date, player_id: int, amount: int, reason: str
) -> Adjustment:
    reason = clean_reason(reason)
    if not 0 < abs(amount) <= MAX_SCORE:
        detail = _("A penalty or bonus is a whole number other than 0, within ±%(most)s.") % {"most": MAX_SCORE}
        raise Invalid("out_of_range", detail, at=["amount"])
    reference = {"session": session.pk} if session else {}
    posting = Posting(Transaction.Kind.ADJUSTMENT, day, [(player_id, amount), (CLUB, -amount)], reference)
    [transaction_id] = post(caller, game, [posting], reason)
    adjustment = Adjustment.objects.create(
        club=caller.club,
        game=game,
        session=session,
        day=day,
        player_id=player_id,
        amount=amount,
        reason=reason,
        actor=caller.actor,
        transaction_id=transaction_id,
    )
    if session:
        session.voided_at = None
    _spread(caller, "adjustment.recorded", adjustment, session, total=amount)
    return adjustment


def reverse_adjustment(caller: Caller, adjustment_id: int, reason: str) -> Adjustment:
    """Reverses a penalty or bonus under the club's lock. It stays listed.

    Refuses an unknown id, one already reversed, and one in a closed session that the caller may not amend. One that
    belongs to no session takes an admin.
    """
    with club_write(caller.club.pk):
        adjustment = Adjustment.objects.filter(club=caller.club, pk=adjustment_id).first()
        if adjustment is None or caller.session_id not in (None, adjustment.session_id):
            detail = _("This club has no penalty or bonus %(id)s.") % {"id": adjustment_id}
            raise Missing("adjustment_not_found", detail)
        with _amending_if_any(caller, adjustment.session_id) as session:
            _mark_reversed(caller, adjustment, reason)
            reverse(caller, [adjustment.transaction_id], adjustment.reversal_reason)
            _spread(caller, "adjustment.reversed", adjustment, session, total=-adjustment.amount)
        return adjustment


@contextmanager
def _amending_if_any(caller: Caller, session_id: int | None) -> Iterator[Session | None]:
    if session_id is None:
        caller.require(Role.ADMIN)
        yield None
    else:
        with amending(caller, session_id) as session:
            yield session


def top_up(caller: Caller, session_id: int, player_id: int, amount: int, reason: str = "") -> TopUp:
    """Adds to a seated player's stack, under the club's lock. It is no score.

    Refuses an amount out of range, a player with no seat, and a session that is closed or has no stacks.
    """
    reason = clean_reason(reason, required=False)
    if not 0 < amount <= MAX_SCORE:
        detail = _("A top-up is a whole number from 1 to %(most)s.") % {"most": MAX_SCORE}
        raise Invalid("out_of_range", detail, at=["amount"])
    with playing(caller, session_id) as session:
        merges = Merges.of(session.club_id)
        held, people = holdings(session, merges), merges.people(session.seats)
        if held is None:
            raise Invalid("no_stacks", _("This session isn't played with stacks, so there is nothing to top up."))
        if (person := merges.person(player_id)) not in people:
            raise _not_in_session(player_id)
        seat = people.index(person)
        added = session.top_ups.create(
            player_id=session.seats[seat],
            amount=amount,
            shortfall=max(-held[seat], 0),
            reason=reason,
            actor=caller.actor,
        )
        _spread(caller, "top_up.recorded", added, session, topped_up=amount + added.shortfall)
        return added


def reverse_top_up(caller: Caller, session_id: int, top_up_id: int, reason: str) -> TopUp:
    """Takes a top-up back under the club's lock. It stays listed.

    Refuses an unknown id, one already reversed, and a closed session that the caller may not amend.
    """
    with amending(caller, session_id) as session:
        added = session.top_ups.filter(pk=top_up_id).first()
        if added is None:
            raise Missing("top_up_not_found", _("This session has no top-up %(id)s.") % {"id": top_up_id})
        _mark_reversed(caller, added, reason)
        _spread(caller, "top_up.reversed", added, session, topped_up=-added.amount - added.shortfall)
        return added


def _not_in_session(player_id: int) -> Invalid:
    return Invalid("not_seated", _("Player %(id)s has no seat in this session.") % {"id": player_id}, at=["player"])


def _mark_reversed(caller: Caller, row: Reversible, reason: str) -> None:
    if row.reversed_at:
        raise Conflict("already_reversed", _("This has already been reversed."))
    row.reversed_at, row.reversed_by, row.reversal_reason = timezone.now(), caller.actor, clean_reason(reason)
    row.save()


def _spread(
    caller: Caller, event: str, row: Reversible, session: Session | None, *, total: int = 0, topped_up: int = 0
) -> None:
    """Adds the change to the session's totals, if there is a session, and announces it."""
    if session:
        totals = session_tally()
        totals.add((session.pk, row.player_id), total, 0, topped_up)
        totals.save()
        save_session(session, "voided_at")
    announce(caller.club.pk, event, session.pk if session else None, id=row.pk, player=row.player_id, amount=row.amount)
