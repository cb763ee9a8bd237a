"""Planning a night's seatings together, or one seating by standing."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from ledger.nights.planner.designs import Tables, design_for
from ledger.nights.planner.history import History
from ledger.nights.planner.room import Room
from ledger.nights.planner.search import Search

# The most that one plan may take, in the search's looks at a pair. A small night gets less, by its seats.
LOOKS = 3_000_000
LOOKS_PER_SEAT = 25_000


def plan_seatings(
    players: Sequence[int],
    room: Room,
    count: int,
    seed: int,
    history: History | None = None,
    former: Sequence[Tables] = (),
) -> list[Tables]:
    """The tables of `count` more seatings; whoever is at none sits out. A `former` plan is kept unless it is beaten."""
    sizes, history = room.sizes(len(players)), history or History()
    if not sizes or not count:
        return [[] for _ in range(count)]
    chance = Random(seed)
    people = chance.sample(sorted(players), len(players))
    index = {person: place for place, person in enumerate(people)}
    met = {(index[a], index[b]): times for (a, b), times in history.met.items() if a in index and b in index}
    played = [history.played[person] for person in people]
    last_played = {index[person] for person in history.last_played if person in index}
    kept = [_still_here(tables, dict(index)) for tables in former]
    sketches = [sketch for sketch in (kept, _from_design(sizes, count, chance)) if any(sketch)] + [[]]
    searches = [
        Search(list(_filled(sketch, sizes, count, played, last_played, chance)), met, played) for sketch in sketches
    ]
    best = _best_of(searches, chance, min(LOOKS, LOOKS_PER_SEAT * sum(sizes) * count * (len(sizes) > 1)))
    return [[[people[each] for each in table] for table in seating[:-1]] for seating in best]


def _still_here(tables: Tables, unseated: dict[int, int]) -> Tables:
    """The tables with only the players in `unseated`, each once, though a merge may have put one in two seats."""
    return [[unseated.pop(each) for each in table if each in unseated] for table in tables]


def _best_of(searches: list[Search], chance: Random, looks: int) -> list[Tables]:
    """Runs the searches, and returns the plan of lowest cost: the earliest among equals."""
    if perfect := next((search for search in searches if not search.cost), None):
        return perfect.seatings
    results = []
    for search in searches:
        results.append(search.run(chance, looks // len(searches)))
        if not results[-1][0]:
            break
    return min(results, key=lambda result: result[0])[1]


def _from_design(sizes: Sequence[int], count: int, chance: Random) -> list[Tables]:
    """Seatings from a known design, if any. A longer night goes through it again with the roles shuffled."""
    design, seats = design_for(sizes), sum(sizes)
    sketch: list[Tables] = []
    while design and len(sketch) < count:
        roles = chance.sample(range(seats), seats)
        for tables in design:
            # Shuffled, or someone would have the same table, or the first seat, all night.
            mixed = [chance.sample([roles[each] for each in table], len(table)) for table in tables]
            sketch.append(sorted(chance.sample(mixed, len(mixed)), key=len, reverse=True))
    return sketch


def _filled(
    sketch: Sequence[Tables],
    sizes: Sequence[int],
    count: int,
    played: Sequence[int],
    last_played: Collection[int],
    chance: Random,
) -> Iterator[Tables]:
    """Whole seatings, each with its bench last, as near to the sketch as fair sit-outs and the sizes allow."""
    everyone, so_far = range(len(played)), Counter(dict(enumerate(played)))
    for number in range(count):
        drawn = sketch[number] if number < len(sketch) else []
        placed = {each for table in drawn for each in table}
        in_line = sorted(chance.sample(everyone, len(everyone)), key=placed.__contains__)
        bench = _sitting_out(in_line, sum(sizes), so_far, last_played)
        last_played = set(everyone).difference(bench)
        so_far.update(last_played)
        padded = [*drawn, *([] for _ in sizes)]
        tables = [[each for each in padded[at] if each in last_played][:size] for at, size in enumerate(sizes)]
        seated = {each for table in tables for each in table}
        spare = (each for each in in_line if each in last_played and each not in seated)
        yield [*([*table, *islice(spare, size - len(table))] for table, size in zip(tables, sizes, strict=True)), bench]


def _sitting_out(
    in_line: Sequence[int], seats: int, played: Mapping[int, int], last_played: Collection[int]
) -> list[int]:
    """Picks who sits out: those who have played most, then those who didn't sit out last time."""
    return sorted(in_line, key=lambda each: (-played[each], each not in last_played))[: len(in_line) - seats]


def group_by_standing(totals: Mapping[int, int], room: Room, seed: int, history: History) -> Tables:
    """Fills the tables in order of standing, the leaders at the first, and equals by lot."""
    ranked = sorted(Random(seed).sample(sorted(totals), len(totals)), key=lambda each: -totals[each])
    playing = iter(those_playing(ranked, room, history))
    return [list(islice(playing, size)) for size in room.sizes(len(totals))]


def those_playing(ranked: Sequence[int], room: Room, history: History) -> list[int]:
    """`ranked` without those who sit out. Sit-outs go by turn, and among equals to whoever stands lowest."""
    bench = set(_sitting_out(ranked[::-1], sum(room.sizes(len(ranked))), history.played, history.last_played))
    return [each for each in ranked if each not in bench]
