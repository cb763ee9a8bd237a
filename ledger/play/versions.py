"""Changes to stored rounds. The old values are kept, and the journal gets a reversal and perhaps a replacement."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.utils import timezone

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.db import rows
from ledger.db.bulk_rows import id_list, stored_moment
from ledger.events.outbox import announce_all
from ledger.play.booking import book, round_events, supersede
from ledger.play.hooks import RoundWrite
from ledger.play.models import Round, RoundValues, Session
from ledger.play.sessions import save_session
from ledger.play.settling import require_different_people
from ledger.play.storing import check_rules, due_after, rules_concerning

Action = RoundValues.Action
ACTIONS = {
    RoundWrite.CORRECTED: Action.CORRECTED,
    RoundWrite.VOIDED: Action.VOIDED,
    RoundWrite.RESTORED: Action.RESTORED,
}
"""The kinds of write that change a stored round, and what its history calls each."""


def next_version(caller: Caller, played: Round, action: str, reason: str, columns: Mapping[str, Any] = {}) -> Round:
    """An unsaved copy of a stored round, as a change leaves it. `columns` are the fields that it changes."""
    changed = copy(played)
    changed.version, changed.action, changed.transaction_id = played.version + 1, action, None
    written = {"actor": caller.actor, "reported_by_id": None, "reason": reason, "written_at": timezone.now()}
    for name, value in {**written, **columns}.items():
        setattr(changed, name, value)
    return changed


def change_round(
    caller: Caller, session: Session, kind: RoundWrite, played: Round, reason: str, columns: Mapping[str, Any] = {}
) -> Round:
    """Checks the rules, and stores and announces a round's next version. The caller holds the club's lock."""
    changed, merges = next_version(caller, played, ACTIONS[kind], reason, columns), Merges.of(session.club_id)
    check_rules(rules_concerning(session), session, kind, [changed])
    with changing_the_past(session, merges):
        supersede(caller, [played.pk], reason)
        if not changed.voided:
            require_different_people(changed, merges)
            book(caller, session, [changed], reason)
            session.voided_at = None
        changed.save()
    announce_all(session.club_id, round_events(changed.action, [changed]))
    return changed


def void_rounds(caller: Caller, round_ids: Collection[int], reason: str) -> None:
    """Voids any number of rounds that stand. The caller holds the lock, saves their sessions and announces them."""
    supersede(caller, round_ids, reason)
    these, ids = id_list(round_ids)
    rows.execute(
        f"""UPDATE play_round SET version = version + 1, action = 'voided', transaction_id = NULL,
            actor = %s, reported_by_id = NULL, reason = %s, written_at = %s WHERE id {these}""",
        [caller.actor, reason, stored_moment(timezone.now()), ids],
    )


@contextmanager
def changing_the_past(session: Session, merges: Merges) -> Iterator[None]:
    """Saves the session after the block has changed its rounds, with the bank where its last round now leaves it."""
    before = _due_after_last_round(session, merges)
    yield
    # Only if that has changed: someone may have passed the bank on since, by a change of seats.
    if (due := _due_after_last_round(session, merges)) != before:
        session.due_seat = due
    save_session(session, "due_seat", "voided_at")


def _due_after_last_round(session: Session, merges: Merges) -> int:
    last = session.rounds.standing().order_by("-position").first()
    return due_after(last, session, merges) if last else 0
