"""Starting a deal, taking its actions, and ending it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games import GAMES
from games.errors import GameError
from games.errors import Malformed as BadShape
from games.referee import Untimely
from games.referees import REFEREES
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.deals.finding import get_deal, players_of, require_running
from ledger.deals.hidden import Progress, View, shuffle_into
from ledger.deals.models import ABANDONED, Deal
from ledger.deals.seats import issue_keys, seat_of
from ledger.events.outbox import announce
from ledger.play.drafts import Draft
from ledger.play.models import Session
from ledger.play.recording import NextRound, record_refereed
from ledger.play.sessions import playing, require_open
from ledger.play.settling import Setting
from ledger.play.setups import require_setup
from ledger.play.storing import check_dealing
from ledger.refusals import Conflict, Forbidden, Invalid, Malformed, Refusal, reader_language, refusing_at


def start_deal(
    caller: Caller, session_id: int, options: Mapping[str, Any], *, setup: int | None = None, keep_seats: bool = False
) -> tuple[Deal, list[Secret | None]]:
    """Shuffles and starts a deal under the club's lock. Returns it and the seats' links.

    Refuses a closed session, a stale `setup`, a second running deal, and `options` that the game doesn't allow.
    A server with dealing off refuses every one.
    """
    if not settings.DEALING:
        raise Forbidden("dealing_off", _("This server only keeps score. It deals no cards."))
    with playing(caller, session_id) as session:
        require_setup(session, setup)
        _require_free(session)
        table = NextRound(session)
        setting = table.setting(Draft({}))
        deal = Deal(
            session=session,
            seats=list(setting.seats),
            rules=setting.rules,
            table=setting.table,
            options={"sitting_out": session.sitting_out, **options},
            number=session.next_round,
            started_by=caller.actor,
        )
        with refusing_at():
            shuffle_into(deal)
        view = Progress(deal).view(None)
        check_dealing(caller, session, setting, view.playing, table.merges)
        deal.save()
        announce(session.club_id, "deal.started", session.pk, **_progress_of(deal, view))
        return deal, issue_keys(caller, deal, view.playing, keep_seats=keep_seats)


def _require_free(session: Session) -> None:
    if session.game not in REFEREES:
        raise Invalid("no_referee", _("This game can be scored, but not refereed."))
    if running := session.deals.filter(ended_at=None).values_list("pk", flat=True).first():
        detail = _("This session is in the middle of a refereed round. Finish it or abandon it first.")
        raise Conflict("deal_running", detail, deal=running)


def _setting_at_the_end(caller: Caller, deal: Deal) -> Setting:
    game, now = deal.session.game, timezone.now()
    rules = GAMES[game].read_rules(deal.rules)
    return Setting(game, tuple(deal.seats), rules, now, caller.club.day_of(now), **deal.table)


def take_action(
    caller: Caller, deal_id: int, action: Mapping[str, Any], *, seat: int | None = None, step: int | None = None
) -> Deal:
    """Plays an action for the caller's seat, under the club's lock. The last action records the round.

    With real cards a scorer may enter any `seat`'s. Refuses another's seat, a stale `step`, and an action that is
    untimely or against the rules.
    """
    own_seat = seat_of(caller)
    with club_write(caller.club.pk):
        deal = get_deal(caller, deal_id)
        progress = Progress(deal)
        if own_seat is None:
            seat = _seat_entered_for(caller, progress.view(None), seat)
        elif seat not in (None, own_seat):
            raise Forbidden("not_your_seat", _("A seat's token acts for that seat alone."), at=["seat"])
        else:
            seat = own_seat
        _require_timely(deal, progress, seat, step)
        return _take(caller, deal, progress, seat, action)


def _seat_entered_for(caller: Caller, view: View, seat: int | None) -> int:
    caller.require(Role.SCORER)
    if not view.scorer_may_enter:
        raise Forbidden("seat_only", _("This needs a seat's own token. A scorer can only make the default move."))
    if seat is None:
        raise Malformed("missing_field", _("Say which seat this is for."), at=["seat"])
    if seat not in view.playing:
        raise Invalid("unknown_seat", _("Nobody plays in seat %(seat)s of this round.") % {"seat": seat}, at=["seat"])
    return seat


def make_default_move(caller: Caller, deal_id: int, *, seat: int | None = None, step: int | None = None) -> Deal:
    """Plays the mildest action for someone absent, under the club's lock: `seat`, or the first awaited.

    Refuses a deal that has ended, a closed session, a stale `step`, and a seat that isn't awaited.
    """
    with club_write(caller.club.pk):
        deal = get_deal(caller, deal_id)
        require_running(deal)
        progress = Progress(deal)
        waiting = progress.view(None).waiting
        seat = waiting[0] if seat is None else seat
        _require_timely(deal, progress, seat, step)
        if seat not in waiting:
            raise Conflict("out_of_turn", _("The table isn't waiting for this seat."), at=["seat"])
        return _take(caller, deal, progress, seat, None)


def _require_timely(deal: Deal, progress: Progress, seat: int, step: int | None) -> None:
    require_running(deal)
    require_open(deal.session)
    if step is not None and progress.has_moved_on(seat, step):
        raise Conflict("stale_step", _("The round has moved on since you last saw it."), at=["step"], step=deal.step)


def _take(caller: Caller, deal: Deal, progress: Progress, seat: int, action: Mapping[str, Any] | None) -> Deal:
    by_scorer = caller.deal_id is None
    with _naming_players(deal):
        progress.take(seat, action, caller.actor, by_scorer=by_scorer)
    view = progress.view(None)
    announce(caller.club.pk, "deal.moved", deal.session_id, **_progress_of(deal, view), seat=seat, by_scorer=by_scorer)
    if not view.waiting:
        deal.round = record_refereed(caller, deal.session_id, _setting_at_the_end(caller, deal), progress.entered())
        deal.ended_at, deal.ended_by = timezone.now(), caller.actor
        announce(caller.club.pk, "deal.settled", deal.session_id, deal=deal.pk, round=deal.round.number)
    deal.save()
    return deal


@contextmanager
def _naming_players(deal: Deal) -> Iterator[None]:
    """Has a game's refusal call people by name, and makes an untimely action a conflict."""
    try:
        yield
    except GameError as error:
        kind: type[Refusal] = (
            Conflict if isinstance(error, Untimely) else Malformed if isinstance(error, BadShape) else Invalid
        )
        detail = error.message.text(reader_language(), [str(player) for player in players_of(deal)])
        raise kind(error.message.code, detail, at=error.path or None, params=dict(error.message.params)) from None


def abandon_deal(caller: Caller, deal_id: int) -> Deal:
    """Ends a deal with no score and no hand shown, under the club's lock. Refuses one that is settled.

    Doing it twice changes nothing, and the session needn't be open.
    """
    with club_write(caller.club.pk):
        deal = get_deal(caller, deal_id)
        if deal.phase != ABANDONED:
            require_running(deal)
            deal.phase, deal.ended_at, deal.ended_by = ABANDONED, timezone.now(), caller.actor
            deal.save()
            announce(caller.club.pk, "deal.abandoned", deal.session_id, deal=deal.pk)
        return deal


def _progress_of(deal: Deal, view: View) -> dict[str, Any]:
    """The `data` of a deal's event: its step and phase, and never an action itself."""
    return {"deal": deal.pk, "step": view.step, "phase": view.phase, "waiting": view.waiting}
