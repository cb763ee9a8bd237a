"""Changing tables that people have already been told, with as few moves as can be."""

from collections.abc import Collection, Mapping, Sequence

from ledger.nights.planner.designs import Tables
from ledger.nights.planner.history import History
from ledger.nights.planner.parting import against, part
from ledger.nights.planner.room import Room
from ledger.nights.planner.swiss import Pairs


def amend(
    former: Tables, players: Sequence[int], room: Room, history: History, apart: Pairs, pinned: Collection[int] = ()
) -> Tables:
    """Seats `players` as near to `former` as even tables and fair sit-outs allow.

    Those who must move go where they have met fewest. Anyone else moves only to part pairs that are to be `apart`.
    Of equals who might sit out, the later in `players` does.
    """
    sizes = room.sizes(len(players))
    in_use = [at for at, table in enumerate(former) if table]
    unused = [at for at in range(len(former) + len(sizes)) if at not in in_use]
    places = [*sorted(in_use, key=lambda at: not any(each in pinned for each in former[at])), *unused][: len(sizes)]
    staying = {player: at for at in places if at in in_use for player in former[at]}
    announced = {player for table in former for player in table}
    in_line = sorted(players, key=lambda each: (history.played[each], each not in staying, each not in announced))
    playing = set(in_line[: sum(sizes)])

    tables: Tables = [[] for _ in range(max(places, default=-1) + 1)]
    for player, at in staying.items():
        if player in playing:
            tables[at].append(player)
    size_at = dict(zip(sorted(places, key=lambda at: -len(tables[at])), sizes, strict=True))
    for at, size in size_at.items():
        kept = sorted(tables[at], key=lambda each: each not in pinned)[:size]
        tables[at] = [each for each in tables[at] if each in kept]
    seated = {player for table in tables for player in table}
    movers = [each for each in players if each in playing and each not in seated]
    for player in movers:
        open_tables = (tables[at] for at, size in size_at.items() if len(tables[at]) < size)
        best = min(open_tables, key=lambda table: (against(player, table, apart), against(player, table, history.met)))
        best.append(player)
    homes = {player: at for player, at in staying.items() if player in playing}
    tables = part(tables, homes, [each for each in players if each in playing], apart)
    return [_in_their_seats(table, former[at] if at < len(former) else []) for at, table in enumerate(tables)]


def _in_their_seats(table: Sequence[int], former: Sequence[int]) -> list[int]:
    """Orders a table so that those who stay keep their seats, and newcomers take the ones given up."""
    newcomers = [each for each in table if each not in former]
    seats = [
        each if each in table else newcomers.pop(0) for each in dict.fromkeys(former) if each in table or newcomers
    ]
    return [*seats, *newcomers]


def starting_with(first: Tables, plan: Sequence[Tables], players: Sequence[int]) -> list[Tables]:
    """The plan with its players' roles exchanged so that it begins with `first`. As good, if nobody has met yet."""

    def in_order(tables: Tables) -> list[int]:
        seated = dict.fromkeys(player for table in sorted(tables, key=len, reverse=True) for player in table)
        return [*seated, *(each for each in players if each not in seated)]

    role = dict(zip(in_order(plan[0]), in_order(first), strict=True))
    return [first, *([[role[each] for each in table] for table in tables] for tables in plan[1:])]


def with_pins(tables: Tables, pins: Mapping[int, int]) -> Tables:
    """Brings each pinned player's whole table to their table number, so that who meets whom doesn't change."""
    tables, settled = [list(table) for table in tables], set()
    for player, number in sorted(pins.items()):
        at = next((at for at, table in enumerate(tables) if player in table), None)
        if at is None:
            continue
        tables += [[] for _ in range(number - len(tables))]
        here, there = tables[at], tables[number - 1]
        if at not in settled:
            tables[at], tables[number - 1] = there, here
        elif other := next((each for each in reversed(there) if each not in pins), None):
            # Two who are pinned to different tables could not be kept apart.
            here[here.index(player)], there[there.index(other)] = other, player
        settled.add(number - 1)
    while tables and not tables[-1]:
        tables.pop()
    return tables
