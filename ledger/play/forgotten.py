"""Putting in a round that was played and not recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.play.drafts import (
    Draft,
    carried_seat,
    moment_of,
    require_number,
    require_within_link,
    rules_for,
    seats_for,
    still_resting,
)
from ledger.play.hooks import RoundWrite
from ledger.play.models import Round, Session
from ledger.play.recording import NextRound
from ledger.play.sessions import get_session
from ledger.play.settling import Setting, settle_or_refuse
from ledger.play.storing import Write, new_write, record, require_state
from ledger.refusals import Invalid, Refusal


def insert_round(caller: Caller, session_id: int, draft: Draft, before: int, reason: str = "") -> Round:
    """Plans and stores a forgotten round, under the club's lock."""
    with club_write(caller.club.pk):
        return record(plan_forgotten(caller, session_id, draft, before, reason))[0]


def plan_forgotten(caller: Caller, session_id: int, draft: Draft, before: int, reason: str) -> Write:
    """Settles a forgotten round, to go in before another with the next number. It takes no lock and stores nothing.

    What the draft doesn't say is as in that other round: seats, who sat out, rules, stacks and time. A closed session
    takes one from whoever may amend it, and there `before` may be the next number, for a round at the very end.
    """
    session, merges = get_session(caller, session_id), Merges.of(caller.club.pk)
    require_state(caller, session, RoundWrite.FORGOTTEN)
    require_within_link(caller, session, draft)
    require_number(session, draft.number, session.next_round)
    reason = clean_reason(reason, required=False)
    setting, sitting_out, position = _place_before(session, before)
    seats = seats_for(session, draft, setting.seats, merges)
    resting = still_resting(sitting_out, setting.seats, seats, merges)
    setting = _changed_setting(session, setting, merges, seats, rules_for(session, draft, setting.rules))
    if draft.played_at:
        moment = moment_of(session, draft)
        setting = replace(setting, played_at=moment, day=session.club.day_of(moment))
    try:
        settled = settle_or_refuse(setting, {**resting, **draft.entered}, merges)
    except Refusal as refusal:
        # A round that has something for every seat says by that that nobody sat out.
        try:
            settled = settle_or_refuse(setting, draft.entered, merges)
        except Refusal:
            raise refusal from None
    place = {"position": position, "reason": reason, "put_before": before}
    return new_write(caller, session, merges, RoundWrite.FORGOTTEN, [settled], **place)


def _place_before(session: Session, before: int) -> tuple[Setting, list[int], int]:
    """The setting, the seats that sat out and the position that a forgotten round takes before this one."""
    if later := session.rounds.filter(number=before).first():
        setting = replace(Setting.of(session.game, later), club_share=0, any_count=False, slip_rounds=())
        return setting, later.entered.get("sitting_out", []), later.position
    if not (session.closed_at and before == session.next_round):
        detail = _("This session has no round %(number)s.") % {"number": before}
        raise Invalid("unknown_round", detail, at=["before"])
    last = session.rounds.order_by("-position").first()
    moment, day = (last.played_at, last.day) if last else (session.opened_at, session.day)
    return replace(NextRound(session).setting(Draft({})), played_at=moment, day=day), session.sitting_out, before


def _changed_setting(
    session: Session, setting: Setting, merges: Merges, seats: Sequence[int], rules: Mapping[str, Any]
) -> Setting:
    """A past round's setting for other seats or rules. The bank and each stack stay with their player."""
    stack, stacks = GAMES[session.game].starting_stack(rules), None
    if stack is not None:
        # Someone whose holding wasn't recorded has the starting stack.
        held = dict(zip(merges.people(setting.seats), setting.stacks or (), strict=False))
        stacks = [held.get(person, stack) for person in merges.people(seats)]
    due = carried_seat(setting.due, setting.seats, seats, merges)
    return replace(setting, seats=tuple(seats), rules=rules, stacks=stacks, due=due)
