"""The one write path: the API, the pad, the admin, imports and refereed rounds all record rounds here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from ledger import rows
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.play import hooks
from ledger.play.booking import announce_rounds, book
from ledger.play.models import Round, Session
from ledger.play.moments import club_moment
from ledger.play.sessions import get_session, playing, require_open, save_session
from ledger.play.settling import require_different_people, settle_into
from ledger.play.setups import carry_seat, require_setup
from ledger.play.totals import holdings
from ledger.refusals import Conflict, Invalid, Missing, refusing_at


@dataclass(frozen=True, slots=True)
class Draft:
    entered: Mapping[str, Any]
    """The round in one of its game's forms."""
    number: int | None = None
    setup: int | None = None
    played_at: date | datetime | None = None
    table: Mapping[str, Any] | None = None
    """Fields of `games.contract.Table` that the session doesn't know, such as an old sheet's `club_share`."""


def get_round(session: Session, number: int) -> Round:
    if played := session.rounds.filter(number=number).first():
        return played
    raise Missing("round_not_found", _("This session has no round %(number)s.") % {"number": number})


def record_round(caller: Caller, session_id: int, draft: Draft) -> Round:
    with playing(caller, session_id) as session:
        played = _Scorer(caller, session).settle(draft)
        _ask_hooks(session, [played])
        _store(caller, session, [played])
        return played


def record_rounds(caller: Caller, session_id: int, drafts: Sequence[Draft], *, quietly: bool = False) -> list[Round]:
    """All or nothing; a refusal's path starts with the draft's index. `quietly` adds no event for each round."""
    with playing(caller, session_id) as session:
        scorer, rounds = _Scorer(caller, session), []
        for index, draft in enumerate(drafts):
            with refusing_at(index):
                rounds.append(scorer.settle(draft))
        _ask_hooks(session, rounds)
        _store(caller, session, rounds, quietly=quietly)
        return rounds


def record_begun_round(caller: Caller, session_id: int, played: Round, entered: Mapping[str, Any]) -> Round:
    """A round that has the seats, rules and table with which it began, whatever the session's are by now."""
    with playing(caller, session_id) as session:
        merges, played.position = Merges.of(session.club_id), session.next_round
        date_round(session, played, None)
        _fill(caller, session, played, entered, merges)
        session.due_seat = carry_seat(played.next_due, merges.people(played.seats), merges.people(session.seats))
        _store(caller, session, [played])
        return played


def preview_round(caller: Caller, session_id: int, draft: Draft) -> Round:
    """What `record_round` would store."""
    session = get_session(caller, session_id)
    require_open(session)
    played = _Scorer(caller, session).settle(draft)
    _ask_hooks(session, [played])
    return played


def _ask_hooks(session: Session, rounds: Sequence[Round]) -> None:
    for hook in hooks.before_rounds:
        hook(session, rounds)


def insert_round(
    caller: Caller, session_id: int, draft: Draft, before: int, reason: str = "", *, dry_run: bool = False
) -> Round:
    """A forgotten round. It takes the next number, and the seats, rules, stacks and time of the round it precedes."""
    with playing(caller, session_id) as session:
        _require_number(session, draft.number)
        later = session.rounds.filter(number=before).first()
        if later is None:
            detail = _("This session has no round %(number)s.") % {"number": before}
            raise Invalid("unknown_round", detail, at=["before"])
        table = {key: value for key, value in later.table.items() if key in ("stacks", "due")}
        played = Round(seats=later.seats, rules=later.rules, table=table, position=later.position)
        played.played_at, played.day, played.reason = later.played_at, later.day, clean_reason(reason, required=False)
        _fill(caller, session, played, draft.entered, Merges.of(session.club_id))
        if draft.played_at:
            date_round(session, played, draft.played_at)
        if not dry_run:
            session.rounds.filter(position__gte=later.position).update(position=F("position") + 1)
            _store(caller, session, [played], reason=played.reason)
        return played


def date_round(session: Session, played: Round, played_at: date | datetime | None) -> None:
    played.played_at = club_moment(session.club, played_at, "played_at")
    played.day = session.club.day_of(played.played_at)


class _Scorer:
    """Settles a session's next rounds one after another, carrying the stacks and the bank from each to the next."""

    def __init__(self, caller: Caller, session: Session) -> None:
        self.caller, self.session = caller, session
        self.merges = Merges.of(session.club_id)
        self.stacks = holdings(session, self.merges)

    def settle(self, draft: Draft) -> Round:
        session = self.session
        _require_number(session, draft.number)
        require_setup(session, draft.setup)
        table = {"due": session.due_seat, **({"stacks": self.stacks} if self.stacks else {}), **(draft.table or {})}
        played = Round(seats=session.seats, rules=session.rules, table=table, position=session.next_round)
        date_round(session, played, draft.played_at)
        entered = {"sitting_out": session.sitting_out, **draft.entered} if session.sitting_out else draft.entered
        _fill(self.caller, session, played, entered, self.merges)
        session.due_seat = played.next_due
        if self.stacks:
            self.stacks = [held + (score or 0) for held, score in zip(self.stacks, played.scores, strict=True)]
        return played


def _require_number(session: Session, number: int | None) -> None:
    if number is None or number == session.next_round:
        return
    taken = session.rounds.filter(number=number).first()
    if taken:
        code, detail = "round_taken", _("Round %(number)s has already been recorded. The next one is %(next)s.")
    else:
        code, detail = "round_out_of_order", _("The next round is %(next)s, not %(number)s.")
    detail %= {"number": number, "next": session.next_round}
    raise Conflict(code, detail, at=["number"], round=taken, next_round=session.next_round)


def _fill(caller: Caller, session: Session, played: Round, entered: Mapping[str, Any], merges: Merges) -> None:
    played.session, played.number, played.actor = session, session.next_round, caller.actor
    settle_into(session.game, played, entered)
    require_different_people(played, merges)
    session.next_round += 1


def _store(
    caller: Caller, session: Session, rounds: Sequence[Round], *, reason: str = "", quietly: bool = False
) -> None:
    book(caller, session, rounds, reason)
    rows.insert(rounds)
    save_session(session, "next_round", "due_seat")
    if not quietly:
        announce_rounds(session, Round.Action.RECORDED, rounds)
