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
from ledger.nights.state import NightState

# Team-mates count as having met this often, so a rematch is preferred to seating them together.
AS_IF_MET = 4
# A search among more players than this runs in another process, out of the tables' way.
LARGE_FIELD = 100

Result = TypeVar("Result")


def results_digest(lines: Sequence[NightStanding]) -> str:
    """A digest of the standings that changes with any score, and not with who comes or goes."""
    return digest_of(str(sorted((each.player_id, each.total, each.match_points) for each in lines if each.rounds)))


@dataclass(frozen=True)
class Drawing:
    state: NightState
    so_far: list[Tables]
    standings: list[NightStanding]
    between_seatings: bool
    """True also when the running seating is about to be ended as it stands."""

    def answer(self) -> dict[Seating, Tables]:
        """Every upcoming seating's tables. It sets their `by_hand` and `drawn_for`, unsaved."""
        state, plan = self.state, {}
        for seating in state.upcoming:
            if seating.by_hand and (tables := self._without_leavers(seating)):
                plan[seating] = tables
            elif seating.by_hand:
                seating.by_hand, seating.drawn_for = False, {}
        by_hand = set(plan)
        for seating in (each for each in state.upcoming if each not in by_hand):
            due = self.between_seatings and seating == state.upcoming[0] and seating.number > 1
            if due and state.by_standing(seating):
                plan[seating] = self._by_standing(seating)
            elif state.is_swiss(seating) or state.is_final(seating):
                plan[seating], seating.drawn_for = [], {}
        if free := [each for each in state.upcoming if each not in plan]:
            plan |= zip(free, self._mixed(free, [each for each in plan.values() if each]), strict=True)
        return {each: tables if each in by_hand else with_pins(tables, state.pins) for each, tables in plan.items()}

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

    def _by_standing(self, seating: Seating) -> Tables:
        """The tables of a seating that depends on results.

        A Swiss pairing stands once it is shown. A final, or a seating grouped by standing, follows a correction.
        """
        state, night, history = self.state, self.state.night, self._history([])
        lines = sorted((each for each in self.standings if each.present), key=lambda each: (each.place, each.draw))
        ranked, swiss = [each.player_id for each in lines], state.is_swiss(seating)
        kind = "swiss" if swiss else "final" if state.is_final(seating) else "grouped"
        was, now = seating.drawn_for, {"settings": self._settings(kind), "results": results_digest(self.standings)}
        apart = history.met + self._apart if swiss else Counter()
        if kind == "final":
            leaders, seating.drawn_for = iter(ranked[: night.final]), now
            return [list(islice(leaders, size)) for size in night.room.sizes(len(ranked[: night.final]))]
        if was.get("settings") == now["settings"] and (swiss or was == now):
            return amend(state.tables(seating), ranked, night.room, history, apart, state.pins)
        seating.drawn_for = now
        if not swiss:
            return group_by_standing({each.player_id: -each.place for each in lines}, night.room, night.seed, history)
        more = sum(map(state.is_swiss, state.upcoming[1:]))
        playing, sizes = those_playing(ranked, night.room, history), night.room.sizes(len(ranked))
        return self._search(pair_swiss, playing, sizes, apart, night.seed + seating.number, more) if sizes else []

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
        if not told or not night.room.sizes(len(state.present)):
            return self._plan(former, fixed)
        by_lot = Random(night.seed).sample(sorted(state.present), len(state.present))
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
        return self._search(plan_seatings, self.state.present, night.room, len(former), seed, history, kept)

    def _search(self, search: Callable[..., Result], *arguments: Any) -> Result:
        return run_aside(search, *arguments) if len(self.state.present) > LARGE_FIELD else search(*arguments)

    def _cost(self, seatings: list[Tables]) -> int:
        history = History.of([*self.so_far, *seatings])
        return history.repeats + sum(self._apart[pair] * times for pair, times in history.met.items())

    def _history(self, fixed: list[Tables]) -> History:
        """Who has met and played, in the seatings so far and the `fixed` ones.

        Where a bye counts, it goes by who has had fewest, and a late arrival isn't owed the seatings they missed.
        """
        night, history = self.state.night, History.of([*self.so_far, *fixed])
        if night.bye_points_in_force or night.pairing == Night.Pairing.SWISS:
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
