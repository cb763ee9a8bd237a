"""Checks the rules for a write of settled rounds, and stores new ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.db import rows
from ledger.db.bulk_rows import stored_moment
from ledger.events.outbox import announce_all
from ledger.journal.posting import Accounts, known_accounts
from ledger.play import hooks
from ledger.play.booking import book, round_events
from ledger.play.hooks import RoundWrite, Rule
from ledger.play.models import Round, Session
from ledger.play.sessions import may_amend, require_open, save_session
from ledger.play.settling import Setting, Settled, refuse_same_person, require_different_people
from ledger.play.setups import carry_seat


@dataclass(frozen=True, slots=True)
class Write:
    """New rounds of one session, settled and ready to store, with all that could be read for them without the lock."""

    caller: Caller
    session: Session
    merges: Merges
    """These two are as they were read when the rounds were settled."""
    kind: RoundWrite
    rounds: Sequence[Round]
    rules: Sequence[Rule]
    accounts: Accounts

    def is_current(self) -> bool:
        return is_unchanged(self.session, self.merges)


def new_write(
    caller: Caller, session: Session, merges: Merges, kind: RoundWrite, settled: Sequence[Settled], **columns: Any
) -> Write:
    """Makes unsaved rounds, numbered on from the session's next one. `columns` are further fields of each."""
    rounds = [
        Round(session=session, number=number, actor=caller.actor, **{"position": number, **each.columns(), **columns})
        for number, each in enumerate(settled, session.next_round)
    ]
    require_state(caller, session, kind, [each.played_at for each in rounds])
    for played in rounds:
        require_different_people(played, merges)
    players = {player_id for played in rounds for player_id in played.scores_by_player}
    accounts = known_accounts(session.club_id, session.game, players)
    return Write(caller, session, merges, kind, rounds, rules_concerning(session), accounts)


def is_unchanged(session: Session, merges: Merges) -> bool:
    """Whether a session, and who its players are, are still as they were read. Ask under the club's lock."""
    same = "SELECT 1 FROM play_session WHERE id = %s AND changed_at = %s"
    if not rows.execute(same, [session.pk, stored_moment(session.changed_at)]):
        return False
    # A merge moves the `changed_at` of open sessions alone.
    return not session.closed_at or Merges.of(session.club_id) == merges


def require_state(caller: Caller, session: Session, kind: RoundWrite, played_at: Sequence[datetime] = ()) -> None:
    """Refuses a kind of new round that a closed session doesn't take from this caller."""
    if (closed_at := session.closed_at) is None or (kind is RoundWrite.FORGOTTEN and may_amend(caller, session)):
        return
    in_time = kind is RoundWrite.NEW and not session.voided_at and played_at and max(played_at) <= closed_at
    if not (in_time and any(hook(session) for hook in hooks.takes_late_rounds)):
        require_open(session)


def rules_concerning(session: Session) -> list[Rule]:
    return [rule for rule in hooks.rules if rule.concerns(session)]


def check_rules(rules: Sequence[Rule], session: Session, kind: RoundWrite, rounds: Sequence[Round]) -> None:
    """Raises what any of the rules for this kind of write has against the rounds."""
    for rule in rules:
        if kind in rule.kinds:
            rule.check(session, [Setting.of(session.game, each) for each in rounds])


def check_dealing(caller: Caller, session: Session, setting: Setting, playing: Sequence[int], merges: Merges) -> None:
    """Refuses a refereed round before its cards are seen, so that it needn't be refused once played out."""
    require_state(caller, session, RoundWrite.DEALT)
    for rule in rules_concerning(session):
        if RoundWrite.DEALT in rule.kinds:
            rule.check(session, [setting])
    refuse_same_person(setting.seats, playing, merges)


def record(write: Write) -> list[Round]:
    """Checks the rules, posts the rounds to the journal, saves them with their session, and announces them.

    The caller holds the club's lock, and has planned the write under it or has asked `write.is_current()`.
    """
    session, first, last = write.session, write.rounds[0], write.rounds[-1]
    check_rules(write.rules, session, write.kind, write.rounds)
    if first.position < session.next_round:
        session.rounds.filter(position__gte=first.position).update(position=F("position") + len(write.rounds))
    else:
        session.due_seat = last.next_due if last.seats == session.seats else due_after(last, session, write.merges)
    session.next_round, session.voided_at = session.next_round + len(write.rounds), None
    book(write.caller, session, write.rounds, first.reason, write.accounts)
    rows.insert(write.rounds)
    save_session(session, "next_round", "due_seat", "voided_at")
    announce_all(session.club_id, round_events(Round.Action.RECORDED, write.rounds))
    return list(write.rounds)


def due_after(played: Round, session: Session, merges: Merges) -> int:
    """The seat of the session that is due to bank after this round, whose seats may have been others."""
    return carry_seat(played.next_due, merges.people(played.seats), merges.people(session.seats))
