"""A night's standings. They are read from its sessions, so they follow every correction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from ledger.nights.models import Seating, TableSession
from ledger.nights.ranking import SeatingResult, match_points, opponents_points, rank
from ledger.nights.state import NightState, everyone_at
from ledger.play.models import Adjustment, Round, SessionTotal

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
    line_ups: defaultdict[int, list[list[int]]] = defaultdict(list)
    played = Round.objects.standing().filter(session__in=places.values("session")).values_list("session", "seats")
    for session_id, seats, *_when in played.annotate(at=Max("played_at"), last=Max("position")).order_by("at", "last"):
        line_ups[seating_of[session_id]].append(state.merges.people(seats))
    seatings = {each: _result(state, each, line_ups[each.pk], by_seating[each.pk]) for each in state.started}
    return Scores(seatings, totals, rounds)


def _result(state: NightState, seating: Seating, line_ups: list[list[int]], totals: Counter[int]) -> SeatingResult:
    """One seating's table-mates, totals and byes.

    A player's table-mates are those of their last round, or of their table if nobody at it has played yet.
    """
    tables, played = state.tables(seating), set(everyone_at(line_ups))
    groups = [*filter(played.isdisjoint, tables), *line_ups]
    mates = {player: [each for each in group if each != player] for group in groups for player in group}
    stayed = {*everyone_at(tables), *state.sitting_out(seating)}
    byes = set() if seating.is_final else stayed.intersection(state.merges.people(seating.entrants)) - mates.keys()
    return SeatingResult(mates, totals, byes)


def night_standings(state: NightState, scores: Scores | None = None) -> list[NightStanding]:
    """Ranks everyone present, and those who scored and left. Finalists lead, and who never played is last."""
    night, scores = state.night, scores or scores_of(state)
    points = match_points(scores.seatings.values(), night.bye_points_in_force)
    opponents, byes = opponents_points(scores.seatings.values(), points), scores.byes
    final = [SeatingResult({}, {}), *(result for each, result in scores.seatings.items() if each.is_final)][-1]
    present, came = set(state.present), state.attendances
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
            "played": bool(scores.rounds[person] or (person in excused and points[person])),
            "match_points": points[person],
            "opponents_points": opponents[person],
            "total": scores.totals[person],
            "draw": came[person].draw if person in came else DRAWS + person,
        }
        for person in present | scored
    }
    return [
        NightStanding(
            each.who,
            scores.totals[each.who],
            scores.rounds[each.who],
            each.place,
            each.who in present,
            match_points=points[each.who],
            opponents_points=opponents[each.who],
            draw=figures[each.who]["draw"],
            decided_by=each.decided_by,
            byes=byes[each.who],
            team=came[each.who].team if each.who in came else "",
            finalist=each.who in final.mates,
        )
        for each in rank(figures, ["finalist", "final", "played", night.ranking, *night.tie_breaks_in_force])
    ]


def team_standings(state: NightState, lines: Sequence[NightStanding]) -> list[TeamStanding]:
    """Ranks the teams by the sums of their members' figures. A team's draw is its members' lowest number."""
    members: defaultdict[str, list[NightStanding]] = defaultdict(list)
    for line in lines:
        if line.team:
            members[line.team].append(line)
    summed = ("total", "match_points", "opponents_points")
    sums = {team: {name: sum(getattr(each, name) for each in own) for name in summed} for team, own in members.items()}
    for team, own in members.items():
        sums[team]["draw"] = min(each.draw for each in own)
    return [
        TeamStanding(each.who, each.place, each.decided_by, [m.player_id for m in members[each.who]], **sums[each.who])
        for each in rank(sums, [state.night.ranking, *state.night.tie_breaks_in_force])
    ]
