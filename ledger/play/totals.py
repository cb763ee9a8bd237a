"""What each person has in a session, and their places."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.db import rows
from ledger.db.tallies import Tally
from ledger.play.models import Session, SessionTotal


@dataclass(slots=True)
class Sums:
    total: int = 0
    rounds: int = 0
    topped_up: int = 0


@dataclass(frozen=True, slots=True)
class PlayerTotal:
    player: Player
    seat: int | None
    """None for someone who has left."""
    total: int
    rounds: int
    place: int
    holding: int | None
    topped_up: int


def places(totals: Sequence[int]) -> list[int]:
    """The place of each total, highest first. Equal totals share a place: 1, 1, 3, 4."""
    first_at: dict[int, int] = {}
    for place, total in enumerate(sorted(totals, reverse=True), start=1):
        first_at.setdefault(total, place)
    return [first_at[total] for total in totals]


def session_tally() -> Tally:
    """An empty `Tally` of changes to `SessionTotal`."""
    return Tally(SessionTotal, ("session_id", "player_id"), ("total", "rounds", "topped_up"))


def _by_person(totals: Iterable[SessionTotal], merges: Merges) -> defaultdict[int, Sums]:
    people: defaultdict[int, Sums] = defaultdict(Sums)
    for row in totals:
        sums = people[merges.person(row.player_id)]
        sums.total += row.total
        sums.rounds += row.rounds
        sums.topped_up += row.topped_up
    return people


def _holding(session: Session, sums: Sums) -> int | None:
    stack = GAMES[session.game].starting_stack(session.rules)
    return None if stack is None else stack + sums.topped_up + sums.total


def holdings(session: Session, merges: Merges) -> list[int] | None:
    """What each seat holds, or None without stacks. A correction can leave one below zero, which counts as nothing."""
    if GAMES[session.game].starting_stack(session.rules) is None:
        return None
    people = _by_person(session.totals.all(), merges)
    return [_holding(session, people[person]) or 0 for person in merges.people(session.seats)]


def holdings_by_person(session: Session, merges: Merges) -> dict[int, int]:
    """What each person who has had a seat holds beyond the starting stack."""
    people = _by_person(rows.find(SessionTotal, session_id=session.pk), merges)
    return {person: sums.topped_up + sums.total for person, sums in people.items()}


def totals_of(sessions: Sequence[Session], merges: Merges) -> dict[int, list[PlayerTotal]]:
    """Each session's totals, by its id: those seated, in seat order, then those who left. Two queries in all."""
    kept: defaultdict[int, list[SessionTotal]] = defaultdict(list)
    for row in SessionTotal.objects.filter(session__in=sessions).order_by("id"):
        kept[row.session_id].append(row)
    ids = {row.player_id for each in kept.values() for row in each}.union(*(each.seats for each in sessions))
    players = Player.objects.in_bulk(merges.people(ids))
    return {each.pk: _totals(each, _by_person(kept[each.pk], merges), merges, players) for each in sessions}


def _totals(
    session: Session, people: defaultdict[int, Sums], merges: Merges, players: dict[int, Player]
) -> list[PlayerTotal]:
    seated = merges.people(session.seats)
    listed = list(dict.fromkeys([*seated, *(person for person, sums in people.items() if sums != Sums())]))
    lines = []
    for person, place in zip(listed, places([people[person].total for person in listed]), strict=True):
        sums, holding = people[person], _holding(session, people[person])
        seat = seated.index(person) if person in seated else None
        held = holding and max(holding, 0)
        lines.append(PlayerTotal(players[person], seat, sums.total, sums.rounds, place, held, sums.topped_up))
    return lines


def session_totals(session: Session, merges: Merges | None = None) -> list[PlayerTotal]:
    return totals_of([session], merges or Merges.of(session.club_id))[session.pk]
