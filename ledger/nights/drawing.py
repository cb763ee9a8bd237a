"""Choosing the tables of a night's seatings to come, from what has been read of it. Nothing here is stored."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice
from random import Random
from typing import Any, TypeVar

from ledger.aside import run_aside
from ledger.clubs.secrets import digest_of
from ledger.nights.models import Night, Seating
from ledger.nights.planner.amending import amend, starting_with, with_pins
from ledger.nights.planner.designs import Tables
from ledger.nights.planner.history import History
from ledger.nights.planner.plans import group_by_standing, plan_seatings, those_playing
from ledger.nights.planner.swiss import pair_swiss
from ledger.nights.standings import NightStanding
from ledger.nights.state import NightState, everyone_at

# Team-mates count as having met this often, so any rematches are preferred to seating them together.
AS_IF_MET = 100
PAIRINGS_REMEMBERED = 4
# A search among more players than this runs in another process, out of the tables' way.
LARGE_FIELD = 100

Result = TypeVar("Result")


def results_digest(lines: Sequence[NightStanding]) -> str:
    """A digest of the standings that changes with any score, and not with who comes or goes."""
    rows = (((*each.substitute_for, each.player_id)[0], each.total, each.match_points) for each in lines if each.rounds)
    return digest_of(str(sorted(rows)))


@dataclass(frozen=True)
class Drawing:
    state: NightState
    so_far: list[Tables]
    standings: list[NightStanding]
    between_seatings: bool
    """True also when the running seating is about to be ended as it stands."""

    def answer(self) -> dict[Seating, Tables]:
        """Every upcoming seating's tables. It sets their `by_hand`, `drawn_for` and `entrants`, unsaved."""
        state, plan = self.state, {}
        for seating in state.upcoming:
            seating.entrants = self._field if state.cut_before(seating) and self._is_due(seating) else []
        for seating in state.upcoming:
            if seating.by_hand and (tables := self._without_leavers(seating)):
                plan[seating] = tables
            elif seating.by_hand:
                seating.by_hand, seating.drawn_for = False, {}
        by_hand = set(plan)
        for seating in (each for each in state.upcoming if each not in by_hand):
            ranked = state.is_swiss(seating) or state.is_final(seating)
            if self._is_due(seating) and (ranked or state.is_grouped(seating)):
                plan[seating] = self._swiss(seating) if state.is_swiss(seating) else self._by_standing(seating)
            elif ranked or not self._is_in_reach(seating):
                plan[seating], seating.drawn_for = [], {}
        if free := [each for each in state.upcoming if each not in plan]:
            plan |= zip(free, self._mixed(free, [each for each in plan.values() if each]), strict=True)
        return {each: tables if each in by_hand else with_pins(tables, state.pins) for each, tables in plan.items()}

    def _is_due(self, seating: Seating) -> bool:
        """Whether the results that a seating may depend on are all in."""
        return self.between_seatings and seating == self.state.upcoming[0] and seating.number > 1

    def _is_in_reach(self, seating: Seating) -> bool:
        """Whether it is known who may play in a seating, which it isn't beyond a cut that is still to be made."""
        return all(first.started_at or self._is_due(first) for first in self.state.since_the_cut(seating)[:1])

    @cached_property
    def _field(self) -> list[int]:
        """Those present who may play in the next seating, best first. A cut that is due is made here."""
        state, following = self.state, self.state.upcoming[0]
        keep = state.cut_before(following)
        still_in = set(state.field(state.started[-1]) if state.started else state.present)
        lines = sorted(self.standings, key=lambda each: (each.place, each.draw))
        return [each.player_id for each in lines if each.player_id in still_in][:keep]

    def _without_leavers(self, seating: Seating) -> Tables | None:
        """The tables, with leavers replaced by those sitting out. None if that leaves a table short."""
        waiting, unseated = self.state.sitting_out(seating)[::-1], set(self.state.present)
        tables: Tables = []
        for was in self.state.tables(seating):
            tables.append([])
            for player in was:
                if player in unseated or waiting:
                    tables[-1].append(player if player in unseated else waiting.pop())
                    unseated.discard(player)
            if was and len(tables[-1]) < self.state.night.room.fewest:
                return None
        return tables

    def _swiss(self, seating: Seating) -> Tables:
        """A Swiss seating's tables. Once shown they stand, and are amended only if who plays, or has met, changes.

        The last few are remembered, so someone who is checked out by mistake and in again finds them as they were.
        """
        state, night, history = self.state, self.state.night, self._history([], by_standing=True)
        who = digest_of(str([sorted(self._field), state.teams, state.pins, sorted(history.met)]))
        playing, sizes = those_playing(self._field, night.room, history), night.room.sizes(len(self._field))
        apart, settings = history.met + self._apart, self._settings("swiss")
        if seating.drawn_for.get("settings") != settings:
            seating.drawn_for = {"settings": settings, "results": results_digest(self.standings)}
            more = sum(state.is_swiss(each) and self._is_in_reach(each) for each in state.upcoming[1:])
            tables = self._search(pair_swiss, playing, sizes, apart, night.seed + seating.number, more) if sizes else []
        elif who in (shown := dict(seating.drawn_for.get("shown", ()))):
            tables = shown[who]
        else:
            tables = self._search(amend, state.tables(seating), playing, night.room, history, apart, state.pins)
        earlier = [each for each in seating.drawn_for.get("shown", ()) if each[0] != who]
        seating.drawn_for["shown"] = [*earlier, [who, tables]][-PAIRINGS_REMEMBERED:]
        return tables

    def _by_standing(self, seating: Seating) -> Tables:
        """The tables of a final, or of a seating grouped by standing. They follow a correction."""
        state, night, history = self.state, self.state.night, self._history([], by_standing=True)
        final, field = state.is_final(seating), set(self._field)
        settings = self._settings("final" if final else "grouped")
        was, seating.drawn_for = seating.drawn_for, {"settings": settings, "results": results_digest(self.standings)}
        if final:
            leaders = iter(self._field)
            tables = [list(islice(leaders, size)) for size in night.room.sizes(len(self._field[: night.final]))]
        else:
            places = {each.player_id: -each.place for each in self.standings if each.player_id in field}
            tables = group_by_standing(places, night.room, night.seed, history)
        playing = everyone_at(tables)
        if not final and was == seating.drawn_for:
            tables, playing = state.tables(seating), playing if self._byes_count else self._field
        apart = self._apart if final or state.since_the_cut(seating) else Counter()
        return amend(tables, playing, night.room, History() if final else history, apart, state.pins)

    def _mixed(self, free: list[Seating], fixed: list[Tables]) -> list[Tables]:
        """The tables of the mixed seatings to come.

        The next one is amended rather than redrawn: always once it is on the board, and before that unless it would
        cost repeats.
        """
        state, night = self.state, self.state.night
        former, drawn_for = [state.tables(each) for each in free], {"settings": self._settings("mixed")}
        told = free[0] == state.upcoming[0] and free[0].drawn_for == drawn_for and any(former[0])
        for seating in free:
            seating.drawn_for = drawn_for
        if not told or not night.room.sizes(len(self._field)):
            return self._plan(former, fixed)
        by_lot = Random(night.seed).sample(sorted(self._field), len(self._field))
        first = amend(former[0], by_lot, night.room, self._history(fixed), self._apart, state.pins)
        if not (self.so_far or fixed or self._apart):
            return starting_with(first, self._plan([first, *former[1:]], []), by_lot)
        amended = [first, *self._plan(former[1:], [*fixed, first])]
        if self.between_seatings or self._cost([*fixed, *amended]) == self._cost([]):
            return amended
        return min(amended, self._plan(former, fixed), key=lambda plan: self._cost([*fixed, *plan]))

    def _plan(self, former: list[Tables], fixed: list[Tables]) -> list[Tables]:
        if not former:
            return []
        night, history = self.state.night, self._history(fixed)
        kept = [sorted(filter(None, tables), key=len, reverse=True) for tables in former]
        history, seed = replace(history, met=history.met + self._apart), night.seed + len(self.so_far)
        return self._search(plan_seatings, self._field, night.room, len(former), seed, history, kept)

    def _search(self, search: Callable[..., Result], *arguments: Any) -> Result:
        return run_aside(search, *arguments) if len(self.state.present) > LARGE_FIELD else search(*arguments)

    def _cost(self, seatings: list[Tables]) -> int:
        history = History.of([*self.so_far, *seatings])
        return history.repeats + sum(self._apart[pair] * times for pair, times in history.met.items())

    @property
    def _byes_count(self) -> bool:
        return bool(self.state.night.bye_points_in_force or self.state.night.pairing == Night.Pairing.SWISS)

    def _history(self, fixed: list[Tables], *, by_standing: bool = False) -> History:
        """Who has met and played, in the seatings so far and the `fixed` ones.

        Where a bye counts, it goes by who has had fewest, and a late arrival isn't owed the seatings they missed.
        Among equals `by_standing` it goes to the lowest placed, even if they had the last one too.
        """
        history = History.of([*self.so_far, *fixed])
        if self._byes_count:
            history.last_played = frozenset() if by_standing else history.last_played
            history.played = History.of(fixed).played
            history.played.update({each.player_id: len(self.so_far) - each.byes for each in self.standings})
        return history

    @cached_property
    def _apart(self) -> Counter[tuple[int, int]]:
        """The pairs to keep apart: team-mates, and those who are pinned to different tables."""
        groups = [*self.state.teams.values(), sorted(self.state.pins)]
        return Counter({pair: AS_IF_MET for group in groups for pair in combinations(group, 2)})

    def _settings(self, kind: str) -> str:
        night = self.state.night
        order = [night.ranking, *night.tie_breaks_in_force] if kind != "mixed" else []
        return digest_of(str([kind, night.seed, night.room, *map(str, order)]))
