"""Recording rounds: the API, the pad, the admin and refereed rounds all come here with what was entered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.clubs.players import Reference, existing_players
from ledger.play.booking import announce_rounds
from ledger.play.hooks import Kind
from ledger.play.models import Round, Session
from ledger.play.moments import club_moment
from ledger.play.remembering import Memory
from ledger.play.sessions import check_seat_count, get_session, seated_ids
from ledger.play.settling import Setting, Settled, settle_or_refuse
from ledger.play.setups import carry_seat, require_setup
from ledger.play.storing import Write, check, new_rows, require_state, store
from ledger.play.totals import holdings_by_person
from ledger.refusals import Conflict, Invalid, Missing, Refusal, refusing_at


@dataclass(frozen=True, slots=True)
class Draft:
    entered: Mapping[str, Any]
    """The round in one of its game's forms."""
    number: int | None = None
    setup: int | None = None
    played_at: date | datetime | None = None
    table: Mapping[str, Any] | None = None
    """Fields of `games.contract.Table` that the session doesn't know, such as an old sheet's `club_share`."""
    players: Sequence[Reference] | None = None
    """Who sat where for this round, if not as the session has them. Each must have had a seat in it."""
    rules: object = None
    """The house rules of this round, over the session's."""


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


def record_rounds(caller: Caller, session_id: int, drafts: Sequence[Draft], *, quietly: bool = False) -> list[Round]:
    """As `record_round` for several, all or nothing.

    A refusal's path starts with the draft's index. `quietly` leaves out the event for each round.
    """
    with club_write(caller.club.pk):
        return record(plan_rounds(caller, session_id, drafts), quietly=quietly)


def preview_round(caller: Caller, session_id: int, draft: Draft) -> Round:
    """What `record_round` would store. It refuses the same, and takes no lock."""
    write = plan_round(caller, session_id, draft)
    check(write)
    return write.rounds[0]


def insert_round(
    caller: Caller, session_id: int, draft: Draft, before: int, reason: str = "", *, dry_run: bool = False
) -> Round:
    """Puts a forgotten round in before another, under the club's lock. It gets the next number.

    What the draft doesn't say is as in that other round: seats, who sat out, rules, stacks and time. A closed session
    takes one from whoever may amend it, and there `before` may be the next number, for a round at the very end.
    """
    if dry_run:
        write = _plan_forgotten(caller, session_id, draft, before, reason)
        check(write)
        return write.rounds[0]
    with club_write(caller.club.pk):
        return record(_plan_forgotten(caller, session_id, draft, before, reason))[0]


def record_refereed(caller: Caller, session_id: int, setting: Setting, entered: Mapping[str, Any]) -> Round:
    """Stores a round in the setting with which it began, whatever the session's is by now. It takes the club's lock."""
    with club_write(caller.club.pk):
        session, merges = get_session(caller, session_id), Merges.of(caller.club.pk)
        rounds = new_rows(caller, session, [settle_or_refuse(setting, entered, merges)])
        return record(Write(caller, session, Kind.REFEREED, rounds, merges=merges))[0]


def record_begun_round(caller: Caller, session_id: int, played: Round, entered: Mapping[str, Any]) -> Round:
    """As `record_refereed`, with the seats, rules and table of an unsaved round."""
    game, now = get_session(caller, session_id).game, timezone.now()
    rules = GAMES[game].read_rules(played.rules)
    setting = Setting(game, tuple(played.seats), rules, now, caller.club.day_of(now), **played.table)
    return record_refereed(caller, session_id, setting, entered)


def record(write: Write, *, quietly: bool = False) -> list[Round]:
    """Stores planned rounds and announces them, under the club's lock. Refuses what `storing.store` does."""
    store(write, then=lambda: announce_rounds(write.session, Round.Action.RECORDED, () if quietly else write.rounds))
    return list(write.rounds)


def plan_round(caller: Caller, session_id: int, draft: Draft) -> Write:
    """Reads the session and settles its next round. It takes no lock and stores nothing."""
    table = NextRound(get_session(caller, session_id))
    require_state(caller, table.session, Kind.NEW, [_moment(table.session, draft)])
    return table.write(caller, [table.play(draft)])


def plan_rounds(caller: Caller, session_id: int, drafts: Sequence[Draft]) -> Write:
    """As `plan_round` for several in a row. A refusal's path starts with the draft's index."""
    table, moments, settled = NextRound(get_session(caller, session_id)), [], []
    for index, draft in enumerate(drafts):
        with refusing_at(index):
            moments.append(_moment(table.session, draft))
    require_state(caller, table.session, Kind.NEW, moments)
    for index, draft in enumerate(drafts):
        with refusing_at(index):
            settled.append(table.play(draft))
    return table.write(caller, settled)


class NextRound:
    """A session's next round. `play` settles it and carries the stacks and the bank on to the one after."""

    def __init__(self, session: Session) -> None:
        self.session, self.memory = session, Memory.of(session)
        self.merges = self.memory.recall("merges", lambda: Merges.of(session.club_id))
        self.number, self.due = session.next_round, session.due_seat
        self.rules = GAMES[session.game].read_rules(session.rules)
        self._played: list[Settled] = []
        self._points: dict[int, int] | None = None

    def setting(self, draft: Draft) -> Setting:
        session, merges, moment = self.session, self.merges, _moment(self.session, draft)
        seats = _seats_for(session, draft, session.seats, merges)
        rules = _rules_for(session, draft, self.rules)
        due, stacks = _carried(self.due, session.seats, seats, merges), self._stacks(seats, rules)
        setting = Setting(session.game, seats, rules, moment, session.club.day_of(moment), due, stacks)
        return replace(setting, **draft.table) if draft.table else setting

    def play(self, draft: Draft) -> Settled:
        session, merges = self.session, self.merges
        _require_number(session, draft.number, self.number)
        require_setup(session, draft.setup)
        setting = self.setting(draft)
        resting = _still_resting(session.sitting_out, session.seats, setting.seats, merges)
        settled = settle_or_refuse(setting, {**resting, **draft.entered}, merges)
        self.number, self.due = self.number + 1, _carried(settled.next_due, setting.seats, session.seats, merges)
        self._played.append(settled)
        return settled

    def write(self, caller: Caller, settled: Sequence[Settled]) -> Write:
        rounds = new_rows(caller, self.session, settled)
        return Write(caller, self.session, Kind.NEW, rounds, merges=self.merges, memory=self.memory)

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


def _plan_forgotten(caller: Caller, session_id: int, draft: Draft, before: int, reason: str) -> Write:
    session, merges = get_session(caller, session_id), Merges.of(caller.club.pk)
    require_state(caller, session, Kind.FORGOTTEN)
    _require_number(session, draft.number, session.next_round)
    reason = clean_reason(reason, required=False)
    setting, sitting_out, position = place_before(session, before)
    seats = _seats_for(session, draft, setting.seats, merges)
    resting = _still_resting(sitting_out, setting.seats, seats, merges)
    setting = changed_setting(session, setting, merges, seats, _rules_for(session, draft, setting.rules))
    if draft.played_at:
        moment = _moment(session, draft)
        setting = replace(setting, played_at=moment, day=session.club.day_of(moment))
    try:
        settled = settle_or_refuse(setting, {**resting, **draft.entered}, merges)
    except Refusal as refusal:
        # A round that has something for every seat says by that that nobody sat out.
        try:
            settled = settle_or_refuse(setting, draft.entered, merges)
        except Refusal:
            raise refusal from None
    rounds = new_rows(caller, session, [settled], position=position, reason=reason, put_before=before)
    return Write(caller, session, Kind.FORGOTTEN, rounds, reason, merges=merges)


def place_before(session: Session, before: int) -> tuple[Setting, list[int], int]:
    """The setting, the seats that sat out and the position that a forgotten round takes before this one."""
    if later := session.rounds.filter(number=before).first():
        setting = replace(Setting.of(session.game, later), club_share=0, any_count=False)
        return setting, later.entered.get("sitting_out", []), later.position
    if not (session.closed_at and before == session.next_round):
        detail = _("This session has no round %(number)s.") % {"number": before}
        raise Invalid("unknown_round", detail, at=["before"])
    last = session.rounds.order_by("-position").first()
    moment, day = (last.played_at, last.day) if last else (session.opened_at, session.day)
    return replace(NextRound(session).setting(Draft({})), played_at=moment, day=day), session.sitting_out, before


def changed_setting(
    session: Session, setting: Setting, merges: Merges, seats: Sequence[int], rules: Mapping[str, Any]
) -> Setting:
    """A past round's setting for other seats or rules. The bank and each stack stay with their player."""
    stack, stacks = GAMES[session.game].starting_stack(rules), None
    if stack is not None:
        # Someone whose holding wasn't recorded has the starting stack.
        held = dict(zip(merges.people(setting.seats), setting.stacks or (), strict=False))
        stacks = [held.get(person, stack) for person in merges.people(seats)]
    due = _carried(setting.due, setting.seats, seats, merges)
    return replace(setting, seats=tuple(seats), rules=rules, stacks=stacks, due=due)


def _moment(session: Session, draft: Draft) -> datetime:
    return club_moment(session.club, draft.played_at, "played_at")


def _rules_for(session: Session, draft: Draft, otherwise: Mapping[str, Any]) -> Mapping[str, Any]:
    if draft.rules is None:
        return otherwise
    with refusing_at("rules"):
        return GAMES[session.game].read_rules(draft.rules, otherwise)


def _seats_for(session: Session, draft: Draft, otherwise: Sequence[int], merges: Merges) -> tuple[int, ...]:
    if draft.players is None:
        return tuple(otherwise)
    # The usual case, which needs no query: the round names by id those who sit there anyway.
    id_of = dict(zip(merges.people(otherwise), otherwise, strict=True))
    named = [id_of.get(merges.person(each.get("id", 0)), 0) if len(each) == 1 else 0 for each in draft.players]
    check_seat_count(GAMES[session.game], len(named))
    if all(named) and len(set(named)) == len(named):
        return tuple(named)
    players, id_of = existing_players(session.club, draft.players), seated_ids(session, merges) | id_of
    for seat, player in enumerate(players):
        if player.pk not in id_of:
            detail = _("“%(name)s” has never had a seat in this session.") % {"name": player}
            raise Invalid("not_seated", detail, at=["players", seat])
    return tuple(id_of[player.pk] for player in players)


def _carried(seat: int, before: Sequence[int], after: Sequence[int], merges: Merges) -> int:
    return seat if tuple(before) == tuple(after) else carry_seat(seat, merges.people(before), merges.people(after))


def _still_resting(
    sitting_out: Sequence[int], before: Sequence[int], after: Sequence[int], merges: Merges
) -> dict[str, list[int]]:
    """The default `sitting_out` for a round: the same people as before, or nobody if its players differ."""
    was, now = merges.people(before), merges.people(after)
    if not sitting_out or sorted(was) != sorted(now):
        return {}
    return {"sitting_out": list(sitting_out) if was == now else sorted(now.index(was[seat]) for seat in sitting_out)}


def _require_number(session: Session, number: int | None, next_round: int) -> None:
    if number is None or number == next_round:
        return
    taken = session.rounds.filter(number=number).first()
    if taken:
        code, detail = "round_taken", _("Round %(number)s has already been recorded. The next one is %(next)s.")
    else:
        code, detail = "round_out_of_order", _("The next round is %(next)s, not %(number)s.")
    detail %= {"number": number, "next": next_round}
    raise Conflict(code, detail, at=["number"], round=taken, next_round=next_round)
