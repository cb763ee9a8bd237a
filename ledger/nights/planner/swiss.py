"""Swiss pairing: like with like, and no meeting repeated that can be avoided. Work is counted in steps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice
from math import exp
from random import Random

from ledger.nights.planner.designs import Tables

Pairs = Mapping[tuple[int, int], int]
"""How much each pair, lower id first, should be kept apart."""

STEPS = 120_000
STEPS_PER_PLAYER = 600
# How far up or down the standings a partner for a swap is usually looked for, in tables.
REACH = 6
# Past this many tables tried, an exhaustive search gives up.
TRIES = 40_000
# In a field this small, a pairing that suits today can force a rematch later.
SMALL_FIELD = 24
CANDIDATES = 60
# Fields that are searched whole where some rematch can't be avoided: at tables of up to four, and at larger ones.
WHOLE_FIELD, WHOLE_FIELD_AT_LARGE_TABLES = 16, 14


def pair_swiss(ranked: Sequence[int], sizes: Sequence[int], apart: Pairs, seed: int, more: int = 0) -> Tables:
    """Seats all of `ranked` (best first), the leaders at the first table. `more` Swiss seatings are to follow."""
    chance, place = Random(seed), {player: at for at, player in enumerate(ranked)}
    clashes: list[dict[int, int]] = [{} for _ in ranked]
    for (one, other), times in apart.items():
        if one in place and other in place:
            clashes[place[one]][place[other]] = clashes[place[other]][place[one]] = times
    in_order = iter(range(len(ranked)))
    tables = _anneal([list(islice(in_order, size)) for size in sizes], clashes, chance)
    barred = [sum(1 << each for each in own) for own in clashes]
    if clashing := sum(_clash(table, clashes) for table in tables):
        better = next(_Exhaustive().pairings(barred, sizes), None) or _fewer_clashes(clashes, sizes, clashing)
        tables = _anneal(better, clashes, chance) if better else tables
    if more and len(ranked) <= SMALL_FIELD:
        tables = _with_a_future(tables, barred, sizes, more)
    return [chance.sample([ranked[each] for each in table], len(table)) for table in sorted(tables, key=min)]


def clashes_at(table: Sequence[int], apart: Pairs) -> int:
    """The weight of the pairs at a table that should be kept apart."""
    return sum(apart.get(pair, 0) for pair in combinations(sorted(table), 2))


def _fewer_clashes(clashes: Sequence[Mapping[int, int]], sizes: Sequence[int], found: int) -> Tables | None:
    """The pairing with the fewest clashes of all, if the field is small and that is fewer than were `found`."""
    if len(clashes) > (WHOLE_FIELD if max(sizes) <= 4 else WHOLE_FIELD_AT_LARGE_TABLES):
        return None
    cost_of = cache(lambda table: _clash(table, clashes))

    @cache
    def best(players: tuple[int, ...], sizes: tuple[int, ...]) -> tuple[int, Tables]:
        if len(sizes) == 1:
            return cost_of(players), [list(players)]
        least, tables = found, []
        for at in map(sizes.index, set(sizes)):
            for mates in combinations(players[1:], sizes[at] - 1):
                if (cost := cost_of((players[0], *mates))) < least:
                    rest = tuple(each for each in players[1:] if each not in mates)
                    more, others = best(rest, sizes[:at] + sizes[at + 1 :])
                    if cost + more < least:
                        least, tables = cost + more, [[players[0], *mates], *others]
        return least, tables

    least, tables = best(tuple(range(len(clashes))), tuple(sizes))
    return tables if least < found else None


def _clash(table: Sequence[int], clashes: Sequence[Mapping[int, int]]) -> int:
    return sum(clashes[one].get(other, 0) for one, other in combinations(table, 2))


def _spread(table: Sequence[int]) -> float:
    """A table's cost: the places between its best and worst, and a little more so that wide gaps are shared out."""
    places = max(table) - min(table)
    return places + places * places / 100


def _anneal(tables: Tables, clashes: Sequence[Mapping[int, int]], chance: Random) -> Tables:
    """Swaps players, who are numbered by place. One clash costs more than any spread that a swap could save."""
    count = len(clashes)
    if len(tables) < 2 or not any(clashes):
        return tables
    table_of = {player: table for table in tables for player in table}
    steps, reach = min(STEPS, STEPS_PER_PLAYER * count), REACH * len(tables[0])
    # Clashes start cheap, so that the search can pass through one, and end prohibitive.
    price, dearest = float(reach) / 3, 2 * _spread([0, count])
    heat = float(len(tables[0]))
    cooling, rise = (0.2 / heat) ** (1 / steps), (dearest / price) ** (1 / steps)
    clashing, spread = sum(_clash(table, clashes) for table in tables), sum(map(_spread, tables))
    best, kept = (clashing, spread), [list(table) for table in tables]
    for step in range(steps):
        heat, price = heat * cooling, price * rise
        one = int(chance.random() * count)
        other = int(chance.random() * count) if step % 8 == 0 else one + 1 + int(chance.random() * reach)
        if other >= count or (here := table_of[one]) is (there := table_of[other]):
            continue
        new_here, new_there = [each for each in here if each != one], [each for each in there if each != other]
        own, theirs = clashes[one].get, clashes[other].get
        added = sum([theirs(each, 0) - own(each, 0) for each in new_here])
        added += sum([own(each, 0) - theirs(each, 0) for each in new_there])
        new_here.append(other)
        new_there.append(one)
        wider = _spread(new_here) + _spread(new_there) - _spread(here) - _spread(there)
        if (change := added * price + wider) > 0 and chance.random() >= exp(-change / heat):
            continue
        if change > 0 and (clashing, spread) < best:
            best, kept = (clashing, spread), [list(table) for table in tables]
        here[:], there[:], table_of[one], table_of[other] = new_here, new_there, there, here
        clashing, spread = clashing + added, spread + wider
    return tables if (clashing, spread) <= best else kept


class _Exhaustive:
    """Goes through the pairings that have no clash, until its tries run out. Sets of players are bit masks."""

    def __init__(self) -> None:
        self.tries = TRIES

    def pairings(self, barred: Sequence[int], sizes: Sequence[int], free: int | None = None) -> Iterator[Tables]:
        free = (1 << len(barred)) - 1 if free is None else free
        if not sizes:
            yield []
            return
        waiting = [each for each in range(len(barred)) if free >> each & 1]
        self.tries -= len(waiting) // 16
        hardest = max(waiting, key=lambda each: (barred[each] & free).bit_count())
        for size in sorted(set(sizes)):
            rest = list(sizes)
            rest.remove(size)
            for table in self._tables(barred, [hardest], free & ~barred[hardest] & ~(1 << hardest), size):
                for others in self.pairings(barred, rest, free & ~sum(1 << each for each in table)):
                    yield [list(table), *others]

    def _tables(self, barred: Sequence[int], table: list[int], fitting: int, size: int) -> Iterator[list[int]]:
        if len(table) == size:
            yield table
            return
        while self.tries > 0 and fitting.bit_count() >= size - len(table):
            self.tries -= 1
            player = (fitting & -fitting).bit_length() - 1
            fitting &= fitting - 1
            yield from self._tables(barred, [*table, player], fitting & ~barred[player], size)

    def can_go_on(self, barred: Sequence[int], tables: Tables, sizes: Sequence[int], more: int) -> bool:
        """Whether, after `tables`, that many more seatings can be found with no clash."""
        after = list(barred)
        for table in tables:
            for player in table:
                after[player] |= sum(1 << each for each in table if each != player)
        return not more or any(self.can_go_on(after, each, sizes, more - 1) for each in self.pairings(after, sizes))


def _with_a_future(tables: Tables, barred: Sequence[int], sizes: Sequence[int], more: int) -> Tables:
    """The closest pairing with no clash that leaves as many later seatings as possible without a rematch."""
    others = sorted(islice(_Exhaustive().pairings(barred, sizes), CANDIDATES), key=lambda each: sum(map(_spread, each)))
    if not others:
        return tables
    # Nobody can meet more new people than there are.
    possible = min(len(barred) - 1 - each.bit_count() for each in barred) // (min(sizes) - 1) - 1
    for ahead in range(min(more, possible), 0, -1):
        search = _Exhaustive()
        if good := next((each for each in [tables, *others] if search.can_go_on(barred, each, sizes, ahead)), None):
            return good
    return tables
