"""Correcting a run of rounds in which two players had sat in each other's seats."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.clubs.players import referenced_player
from ledger.db import rows
from ledger.db.bulk_rows import integer_table, stored_moment
from ledger.events.outbox import NewEvent, announce_all
from ledger.play.booking import book, round_events, supersede
from ledger.play.models import Round, Session
from ledger.play.sessions import get_session, require_amendable
from ledger.play.settling import refuse_same_person, require_different_people
from ledger.play.sheet import ordinal_of
from ledger.play.storing import is_unchanged
from ledger.play.versions import changing_the_past, next_version
from ledger.refusals import Invalid, refusing_at


@dataclass(frozen=True, slots=True)
class Swap:
    """A swap of two players, ready to store."""

    caller: Caller
    session: Session
    merges: Merges
    reason: str
    rounds: list[Round]
    """As they will be, in order of play."""
    events: list[NewEvent]

    def is_current(self) -> bool:
        return is_unchanged(self.session, self.merges)


def plan_swap(caller: Caller, session_id: int, player_ids: Sequence[int], first: int, last: int, reason: str) -> Swap:
    """Swaps two people's seats from round `first` to round `last`, in order of play. It stores nothing."""
    reason, session, merges = clean_reason(reason), get_session(caller, session_id), Merges.of(caller.club.pk)
    require_amendable(caller, session)
    pair, positions = _two_people(session, player_ids), _positions(session, first, last)
    were = session.rounds.filter(position__range=positions).order_by("position")
    rounds = [_swapped(caller, each, pair, merges, reason) for each in were]
    events = round_events(Round.Action.CORRECTED, [each for each in rounds if not each.voided])
    return Swap(caller, session, merges, reason, rounds, events)


def store_swap(swap: Swap) -> None:
    """Stores a swap. The caller holds the club's lock, and has planned it under that or asked `swap.is_current()`."""
    caller, by_seats, now = swap.caller, defaultdict(list), stored_moment(timezone.now())
    with changing_the_past(swap.session, swap.merges):
        supersede(caller, [each.pk for each in swap.rounds], swap.reason)
        book(caller, swap.session, [each for each in swap.rounds if not each.voided], swap.reason)
        for each in swap.rounds:
            by_seats[tuple(each.seats), str(each.action)].append((each.pk, each.transaction_id))
        for (seats, action), records in by_seats.items():
            posted, values = integer_table(("round_id", "transaction_id"), records)
            rows.execute(
                f"""UPDATE play_round SET seats = %s, version = version + 1, action = %s, actor = %s, reason = %s,
                    written_at = %s, reported_by_id = NULL, transaction_id = posted.transaction_id
                FROM {posted} posted WHERE id = posted.round_id""",
                [json.dumps(seats), action, caller.actor, swap.reason, now, values],
            )
    announce_all(caller.club.pk, swap.events)


def _swapped(caller: Caller, played: Round, pair: Sequence[int], merges: Merges, reason: str) -> Round:
    seats, people = list(played.seats), merges.people(played.seats)
    if not set(pair) <= set(people):
        if played.voided:
            detail = _("These two didn't both have a seat in the void round after round %(number)s.")
        else:
            detail = _("These two didn't both have a seat in round %(number)s.")
        raise Invalid("not_seated", detail % {"number": ordinal_of(played)}, at=["players"], number=played.number)
    refuse_same_person(seats, [seat for seat, person in enumerate(people) if person in pair], merges)
    one, other = map(people.index, pair)
    seats[one], seats[other] = seats[other], seats[one]
    # A void round is swapped too, and stays void, so that it is right if it is restored.
    action = Round.Action.VOIDED if played.voided else Round.Action.CORRECTED
    changed = next_version(caller, played, action, reason, {"seats": seats})
    if not changed.voided:
        require_different_people(changed, merges)
    return changed


def _two_people(session: Session, player_ids: Sequence[int]) -> list[int]:
    people = []
    for index, player_id in enumerate(player_ids):
        with refusing_at("players", index):
            people.append(referenced_player(session.club, player_id).pk)
    if len(people) != 2 or people[0] == people[1]:
        raise Invalid("two_players", _("Name two different players."), at=["players"])
    return people


def _positions(session: Session, first: int, last: int) -> tuple[int, int]:
    positions = dict(session.rounds.filter(number__in=(first, last)).values_list("number", "position"))
    for field, number in (("first", first), ("last", last)):
        if number not in positions:
            detail = _("This session has no round %(number)s.") % {"number": number}
            raise Invalid("unknown_round", detail, at=[field])
    if positions[first] > positions[last]:
        raise Invalid("backwards_range", _("The first round was played after the last."), at=["first"])
    return positions[first], positions[last]
