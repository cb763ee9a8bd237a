"""The room at a glance, as the board, a table's page and the admin show it."""

from dataclasses import dataclass

from ledger.clubs.models import Player
from ledger.nights.models import Night, NightTable, Seating, TableSession
from ledger.nights.progress import progress_of
from ledger.nights.standings import NightStanding, night_standings
from ledger.nights.state import NightState, everyone_at
from ledger.play.models import Session
from ledger.play.totals import totals_of


@dataclass(frozen=True, slots=True)
class SeatView:
    player: Player
    total: int | None = None
    """In the table's session, once it has one."""


@dataclass(frozen=True, slots=True)
class TableView:
    table: NightTable
    seats: list[SeatView]
    session_id: int | None
    rounds: int
    finished: bool


@dataclass(frozen=True, slots=True)
class SeatingView:
    seating: Seating
    by_standing: bool
    tables: list[TableView]
    """Those in use."""
    sitting_out: list[SeatView]


@dataclass(frozen=True, slots=True)
class StandingView:
    player: Player
    line: NightStanding


@dataclass(frozen=True, slots=True)
class Overview:
    night: Night
    seatings: int
    current: SeatingView | None
    standings: list[StandingView]


def seating_view(state: NightState, seating: Seating) -> SeatingView:
    tables, resting = state.tables(seating), state.sitting_out(seating)
    players = Player.objects.in_bulk([*everyone_at(tables), *resting])
    progress = progress_of(seating) if seating.started_at else {}
    totals = totals_of([each.session for each in progress.values()], state.merges)
    views = []
    for table, seated in zip(state.night.tables.all(), tables, strict=False):
        if here := progress.get(table.number):
            scores = {line.player.pk: line.total for line in totals[here.session.pk]}
            seats = [SeatView(players[each], scores.get(each, 0)) for each in seated]
            views.append(TableView(table, seats, here.session.pk, here.rounds, here.finished))
        elif seated:
            views.append(TableView(table, [SeatView(players[each]) for each in seated], None, 0, False))
    return SeatingView(seating, state.by_standing(seating), views, [SeatView(players[each]) for each in resting])


def standings_view(state: NightState) -> list[StandingView]:
    lines = night_standings(state)
    players = Player.objects.in_bulk([line.player_id for line in lines])
    return [StandingView(players[line.player_id], line) for line in lines]


def overview_of(state: NightState) -> Overview:
    current = seating_view(state, state.current) if state.current else None
    return Overview(state.night, len(state.seatings), current, standings_view(state))


@dataclass(frozen=True, slots=True)
class NextSeat:
    player: Player
    table: NightTable | None
    """None for someone who sits out."""


@dataclass(frozen=True, slots=True)
class AtTheTable:
    """What one of a night's sessions needs to know of it."""

    night: Night
    seating: Seating
    by_standing: bool
    table: NightTable
    rounds: int
    finished: bool
    next_seats: list[NextSeat]
    """Once the seating has ended: where this table's players are to be found."""


def at_the_table(session: Session) -> AtTheTable | None:
    here = TableSession.objects.filter(session=session).select_related("seating__night", "table").first()
    if here is None:
        return None
    state, seating = NightState(here.seating.night), here.seating
    over = bool(seating.ended_at) or here.broke_up
    finished = over or progress_of(seating)[here.table.number].finished
    next_seats = _next_seats(state, state.merges.people(session.seats)) if over else []
    rounds = session.rounds.standing().count()
    return AtTheTable(state.night, seating, state.by_standing(seating), here.table, rounds, finished, next_seats)


def _next_seats(state: NightState, people: list[int]) -> list[NextSeat]:
    if state.current is None:
        return []
    places = zip(state.night.tables.all(), state.tables(state.current), strict=False)
    table_of = {player: table for table, seated in places for player in seated}
    players = Player.objects.in_bulk(people)
    return [NextSeat(players[each], table_of.get(each)) for each in people if each in state.present]
