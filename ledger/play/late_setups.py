"""Changes of seats and rules that reach the server some time after they were made. Of two, the one made last stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.utils import timezone

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.players import Reference
from ledger.events.models import Event
from ledger.events.outbox import announce
from ledger.play.models import Session
from ledger.play.moments import club_moment
from ledger.play.sessions import playing, save_session
from ledger.play.setups import change_session
from ledger.refusals import refusing_at


@dataclass(frozen=True, slots=True)
class SetupChange:
    made_at: datetime
    parts: Sequence[str]
    """Any of `players`, `sitting_out`, and `rules.` followed by a house rule's name."""


def changes_since(session: Session, setup: int) -> list[SetupChange]:
    """What has changed in a session's seats and rules since its `setup` had this number."""
    if setup >= session.setup:
        return []
    events = Event.objects.filter(club=session.club_id, session_id=session.pk)
    # Events are indexed by club alone, so this keeps the search to those since the session opened.
    first = events.filter(kind="session.opened").order_by("-pk").values_list("pk", flat=True).first() or 0
    return [
        SetupChange(datetime.fromisoformat(data["made_at"]) if "made_at" in data else at, data.get("changed", ()))
        for at, data in events.filter(kind="session.changed", pk__gt=first).values_list("created_at", "data")
        if data["setup"] > setup
    ]


def change_setup_as_of(
    caller: Caller,
    session_id: int,
    made_at: date | datetime,
    setup: int,
    players: Sequence[Reference] | None = None,
    resting: Sequence[int] | None = None,
    rules: Mapping[str, Any] | None = None,
) -> list[int]:
    """Applies each part of a change but those that a later one has set, under the club's lock.

    `setup` is the one that its maker had seen. `resting` lists places in `players` or, without those, ids. Gives the
    ids of `players`, whom rounds may now name even if a later seating stands. Refuses as `change_session`.
    """
    moment = min(club_moment(caller.club, made_at, "made_at"), timezone.now())
    with playing(caller, session_id) as session:
        later = [change for change in changes_since(session, setup) if change.made_at > moment]
        settled = {part for change in later for part in change.parts}
        merges, named = Merges.of(session.club_id), []
        if players is not None:
            named = merges.people(change_session(caller, session_id, players=players, made_at=moment).seats)
            resting = resting and [person for seat, person in enumerate(named) if seat in resting]
        if players is not None and "players" in settled:
            _put_back(caller, session, max(change.made_at for change in later if "players" in change.parts))
        seated = named if players is not None and "players" not in settled else merges.people(session.seats)
        stands = resting is not None and "sitting_out" not in settled and set(merges.people(resting)) <= set(seated)
        sitting_out = [seated.index(person) for person in merges.people(resting or ())] if stands else None
        with refusing_at("rules"):
            GAMES[session.game].read_rules(rules, session.rules)
        rules = {name: value for name, value in (rules or {}).items() if f"rules.{name}" not in settled}
        changed = change_session(caller, session_id, sitting_out=sitting_out, rules=rules, made_at=moment)
        if stands and changed.sitting_out == session.sitting_out and players is None:
            _confirm_resting(changed, moment)
        return named


def _confirm_resting(session: Session, made_at: datetime) -> None:
    """Rotations that have come full circle change nothing, but must still outrank an older one that is on its way."""
    session.setup += 1
    save_session(session, "setup")
    data = {"setup": session.setup, "changed": ["sitting_out"], "made_at": made_at.isoformat()}
    announce(session.club_id, "session.changed", session.pk, **data)


def _put_back(caller: Caller, was: Session, made_at: datetime) -> None:
    players = [{"id": player_id} for player_id in was.seats]
    session = change_session(caller, was.pk, players=players, sitting_out=was.sitting_out, made_at=made_at)
    session.due_seat = was.due_seat
    save_session(session, "due_seat")
