"""Parting those who shouldn't share a table, with as few changes of table as it takes. Work is counted in steps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ledger.nights.planner.designs import Tables
from ledger.nights.planner.swiss import Pairs, clashes_at, pair_swiss

# Past this many looks at a table, the search for the fewest moves gives up.
LOOKS = 600_000
# In a larger field than this, swaps do as well as a new pairing.
PAIRED_AFRESH = 64


def against(player: int, others: Sequence[int], pairs: Pairs) -> int:
    """The weight of the pairs that a player would make with the others."""
    return sum(pairs.get((min(player, each), max(player, each)), 0) for each in others)


def part(tables: Tables, homes: Mapping[int, int], ranked: Sequence[int], apart: Pairs) -> Tables:
    """Rearranges tables to leave the fewest pairs that should be `apart`, and then the most players at home.

    `homes` is the index of the table that each was told. The sizes stay. `ranked` is all who are seated, best first.
    """

    def clashes(some: Tables) -> int:
        return sum(clashes_at(table, apart) for table in some)

    if not clashes(tables):
        return tables
    while _swap(tables, homes, apart):
        pass
    if clashes(tables) and len(ranked) <= PAIRED_AFRESH:
        afresh = pair_swiss(ranked, sorted(filter(None, map(len, tables)), reverse=True), apart, 0)
        tables = min(tables, _in_place_of(tables, afresh), key=clashes)
    search = _FewestMoves([len(table) for table in tables], homes, apart, clashes(tables))
    moved = sum(homes.get(each, at) != at for at, table in enumerate(tables) for each in table)
    return next(filter(None, (search.within(moves, ranked) for moves in range(moved))), tables)


def _swap(tables: Tables, homes: Mapping[int, int], apart: Pairs) -> bool:
    """Makes the swaps that part pairs, and returns whether there were any.

    It swaps with someone who is moving anyway if that does as well, and else at the nearest table.
    """
    swapped = False
    seats = [(homes.get(each) == at, each) for at, table in enumerate(tables) for each in table]
    for _at_home, player in sorted(seats, key=lambda seat: seat[0]):
        at, here = next((at, table) for at, table in enumerate(tables) if player in table)
        if not (clash := against(player, here, apart)):
            continue
        mates = [each for each in here if each != player]
        swaps = [
            (
                against(other, mates, apart)
                + against(player, [each for each in there if each != other], apart)
                - against(other, there, apart),
                homes.get(other) == number,
                abs(number - at),
                other,
                there,
            )
            for number, there in enumerate(tables)
            if there is not here
            for other in there
        ]
        if swaps and (best := min(swaps))[0] < clash:
            *_cost, other, there = best
            here[here.index(player)], there[there.index(other)] = other, player
            swapped = True
    return swapped


def _in_place_of(tables: Tables, others: Tables) -> Tables:
    """Puts each of the `others` where a table of its size, with most of its players, is."""
    left, placed = list(others), []
    for table in tables:
        fitting = (each for each in left if len(each) == len(table))
        placed.append(max(fitting, key=lambda each: len({*each} & {*table}), default=[]))
        left = [each for each in left if each is not placed[-1]]
    return placed


class _Floor(NamedTuple):
    """A step in the search."""

    tables: list[tuple[int, ...]]
    standing: tuple[int, ...]
    """Those who have yet to be given a table."""
    settled: frozenset[int]
    """Those who stay where they now are."""
    settled_clashes: int
    moves_left: int


class _FewestMoves:
    """Searches outwards from the tables as they were told. Only someone in the way is ever asked to get up."""

    def __init__(self, sizes: Sequence[int], homes: Mapping[int, int], apart: Pairs, allowed: int) -> None:
        self.sizes, self.homes, self.apart, self.allowed, self.looks = sizes, homes, apart, allowed, LOOKS
        self.clashes = cache(lambda table: clashes_at(table, apart))

    def within(self, moves: int, players: Sequence[int]) -> Tables | None:
        """Tables with no more than the allowed clashes, for which at most so many leave home. None if none is found."""
        if self.looks <= 0:
            return None
        tables: list[tuple[int, ...]] = [() for _ in self.sizes]
        for each in filter(self.homes.__contains__, players):
            tables[self.homes[each]] += (each,)
        ways = [
            iter([_Floor(tables, tuple(each for each in players if each not in self.homes), frozenset(), 0, moves)])
        ]
        while ways and self.looks > 0:
            self.looks -= len(tables)
            if (floor := next(ways[-1], None)) is None:
                ways.pop()
            elif in_the_way := self._in_the_way(floor):
                ways.append(self._stay_or_go(floor, *in_the_way))
            elif floor.standing:
                ways.append(self._seats_for_the_next(floor))
            else:
                return [list(table) for table in floor.tables]
        return None

    def _in_the_way(self, floor: _Floor) -> tuple[int, int] | None:
        """An unsettled player, and their table, who is in one clash too many or at a table that is too full."""
        clashes = list(map(self.clashes, floor.tables))
        for at, table in enumerate(floor.tables if sum(clashes) > self.allowed else ()):
            for each in table if clashes[at] else ():
                if each not in floor.settled and against(each, table, self.apart):
                    return each, at
        for at, table in enumerate(floor.tables):
            if len(table) > self.sizes[at]:
                return next(each for each in reversed(table) if each not in floor.settled), at
        return None

    def _stay_or_go(self, floor: _Floor, player: int, at: int) -> Iterator[_Floor]:
        yield from self._settled_at(floor, player, at)
        if floor.moves_left:
            tables = list(floor.tables)
            tables[at] = tuple(each for each in tables[at] if each != player)
            yield floor._replace(tables=tables, standing=(player, *floor.standing), moves_left=floor.moves_left - 1)

    def _seats_for_the_next(self, floor: _Floor) -> Iterator[_Floor]:
        player, home = floor.standing[0], self.homes.get(floor.standing[0])
        with_room = [at for at, table in enumerate(floor.tables) if len(table) < self.sizes[at]]
        tried = range(len(self.sizes)) if floor.moves_left else with_room
        for at in sorted(tried, key=lambda at: abs(at - with_room[0])):
            if at != home:
                yield from self._settled_at(floor._replace(standing=floor.standing[1:]), player, at)

    def _settled_at(self, floor: _Floor, player: int, at: int) -> Iterator[_Floor]:
        """The floor with the player fixed at that table, unless those who are settled there rule it out."""
        mates = [each for each in floor.tables[at] if each in floor.settled]
        clashes = floor.settled_clashes + against(player, mates, self.apart)
        if len(mates) < self.sizes[at] and clashes <= self.allowed:
            tables = list(floor.tables)
            tables[at] += () if player in tables[at] else (player,)
            yield floor._replace(tables=tables, settled=floor.settled | {player}, settled_clashes=clashes)
