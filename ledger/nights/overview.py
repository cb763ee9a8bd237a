"""The room at a glance, as the board, a table's page and the admin show it."""

from collections import Counter
from dataclasses import dataclass, field

from ledger.clubs.models import Player
from ledger.nights.drawing import results_digest
from ledger.nights.models import Night, NightTable, Seating, TableSession
from ledger.nights.progress import progress_of
from ledger.nights.results import corrections_since_the_end
from ledger.nights.standings import NightStanding, Scores, TeamStanding, night_standings, scores_of, team_standings
from ledger.nights.state import NightState, everyone_at
from ledger.play.models import Session, SessionTotal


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
    on_paper: bool = False


@dataclass(frozen=True, slots=True)
class SeatingView:
    seating: Seating
    by_standing: bool
    tables: list[TableView]
    """Those in use."""
    sitting_out: list[SeatView]
    swiss: bool = False
    final: bool = False
    cut: int | None = None
    """How many play on, if a cut comes just before it."""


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
    teams: list[TeamStanding] = field(default_factory=list)
    corrected: bool = False
    """Since the night ended."""

    @property
    def drawn_before_a_correction(self) -> bool:
        """Whether a score has changed since the next seating was drawn by standing."""
        seating = self.current and self.current.seating
        drawn_for = seating and not seating.started_at and not seating.by_hand and seating.drawn_for.get("results")
        return bool(drawn_for) and drawn_for != results_digest([each.line for each in self.standings])


def seating_view(state: NightState, seating: Seating) -> SeatingView:
    """A seating's tables with their players and scores, and who sits out."""
    tables, resting = state.tables(seating), state.sitting_out(seating)
    players = state.players([*everyone_at(tables), *resting])
    progress = progress_of(seating) if seating.started_at else {}
    totals: Counter[tuple[int, int]] = Counter()
    rows = SessionTotal.objects.filter(session__at_night__seating=seating).values_list("session", "player", "total")
    for session_id, player_id, total in rows if progress else ():
        totals[session_id, state.merges.person(player_id)] += total
    views = []
    for table, seated in zip(state.night.tables.all(), tables, strict=False):
        if here := progress.get(table.number):
            seats = [SeatView(players[each], totals[here.session.pk, each]) for each in seated]
            views.append(TableView(table, seats, here.session.pk, here.rounds, here.finished, here.on_paper))
        elif seated:
            views.append(TableView(table, [SeatView(players[each]) for each in seated], None, 0, False))
    bench = [SeatView(players[each]) for each in resting]
    kind = state.is_swiss(seating), state.is_final(seating), state.cut_before(seating)
    return SeatingView(seating, state.by_standing(seating), views, bench, *kind)


def standings_view(state: NightState, scores: Scores | None = None) -> list[StandingView]:
    """The standings, best first, each with its player."""
    lines = night_standings(state, scores)
    players = state.players(line.player_id for line in lines)
    return [StandingView(players[line.player_id], line) for line in lines]


def overview_of(state: NightState) -> Overview:
    """All that the board shows. Call it in one snapshot."""
    current = seating_view(state, state.current) if state.current else None
    scores = scores_of(state)
    standings = standings_view(state, scores)
    lines = [each.line for each in standings]
    corrected = bool(corrections_since_the_end(state, lines))
    teams = team_standings(state, scores, lines)
    return Overview(state.night, len(state.seatings), current, standings, teams, corrected)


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
    next_session: int | None = None
    """The one that is being played at this table now, if it is another."""


def at_the_table(session: Session) -> AtTheTable | None:
    """A session's place in its night, or None if no night opened it."""
    here = TableSession.objects.filter(session=session).select_related("seating__night", "table").first()
    if here is None:
        return None
    state, seating = NightState(here.seating.night), here.seating
    over = bool(seating.ended_at) or here.broke_up
    finished = over or progress_of(seating, session=session.pk)[here.table.number].finished
    next_seats = _next_seats(state, state.merges.people(session.seats)) if over else []
    rounds = session.rounds.standing().count_played()
    now_here = here.table.sessions.filter(seating__ended_at=None, broke_up=False).values_list("session", flat=True)
    return AtTheTable(
        state.night,
        seating,
        state.by_standing(seating),
        here.table,
        rounds,
        finished,
        next_seats,
        now_here.first() if over else None,
    )


def _next_seats(state: NightState, people: list[int]) -> list[NextSeat]:
    if state.current is None:
        return []
    places = zip(state.night.tables.all(), state.tables(state.current), strict=False)
    table_of = {player: table for table, seated in places for player in seated}
    players = state.players(people)
    return [NextSeat(players[each], table_of.get(each)) for each in people if each in state.present]
