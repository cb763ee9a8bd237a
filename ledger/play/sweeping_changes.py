"""Changes to many rounds at once: a swap of two players, and the voiding of a whole session.

One of up to `AT_ONCE` rounds is a single transaction. A longer one would keep the club's tables waiting, so it is noted
on its session and then made in turns, in order of play. Once noted it always ends: by the request that asked for it or,
after a crash, by beat. Until then the session takes new rounds, and refuses other changes to its past.
"""

import time
from collections.abc import Sequence

from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import after_write, club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.clubs.names import clean_reason
from ledger.clubs.players import referenced_player
from ledger.clubs.roles import Role
from ledger.events.outbox import announce
from ledger.play.adjustments import reverse_adjustment
from ledger.play.booking import announce_rounds
from ledger.play.hooks import Kind
from ledger.play.models import Round, Session, SweepingChange
from ledger.play.sessions import amending, close_session, get_session, may_void, require_settled, save_session
from ledger.play.settling import refuse_same_person
from ledger.play.sheet import ordinal_of
from ledger.play.storing import Write, next_version, store
from ledger.refusals import Busy, Forbidden, Invalid, refusing_at

AT_ONCE = 50
IN_A_TURN = 8


def start_swap(
    caller: Caller, session_id: int, player_ids: Sequence[int], first: int, last: int, reason: str
) -> tuple[QuerySet[Round], bool]:
    """Swaps two people's seats from round `first` to round `last`, in order of play, under the club's lock.

    Gives those rounds, unread, and whether they are done. If not, they will be once the outermost write has ended.
    """
    reason = clean_reason(reason)
    with amending(caller, session_id) as session:
        require_settled(session)
        pair, (start, end) = _two_people(session, player_ids), _positions(session, first, last)
        rounds = session.rounds.filter(position__range=(start, end))
        _require_both_seated(rounds, pair, Merges.of(session.club_id))
        _start(caller, session, {"swap": pair, "start": start, "end": end, "reason": reason, "actor": caller.actor})
        return rounds.order_by("position"), session.unfinished is None


def void_session(caller: Caller, session_id: int, reason: str) -> Session:
    """Voids a session's rounds, reverses its penalties and bonuses, and closes it, under the club's lock.

    Once it is closed, that takes an admin. Doing it twice changes nothing.
    """
    reason = clean_reason(reason)
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if not may_void(caller, session):
            caller.require(Role.SCORER)
            raise Forbidden("closed_needs_admin", _("This session is closed, so only an admin can change it."))
        if session.voided_at:
            return session
        require_settled(session)
        for adjustment_id in session.adjustments.filter(reversed_at=None).values_list("pk", flat=True):
            reverse_adjustment(caller, adjustment_id, reason)
        session = get_session(caller, session_id)
        session.voided_at = timezone.now()
        save_session(session, "voided_at")
        _start(
            caller,
            session,
            {"swap": [], "start": 1, "end": session.next_round - 1, "reason": reason, "actor": caller.actor},
        )
        return close_session(caller, session_id)


def _start(caller: Caller, session: Session, change: SweepingChange) -> None:
    if change["end"] - change["start"] < AT_ONCE:
        _take_turn(caller, session, change, AT_ONCE)
    else:
        session.unfinished = change
        save_session(session, "unfinished")
        after_write(lambda: finish(caller.club, session.pk))


def finish(club: Club, session_id: int, *, give_way: bool = False) -> None:
    """Makes the rest of a session's unfinished change, taking the club's lock for a few rounds at a time.

    With `give_way` it stops on finding that someone else is at it too: two would leave the tables no turn.
    """
    reader, left = Caller(club, Role.OWNER, ""), None
    while True:
        began = time.monotonic()
        try:
            with club_write(club.pk):
                session = get_session(reader, session_id)
                if (change := session.unfinished) is None or (give_way and left not in (None, change)):
                    return
                _take_turn(Caller(club, Role.OWNER, change["actor"]), session, change, IN_A_TURN)
                left = session.unfinished
        except Busy:
            # An undo of their import has hold of these rounds. Beat comes back to them.
            return
        # As long again, so that the tables have the lock, and the interpreter, at least half of the time.
        time.sleep(min(time.monotonic() - began, 0.25))


def _take_turn(caller: Caller, session: Session, change: SweepingChange, most: int) -> None:
    end, session.unfinished = min(change["end"], change["start"] + most - 1), None
    rounds = list(session.rounds.filter(position__range=(change["start"], end)).order_by("position"))
    if change["swap"]:
        _swap(caller, session, rounds, change["swap"], change["reason"])
    else:
        voided = void_rounds(caller, session, [each for each in rounds if not each.voided], change["reason"])
        announce_rounds(session, Round.Action.VOIDED, voided)
    if end < change["end"]:
        session.unfinished = {**change, "start": end + 1}
    elif not change["swap"]:
        announce(session.club_id, "session.voided", session.pk)
    save_session(session, "unfinished")


def void_rounds(caller: Caller, session: Session, rounds: Sequence[Round], reason: str) -> list[Round]:
    """Voids rounds that stand, and gives them as they now are. The caller holds the club's lock, and announces them."""
    voided = [next_version(caller, played, Kind.VOIDED, reason) for played in rounds]
    store(Write(caller, session, Kind.VOIDED, voided, reason, rounds))
    return voided


def _swap(caller: Caller, session: Session, rounds: Sequence[Round], pair: Sequence[int], reason: str) -> None:
    merges = Merges.of(session.club_id)

    def swapped(played: Round, kind: Kind) -> Round:
        seats = list(played.seats)
        one, other = map(merges.people(seats).index, pair)
        seats[one], seats[other] = seats[other], seats[one]
        return next_version(caller, played, kind, reason, {"seats": seats})

    # A void round is swapped too, and stays void, so that it is right if it is restored.
    for kind in (Kind.VOIDED, Kind.CORRECTED):
        were = [each for each in rounds if each.voided == (kind is Kind.VOIDED)]
        changed = [swapped(each, kind) for each in were]
        store(Write(caller, session, kind, changed, reason, were, merges))
        if kind is Kind.CORRECTED:
            announce_rounds(session, Round.Action.CORRECTED, changed)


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


def _require_both_seated(rounds: QuerySet[Round], pair: Sequence[int], merges: Merges) -> None:
    """Reads each different seating once, however many rounds there are."""
    for seating in rounds.values("seats").annotate(first=Min("position")).order_by("first"):
        seats, people = seating["seats"], merges.people(seating["seats"])
        if not set(pair) <= set(people):
            played = rounds.get(position=seating["first"])
            if played.voided:
                detail = _("These two didn't both have a seat in the void round after round %(number)s.")
            else:
                detail = _("These two didn't both have a seat in round %(number)s.")
            raise Invalid("not_seated", detail % {"number": ordinal_of(played)}, at=["players"], number=played.number)
        refuse_same_person(seats, [seat for seat, person in enumerate(people) if person in pair], merges)
