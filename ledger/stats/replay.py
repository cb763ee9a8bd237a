"""Playing a game's history through, a day at a time. It reads what it is given and writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from ledger.clubs.merges import Merges
from ledger.game_parts import part_of
from ledger.journal.models import DailyTotal
from ledger.play.models import Round
from ledger.play.totals import Sums
from ledger.stats.counting import Counts, Played, count_result
from ledger.stats.game_statistics import GameStatistics
from ledger.stats.models import ClubDay, PlayerDay, RareHand
from ledger.stats.ratings import MODEL, LoneRecord, Skill, rate_round

POINTS_OF = {"W": 1, "D": 0, "L": -1}
"""Stand-ins for the points behind each letter of `PlayerDay.results`."""


class Streaks(NamedTuple):
    current: int = 0
    """Wins in a row, or losses if below zero. A draw ends either."""
    longest_winning: int = 0
    longest_losing: int = 0

    def after(self, points: int) -> "Streaks":
        run = max(self.current, 0) + 1 if points > 0 else min(self.current, 0) - 1 if points < 0 else 0
        return Streaks(run, max(self.longest_winning, run), max(self.longest_losing, -run))


@dataclass(slots=True)
class Running:
    """What a person carries from one day to the next."""

    number: int = 0
    balance: int = 0
    rounds_so_far: int = 0
    round_streaks: Streaks = field(default_factory=Streaks)
    night_streaks: Streaks = field(default_factory=Streaks)
    rated_rounds: int = 0
    skill: Skill = field(default_factory=MODEL.rating)
    alone: LoneRecord = field(default_factory=LoneRecord)

    @classmethod
    def after(cls, row: PlayerDay) -> "Running":
        streaks = Streaks(*row.round_streaks), Streaks(*row.night_streaks)
        skill, alone = MODEL.rating(row.mu, row.sigma), LoneRecord(row.lone_rounds, row.lone_lead)
        return cls(row.number, row.balance, row.rounds_so_far, *streaks, row.rated_rounds, skill, alone)


@dataclass(slots=True)
class Course:
    """How a person's day went, round by round."""

    results: str = ""
    scored: int = 0
    low: int = 0
    sessions: set[int] = field(default_factory=set)

    def add(self, session: int, score: int) -> None:
        self.scored += score
        self.low = min(self.low, self.scored)
        self.sessions.add(session)


@dataclass(frozen=True, slots=True)
class ReplayedDay:
    club_day: ClubDay
    player_days: list[PlayerDay]
    rare_hands: list[RareHand]


class Replay:
    def __init__(self, club_id: int, game: str, merges: Merges, start: Iterable[PlayerDay] = ()) -> None:
        self.club_id, self.game, self.merges = club_id, game, merges
        self.statistics = part_of(game, GameStatistics)
        self.people = defaultdict(Running, {row.player_id: Running.after(row) for row in start})
        records = [each.alone for each in self.people.values()]
        self.alone = LoneRecord(sum(each.rounds for each in records), sum(each.lead for each in records))

    def days(self, totals: QuerySet[DailyTotal], rounds: QuerySet[Round]) -> Iterator[ReplayedDay]:
        """Replays each day. `totals`, which add the penalties, and `rounds` must be of the same days and snapshot."""
        rounds_by_day = groupby(self._in_order_of_play(rounds), attrgetter("day"))
        next_day, next_rounds = next(rounds_by_day, (date.max, iter(())))
        daily = totals.order_by("day").values_list("day", "account__player", "total", "rounds").iterator()
        for day, rows in groupby(daily, itemgetter(0)):
            sums: defaultdict[int, Sums] = defaultdict(Sums)
            for _day, player_id, total, count in rows:
                sums[self.merges.person(player_id)].total += total
                sums[self.merges.person(player_id)].rounds += count
            yield self._day(day, sums, next_rounds if next_day == day else ())
            while next_day <= day:
                next_day, next_rounds = next(rounds_by_day, (date.max, iter(())))

    def _in_order_of_play(self, rounds: QuerySet[Round]) -> Iterator[Played]:
        ordered = rounds.order_by("day", "played_at", "session_id", "position")
        columns = ("pk", "day", "session_id", "seats", "scores", "outcome", "facts", "rules", "table")
        for pk, day, session, seats, by_seat, outcome, facts, rules, table in ordered.values_list(*columns).iterator():
            scores = {seat: score for seat, score in enumerate(by_seat) if score is not None}
            people = self.merges.people(seats)
            yield Played(pk, day, session, people, scores, outcome, facts, rules, table.get("slip_rounds"))

    def _day(self, day: date, sums: dict[int, Sums], rounds: Iterable[Played]) -> ReplayedDay:
        counts: Counts = defaultdict(Counter)
        sessions: Counter[int] = Counter()
        courses: defaultdict[int, Course] = defaultdict(Course)
        rare_hands: list[RareHand] = []
        for played in rounds:
            sessions[played.session] += max(played.slip_rounds or [1])
            for seat, score in played.scores.items():
                courses[played.people[seat]].add(played.session, score)
            if played.slip_rounds:
                # Totals don't say who won a round, or on whose side.
                for seat in played.scores:
                    counts[played.people[seat]]["on_paper"] += played.slip_rounds[seat]
                continue
            self.statistics.count(played, counts)
            rare_hands += self._rare_hands(played)
            for seat, score in played.scores.items():
                count_result(counts[played.people[seat]], "all", score)
                running = self.people[played.people[seat]]
                running.round_streaks = running.round_streaks.after(score)
                courses[played.people[seat]].results += "W" if score > 0 else "L" if score < 0 else "D"
            self.rate(played)
        present = sorted(person for person in sums if sums[person] != Sums())
        club_day = ClubDay(club_id=self.club_id, game=self.game, day=day)
        club_day.rounds, club_day.sessions, club_day.players = sessions.total(), len(sessions), len(counts)
        player_days = [self._close(day, each, sums[each], counts[each], courses[each]) for each in present]
        return ReplayedDay(club_day, player_days, rare_hands)

    def _rare_hands(self, played: Played) -> Iterator[RareHand]:
        where = {"club_id": self.club_id, "game": self.game, "day": played.day, "round_id": played.id}
        for seat, kind in self.statistics.rare_hands(played):
            yield RareHand(player_id=played.people[seat], seat=seat, type=kind, **where)

    def rate(self, played: Played) -> None:
        """Moves the ratings by one round, unless its sides are unknown."""
        if (sides := self.statistics.sides(played)) is None:
            return
        one, other = ([self.people[played.people[seat]] for seat in side] for side in sides)
        lead = played.scores[sides[0][0]] - played.scores[sides[1][0]]
        chance = self.alone.chance if len(one) < len(other) else 0.5
        rated = rate_round([each.skill for each in one], [each.skill for each in other], lead, chance)
        for running, skill in zip(one + other, rated, strict=True):
            running.skill = skill
            running.rated_rounds += 1
        if len(one) < len(other):
            self.alone.add(lead)
            one[0].alone.add(lead)

    def _close(self, day: date, person: int, sums: Sums, counts: Counter[str], course: Course) -> PlayerDay:
        running = self.people[person]
        running.number += 1
        running.balance += sums.total
        running.rounds_so_far += sums.rounds
        if sums.rounds:
            running.night_streaks = running.night_streaks.after(sums.total)
            counts["nights"] += 1
            counts["scored"] += course.scored
        return PlayerDay(
            club_id=self.club_id,
            game=self.game,
            player_id=person,
            day=day,
            total=sums.total,
            rounds=sums.rounds,
            counts=without_zeros(counts),
            results=course.results,
            only_session=min(course.sessions) if len(course.sessions) == 1 else None,
            low=course.low,
            number=running.number,
            balance=running.balance,
            rounds_so_far=running.rounds_so_far,
            round_streaks=list(running.round_streaks),
            night_streaks=list(running.night_streaks),
            rated_rounds=running.rated_rounds,
            mu=running.skill.mu,
            sigma=running.skill.sigma,
            lone_rounds=running.alone.rounds,
            lone_lead=running.alone.lead,
        )


def without_zeros(counts: Counter[str]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count}
