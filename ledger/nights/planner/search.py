"""Fewer repeats by swapping players, two at a time. Work is counted in looks at a pair, never by the clock."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from ledger.nights.planner.designs import Tables

# The chance of making a swap for the worse, for each point that it costs.
DARING = 0.3
# Swaps for which someone who has moved stays put, so that the search doesn't undo its last step.
SETTLING = 3


def _price(times_met: int) -> int:
    """The cost of a pair's next meeting: 0, 3, 4, 9, 16… It rises so that repeats are spread over many pairs."""
    return max(times_met + 2, times_met**2) if times_met > 0 else 0


class Search:
    """A search for a plan with fewer repeats.

    Players are 0, 1, 2… Each seating's last group is its bench: those who sit out.
    """

    def __init__(self, seatings: list[Tables], met: Mapping[tuple[int, int], int], played: Sequence[int]) -> None:
        self.seatings, self.played, self.cost = seatings, list(played), 0
        self.met = [[0] * len(played) for _ in played]
        # What one more meeting would add, and one fewer would save.
        self.adds = [[0] * len(played) for _ in played]
        self.saves = [[0] * len(played) for _ in played]
        self.rests: list[list[int]] = [[] for _ in played]
        for (one, other), times in met.items():
            self._count(one, other, times)
        for number, (*tables, bench) in enumerate(seatings):
            for table in tables:
                for one, other in combinations(table, 2):
                    self.cost += self.adds[one][other]
                    self._count(one, other, 1)
                for player in table:
                    self.played[player] += 1
            for player in bench:
                self.rests[player].append(number)

    def _count(self, one: int, other: int, change: int) -> None:
        times = self.met[one][other] = self.met[other][one] = self.met[one][other] + change
        self.adds[one][other] = self.adds[other][one] = _price(times)
        self.saves[one][other] = self.saves[other][one] = _price(times - 1)

    def run(self, chance: Random, looks: int) -> tuple[int, list[Tables]]:
        """Swaps players until no repeat is left or `looks` run out. Returns the lowest cost and its seatings."""
        best, kept = self.cost, None
        free_at = [[0] * len(self.played) for _ in self.seatings]
        step = 0
        while self.cost and looks > 0:
            number = chance.randrange(len(self.seatings))
            table = chance.choice(self.seatings[number][:-1])
            looks -= 20 + len(table) ** 2
            repeating = [each for each in table if any(map(self.saves[each].__getitem__, table))]
            if not repeating:
                continue
            player, step = chance.choice(repeating), step + 1
            looks -= len(self.played) * (len(table) + 4)
            swaps = self._best_swaps(number, table, player, [each > step for each in free_at[number]])
            if not swaps:
                continue
            change, group, other = chance.choice(swaps)
            if change > 0 and chance.random() >= DARING**change:
                continue
            if change >= 0 and kept is None:
                kept, looks = self._copy(), looks - len(self.played) * len(self.seatings) // 4
            self._swap(number, table, player, group, other)
            self.cost += change
            free_at[number][player] = free_at[number][other] = step + SETTLING * len(self.seatings)
            if self.cost < best:
                best, kept = self.cost, None
        return best, kept or self.seatings

    def _copy(self) -> list[Tables]:
        return [[list(group) for group in seating] for seating in self.seatings]

    def _best_swaps(
        self, number: int, table: list[int], player: int, settling: list[bool]
    ) -> list[tuple[int, list[int], int]]:
        """The best swaps for a player, each as its change of cost, the other's group, and the other player."""
        adds, saves, own_adds = self.adds, self.saves, self.adds[player]
        *tables, bench = self.seatings[number]
        mates = [each for each in table if each != player]
        leaving = sum(saves[player][each] for each in mates)
        joining = [sum(column) for column in zip(*(adds[each] for each in mates), strict=True)]
        swaps = [(joining[each] - leaving, bench, each) for each in bench if self._may_relieve(number, each, player)]
        for group in tables:
            if group is not table:
                moving = sum(map(own_adds.__getitem__, group)) - leaving
                swaps += [
                    (moving - own_adds[each] + joining[each] - sum(map(saves[each].__getitem__, group)), group, each)
                    for each in group
                    if not settling[each]
                ]
        least = min((swap[0] for swap in swaps), default=0)
        return [swap for swap in swaps if swap[0] == least]

    def _may_relieve(self, number: int, resting: int, player: int) -> bool:
        """Whether `resting` may take `player`'s seat, with sit-outs as fair at whichever seating the night ends."""
        return (
            self.played[player] == self.played[resting] + 1
            and self.rests[resting][-1] == number
            and all(rest < number - 1 for rest in self.rests[player])
        )

    def _swap(self, number: int, table: list[int], player: int, group: list[int], other: int) -> None:
        self._replace(table, player, other)
        if group is not self.seatings[number][-1]:
            self._replace(group, other, player)
            return
        group[group.index(other)] = player
        self.rests[player].append(self.rests[other].pop())
        self.played[player] -= 1
        self.played[other] += 1

    def _replace(self, table: list[int], leaving: int, joining: int) -> None:
        for mate in table:
            if mate != leaving:
                self._count(leaving, mate, -1)
                self._count(joining, mate, 1)
        table[table.index(leaving)] = joining
