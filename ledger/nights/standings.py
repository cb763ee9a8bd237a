"""A night's standings. They are read from its sessions, so they follow every correction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.nights.line_ups import line_ups
from ledger.nights.models import Seating, TableSession
from ledger.nights.ranking import SeatingResult, match_points, opponents_points, rank
from ledger.nights.state import NightState, everyone_at
from ledger.play.models import Adjustment, SessionTotal

# Someone who was put into a round without ever checking in has drawn nothing, and loses every draw.
DRAWS = 10_000


@dataclass(frozen=True, slots=True)
class NightStanding:
    player_id: int
    total: int
    rounds: int
    place: int
    present: bool
    match_points: int = 0
    opponents_points: int = 0
    draw: int = 0
    decided_by: str | None = None
    byes: int = 0
    team: str = ""
    finalist: bool = False
    cut_after: int | None = None
    """The last seating that they had the right to play, if they were cut."""
    substitute_for: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class TeamStanding:
    name: str
    place: int
    decided_by: str | None
    members: list[int]
    total: int
    match_points: int
    opponents_points: int
    draw: int


@dataclass(frozen=True, slots=True)
class Scores:
    """All that has been scored in a night."""

    seatings: dict[Seating, SeatingResult]
    """Those that have started."""
    totals: Counter[int]
    rounds: Counter[int]

    @property
    def byes(self) -> Counter[int]:
        return Counter(player for each in self.seatings.values() for player in each.byes)

    def up_to(self, last: int, bye_points: int) -> dict[str, Counter[int]]:
        """Everyone's figures as they stood after a seating, by criterion. What is given at no table always counts."""
        counted = [result for each, result in self.seatings.items() if each.number <= last]
        points, totals = match_points(counted, bye_points), self.totals.copy()
        for later in (result for each, result in self.seatings.items() if each.number > last):
            totals.subtract(later.totals)
        return {"match_points": points, "opponents_points": opponents_points(counted, points), "total": totals}


def scores_of(state: NightState) -> Scores:
    """Reads a night's scores in a fixed number of queries, with penalties and bonuses at the tables or not."""
    places = TableSession.objects.filter(seating__night=state.night)
    seating_of = dict(places.values_list("session", "seating"))
    by_seating: defaultdict[int, Counter[int]] = defaultdict(Counter)
    totals: Counter[int] = Counter()
    rounds: Counter[int] = Counter()
    rows = SessionTotal.objects.filter(session__in=places.values("session"))
    for session_id, player_id, total, count in rows.values_list("session", "player", "total", "rounds"):
        person = state.merges.person(player_id)
        by_seating[seating_of[session_id]][person] += total
        totals[person] += total
        rounds[person] += count
    away = Adjustment.objects.filter(at_night__night=state.night, reversed_at=None)
    for player_id, amount in away.values_list("player", "amount"):
        totals[state.merges.person(player_id)] += amount
    played = line_ups(state)
    seatings = {each: _result(state, each, played[each.pk], by_seating[each.pk]) for each in state.started}
    return Scores(seatings, totals, rounds)


def _result(state: NightState, seating: Seating, rounds: list[list[int]], totals: Counter[int]) -> SeatingResult:
    """One seating's table-mates, totals and byes.

    A player's table-mates are those of their last round, or of their table if nobody at it has played yet.
    """
    tables, played = state.tables(seating), set(everyone_at(rounds))
    groups = [*filter(played.isdisjoint, tables), *rounds]
    mates = {player: [each for each in group if each != player] for group in groups for player in group}
    stayed = {*everyone_at(tables), *state.sitting_out(seating)}
    byes = set() if seating.is_final else stayed.intersection(state.merges.people(seating.entrants)) - mates.keys()
    return SeatingResult(mates, totals, byes)


def _stages(state: NightState, scores: Scores) -> tuple[list[int], Counter[int]]:
    """The last seating of each stage between cuts so far, and the index of the stage that each person reached.

    Where there are cuts, the final is the last of them.
    """
    ends: list[int] = []
    reached: Counter[int] = Counter()
    for seating, result in scores.seatings.items() if state.night.cuts else ():
        if seating.is_final or state.cut_before(seating):
            ends.append(seating.number - 1)
        for person in [*result.mates, *([] if seating.is_final else state.merges.people(seating.entrants))]:
            reached[person] = len(ends)
    return [*ends, len(scores.seatings)], reached


def night_standings(state: NightState, scores: Scores | None = None) -> list[NightStanding]:
    """Ranks everyone present, and those who scored and left.

    Finalists lead. Whoever was cut keeps the figures that they had at the cut, and who never played is last.
    """
    night, scores = state.night, scores or scores_of(state)
    ends, reached = _stages(state, scores)
    stages, byes = [scores.up_to(last, night.bye_points_in_force) for last in ends], scores.byes
    points = stages[-1]["match_points"]
    final = [SeatingResult({}, {}), *(result for each, result in scores.seatings.items() if each.is_final)][-1]
    present, came, replaced = set(state.present), state.attendances, state.replaced
    # Match points count without a round only from a bye, or at a table that may yet play.
    excused = (
        {*byes, *(scores.seatings[state.running].mates if state.running else ())} if night.by_match_points else set()
    )
    scored = {each for each, total in scores.totals.items() if total or scores.rounds[each]}
    scored.update(each for each in byes if points[each])
    figures = {
        person: {
            "finalist": person in final.mates,
            "final": final.totals.get(person, 0) if night.final_decides and person in final.mates else 0,
            "cut": reached[person],
            "played": bool(scores.rounds[person] or (person in excused and points[person])),
            **{name: figure[person] for name, figure in stages[reached[person]].items()},
            "draw": came[person].draw if person in came else DRAWS + person,
        }
        for person in present | scored
    }
    return [
        NightStanding(
            each.who,
            rounds=scores.rounds[each.who],
            place=each.place,
            present=each.who in present,
            total=figures[each.who]["total"],
            match_points=figures[each.who]["match_points"],
            opponents_points=figures[each.who]["opponents_points"],
            draw=figures[each.who]["draw"],
            decided_by=each.decided_by,
            byes=byes[each.who],
            team=came[each.who].team if each.who in came else "",
            finalist=each.who in final.mates,
            cut_after=ends[reached[each.who]] if reached[each.who] < len(ends) - 1 else None,
            substitute_for=tuple(person for person, holder in replaced.items() if holder == each.who),
        )
        for each in rank(figures, ["finalist", "final", "cut", "played", night.ranking, *night.tie_breaks_in_force])
    ]


def seatings_for_teams(state: NightState) -> int:
    """How many of the seatings so far count for the teams: those before any cut or final, which were open to all."""
    closed = (each.number - 1 for each in state.started if each.is_final or state.cut_before(each))
    return len(state.started) if state.night.teams_count_the_final else next(closed, len(state.started))


def team_standings(state: NightState, scores: Scores, lines: Sequence[NightStanding]) -> list[TeamStanding]:
    """Ranks the teams by the sums of their members' figures. A team's draw is its members' lowest number."""
    members: defaultdict[str, list[NightStanding]] = defaultdict(list)
    for line in lines:
        if line.team:
            members[line.team].append(line)
    figures = scores.up_to(seatings_for_teams(state), state.night.bye_points_in_force) if members else {}
    sums = {
        team: {name: sum(figure[each.player_id] for each in own) for name, figure in figures.items()}
        for team, own in members.items()
    }
    for team, own in members.items():
        sums[team]["draw"] = min(each.draw for each in own)
    return [
        TeamStanding(each.who, each.place, each.decided_by, [m.player_id for m in members[each.who]], **sums[each.who])
        for each in rank(sums, [state.night.ranking, *state.night.tie_breaks_in_force])
    ]
