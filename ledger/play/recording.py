"""Recording rounds: the API, the pad, the admin and refereed rounds all come here with what was entered."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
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
from ledger.play.sessions import get_session
from ledger.play.settling import Setting, Settled, settle_or_refuse
from ledger.play.setups import require_setup
from ledger.play.storing import Write, new_write, record, require_state
from ledger.play.totals import holdings_by_person
from ledger.refusals import Missing, refusing_at


def get_round(session: Session, number: int) -> Round:
    """The session's round with this number, void or not. Refuses any other with `round_not_found`."""
    if played := session.rounds.filter(number=number).first():
        return played
    raise Missing("round_not_found", _("This session has no round %(number)s.") % {"number": number})


def record_round(caller: Caller, session_id: int, draft: Draft) -> Round:
    """Settles and stores a session's next round, under the club's lock.

    Refuses a closed session, a stale `setup`, a number that is taken, and whatever the game or a hook's `Rule` does.
    """
    with club_write(caller.club.pk):
        return record(plan_round(caller, session_id, draft))[0]


def record_rounds(caller: Caller, session_id: int, drafts: Sequence[Draft]) -> list[Round]:
    """As `record_round` for several, all or nothing. A refusal's path starts with the draft's index."""
    with club_write(caller.club.pk):
        return record(plan_rounds(caller, session_id, drafts))


def record_refereed(caller: Caller, session_id: int, setting: Setting, entered: Mapping[str, Any]) -> Round:
    """Stores a round in the setting with which it began, whatever the session's is by now. It takes the club's lock."""
    with club_write(caller.club.pk):
        session, merges = get_session(caller, session_id), Merges.of(caller.club.pk)
        settled = settle_or_refuse(setting, entered, merges)
        return record(new_write(caller, session, merges, RoundWrite.REFEREED, [settled]))[0]


def plan_round(caller: Caller, session_id: int, draft: Draft) -> Write:
    """Reads the session and settles its next round. It takes no lock and stores nothing."""
    table = NextRound(get_session(caller, session_id))
    require_within_link(caller, table.session, draft)
    require_state(caller, table.session, RoundWrite.NEW, [moment_of(table.session, draft)])
    return table.write(caller, [table.play(draft)])


def plan_rounds(caller: Caller, session_id: int, drafts: Sequence[Draft]) -> Write:
    """As `plan_round` for several in a row. A refusal's path starts with the draft's index."""
    table, moments, settled = NextRound(get_session(caller, session_id)), [], []
    for index, draft in enumerate(drafts):
        with refusing_at(index):
            require_within_link(caller, table.session, draft)
            moments.append(moment_of(table.session, draft))
    require_state(caller, table.session, RoundWrite.NEW, moments)
    for index, draft in enumerate(drafts):
        with refusing_at(index):
            settled.append(table.play(draft))
    return table.write(caller, settled)


class NextRound:
    """A session's next round. `play` settles it and carries the stacks and the bank on to the one after."""

    def __init__(self, session: Session) -> None:
        self.session, self.merges = session, Merges.of(session.club_id)
        self.number, self.due = session.next_round, session.due_seat
        self.rules = GAMES[session.game].read_rules(session.rules)
        self._played: list[Settled] = []
        self._points: dict[int, int] | None = None

    def setting(self, draft: Draft) -> Setting:
        session, merges, moment = self.session, self.merges, moment_of(self.session, draft)
        seats = seats_for(session, draft, session.seats, merges)
        rules = rules_for(session, draft, self.rules)
        due, stacks = carried_seat(self.due, session.seats, seats, merges), self._stacks(seats, rules)
        return Setting(session.game, seats, rules, moment, session.club.day_of(moment), due, stacks)

    def play(self, draft: Draft) -> Settled:
        session, merges = self.session, self.merges
        require_number(session, draft.number, self.number)
        require_setup(session, draft.setup)
        setting = self.setting(draft)
        resting = still_resting(session.sitting_out, session.seats, setting.seats, merges)
        settled = settle_or_refuse(setting, {**resting, **draft.entered}, merges)
        self.number, self.due = self.number + 1, carried_seat(settled.next_due, setting.seats, session.seats, merges)
        self._played.append(settled)
        return settled

    def write(self, caller: Caller, settled: Sequence[Settled]) -> Write:
        return new_write(caller, self.session, self.merges, RoundWrite.NEW, settled)

    def _stacks(self, seats: Sequence[int], rules: Mapping[str, Any]) -> list[int] | None:
        if (stack := GAMES[self.session.game].starting_stack(rules)) is None:
            return None
        if self._points is None:
            self._points = holdings_by_person(self.session, self.merges)
        while self._played:
            settled = self._played.pop()
            for person, score in zip(self.merges.people(settled.setting.seats), settled.scores, strict=True):
                self._points[person] = self._points.get(person, 0) + (score or 0)
        return [stack + self._points.get(person, 0) for person in self.merges.people(seats)]
