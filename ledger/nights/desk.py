"""Scores that the organiser enters: a table's paper slip, and penalties and bonuses."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.players import referenced_player
from ledger.clubs.roles import Role
from ledger.nights.attendance import not_checked_in
from ledger.nights.cautions import paper_tables
from ledger.nights.models import TableSession
from ledger.nights.organising import LIMITS
from ledger.nights.state import NightState, everyone_at, get_night
from ledger.nights.tables import refuse_during_deal
from ledger.play.adjustments import adjust_in_club, adjust_in_session
from ledger.play.corrections import void_round
from ledger.play.models import Adjustment
from ledger.play.sessions import close_session, get_session, seated_ids
from ledger.play.slips import SlipSeat, write_slip
from ledger.refusals import Conflict, Invalid, Missing, Refusal, refusing_at


class SlipLine(NamedTuple):
    player_id: int
    total: int
    rounds: int | None = None
    """How many of the table's rounds they played, if not all."""


class PaperTable:
    """One table of a seating as the desk sees it: who has sat there, what phones recorded, and any slip so far."""

    def __init__(self, state: NightState, here: TableSession) -> None:
        merges, session = state.club_merges, here.session
        self.here, self.seated = here, merges.people(session.seats)
        self.line_ups = [*(merges.people(each["seats"]) for each in here.earlier_seats), self.seated]
        ids = everyone_at(each["seats"] for each in here.earlier_seats)
        self.ids = dict(zip(merges.people(ids), ids, strict=True)) | seated_ids(session, merges)
        """Everyone who has sat here, with the id under which they did."""
        rounds = list(session.rounds.standing())
        self.slip = next((each for each in rounds if each.number == here.slip), None)
        self.on_phones = len(rounds) - bool(self.slip)
        self.totals: Counter[int] = Counter()
        self.rounds: Counter[int] = Counter()
        """These two leave out the slip, and penalties."""
        for played in (each for each in rounds if each is not self.slip):
            self.totals.update({merges.person(each): score for each, score in played.scores_by_player.items()})
            self.rounds.update(merges.people(played.scores_by_player))
        self.on_slip: dict[int, SlipSeat] = {}
        if slip := self.slip:
            for each, score in slip.scores_by_player.items():
                self.on_slip[merges.person(each)] = SlipSeat(each, score, 1 + slip.further_rounds.get(each, 0))

    def takes(self, people: Collection[int]) -> bool:
        """Whether all of these sat here, and they include a whole table's worth who sat together."""
        return self.ids.keys() >= {*people} and any({*people} >= {*each} for each in self.line_ups)

    def usual_rounds(self) -> int:
        """The rounds that a slip covers unless it says: the seating's, or 1, and no fewer than phones recorded."""
        return max(self.here.seating.rounds or 1, self.on_phones)

    def rest_of(self, line: SlipLine, rounds: int) -> SlipSeat:
        """What a line of a slip for so many rounds adds to those that phones recorded."""
        person, rest = line.player_id, line.total - self.totals[line.player_id]
        if line.rounds is None:
            all_recorded = person not in self.seated and self.rounds[person] and not rest
            return SlipSeat(self.ids[person], rest, 0 if all_recorded else rounds - self.on_phones)
        return SlipSeat(self.ids[person], rest, line.rounds - self.rounds[person])


def hand_in(
    caller: Caller, night_id: int, seating: int, table: int, lines: Sequence[SlipLine], rounds: int | None = None
) -> None:
    """Makes a table's totals and rounds those of its slip, under the club's lock, and closes its session.

    One round holds whatever a phone hasn't recorded, so nothing counts twice; entering the slip again corrects that
    round. It may name anyone who sat there in that seating. One that leaves out a stand-in is the slip so far, and the
    table plays on. Refuses totals that don't sum to zero. Once the session is closed it takes an admin, unless the
    table broke up in the running seating.
    """
    with club_write(caller.club.pk):
        state = NightState(get_night(caller, night_id))
        lines = [each._replace(player_id=state.club_merges.person(each.player_id)) for each in lines]
        paper = _table_for(state, seating, table, [each.player_id for each in lines])
        here, rounds = paper.here, paper.usual_rounds() if rounds is None else rounds
        refuse_during_deal([here])
        if here.broke_up and not here.slip and not here.seating.ended_at:
            caller = replace(caller, role=Role.ADMIN)
        if here.session.closed_at:
            caller.require(Role.ADMIN)
        _check_slip(state, paper, lines, rounds)
        # In seat order, however the slip lists them.
        order = paper.seated if paper.ids.keys() == {*paper.seated} else list(paper.ids)
        seats = [paper.rest_of(each, rounds) for each in sorted(lines, key=lambda each: order.index(each.player_id))]
        try:
            _store(caller, paper, seats, state.night.room.fewest)
        except Refusal as refusal:
            refusal.at = ("totals",)
            raise
        if {*paper.seated} <= {each.player_id for each in lines if each.rounds != 0 or each.total}:
            close_session(caller, here.session_id)


def _table_for(state: NightState, seating: int, table: int, people: Sequence[int]) -> PaperTable:
    """The session at that table which a slip with these names is for. A table that broke up may have had several."""
    found = [PaperTable(state, each) for each in paper_tables(state.seating(seating)) if each.table.number == table]
    if not found:
        detail = _("Table %(table)s has no session in seating %(seating)s.")
        raise Missing("table_not_found", detail % {"table": table, "seating": seating})
    if len({*people}) == len(people) and (fitting := next((each for each in found if each.takes(people)), None)):
        return fitting
    detail = _("Give one total for each at this table: %(names)s.") % {"names": _names(state, found[0].ids)}
    raise Conflict("wrong_players", detail, at=["totals"])


def _names(state: NightState, people: Collection[int]) -> str:
    return ", ".join(str(state.players(people)[each]) for each in people)


def _check_slip(state: NightState, paper: PaperTable, lines: Sequence[SlipLine], rounds: int) -> None:
    scored = [each for each in paper.ids if paper.totals[each] or (each in paper.on_slip and paper.on_slip[each].total)]
    if missing := [each for each in scored if each not in {line.player_id for line in lines}]:
        detail = _("A slip covers the whole seating, so it needs a total for %(names)s too.")
        raise Conflict("seats_changed", detail % {"names": _names(state, missing)}, session=paper.here.session_id)
    if off := sum(each.total for each in lines):
        detail = _("The totals add up to %(sum)s, and must add up to 0.") % {"sum": f"{off:+}"}
        raise Invalid("slip_not_zero", detail, at=["totals"])
    least, most = max(1, paper.on_phones), max(LIMITS["rounds"], paper.on_phones)
    if not least <= rounds <= most:
        detail = _("The table's rounds must be from %(least)s to %(most)s, counting any on a phone.")
        raise Invalid("out_of_range", detail % {"least": least, "most": most}, at=["rounds"])
    for index, line in enumerate(lines):
        least = max(paper.rounds[line.player_id], 1 if line.total else 0)
        if line.rounds is not None and not least <= line.rounds <= rounds:
            detail = _("The rounds of “%(name)s” must be from %(least)s to %(most)s.")
            detail %= {"name": _names(state, [line.player_id]), "least": least, "most": rounds}
            raise Invalid("out_of_range", detail, at=["totals", index, "rounds"])


def _store(caller: Caller, paper: PaperTable, seats: Sequence[SlipSeat], fewest: int) -> None:
    here, played = paper.here, [each for each in seats if each.total or each.rounds]
    if played:
        session = get_session(caller, here.session_id)
        here.slip = write_slip(caller, session, played if len(played) >= fewest else seats, paper.slip).number
        here.save(update_fields=["slip"])
    elif paper.slip:
        void_round(caller, here.session_id, paper.slip.number, _("Slip entered again"))


def adjust_in_night(caller: Caller, night_id: int, player_id: int, amount: int, reason: str) -> Adjustment:
    """Gives a penalty (below zero) or bonus under the club's lock, also after the night's end.

    For someone who is playing it goes into their session, and so can cost match points. Else it is in the total alone.
    Refuses someone who never checked in.
    """
    with club_write(caller.club.pk):
        state = NightState(get_night(caller, night_id))
        with refusing_at("player"):
            player = referenced_player(caller.club, player_id)
            if player.pk not in state.attendances:
                raise not_checked_in(player)
        for number, table in enumerate(state.tables(state.running) if state.running else [], start=1):
            if state.running and player.pk in table:
                session = state.running.sessions.get(table__number=number, broke_up=False).session
                if player.pk in state.club_merges.people(session.seats):
                    return adjust_in_session(caller, session.pk, player.pk, amount, reason)
        day = min(state.night.day, caller.club.today())
        adjustment = adjust_in_club(caller, state.night.game, player.pk, amount, reason, day)
        state.night.adjustments.create(adjustment=adjustment)
        return adjustment
