"""The one step that checks the rules and stores rounds, whatever kind of write it is."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import F
from django.utils import timezone

from ledger import rows
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.journal.posting import Accounts, known_accounts
from ledger.play import hooks
from ledger.play.booking import book, unbook
from ledger.play.hooks import Kind, Rule
from ledger.play.models import EarlierVersion, Round, RoundValues, Session
from ledger.play.remembering import Memory
from ledger.play.sessions import may_amend, require_amendable, require_open, require_settled, save_session
from ledger.play.settling import Setting, Settled, refuse_same_person, require_different_people
from ledger.play.setups import carry_seat

Action = RoundValues.Action
VALUE_FIELDS = [field.attname for field in RoundValues._meta.fields]
ACTIONS = {Kind.CORRECTED: Action.CORRECTED, Kind.VOIDED: Action.VOIDED, Kind.RESTORED: Action.RESTORED}
"""The kinds of write that change a stored round, and what its history calls each."""


@dataclass(frozen=True, slots=True)
class Write:
    """Rounds of one session, settled and ready to store, with who writes them and what kind of write it is."""

    caller: Caller
    session: Session
    """As it was read when the rounds were settled."""
    kind: Kind
    rounds: Sequence[Round]
    """From `new_rows`, or from `next_version`."""
    reason: str = ""
    replaced: Sequence[Round] = ()
    """What each of them was until now, if they aren't new."""
    merges: Merges | None = None
    memory: Memory = field(default_factory=Memory)


def new_rows(caller: Caller, session: Session, settled: Sequence[Settled], **columns: Any) -> list[Round]:
    """Unsaved rounds, numbered on from the session's next one. `columns` are further fields of each."""
    return [
        Round(session=session, number=number, actor=caller.actor, **{"position": number, **each.columns(), **columns})
        for number, each in enumerate(settled, session.next_round)
    ]


def next_version(caller: Caller, played: Round, kind: Kind, reason: str, columns: Mapping[str, Any] = {}) -> Round:
    """An unsaved copy of a stored round, as this kind of write leaves it. `columns` are the fields that it changes."""
    changed = copy(played)
    written = {"actor": caller.actor, "reason": reason, "written_at": timezone.now(), "transaction_id": None}
    for name, value in {"version": played.version + 1, "action": ACTIONS[kind], **written, **columns}.items():
        setattr(changed, name, value)
    return changed


def require_state(caller: Caller, session: Session, kind: Kind, played_at: Sequence[datetime] = ()) -> None:
    """Refuses a kind of write that a closed session doesn't take from this caller."""
    if (closed_at := session.closed_at) is None or kind is Kind.IMPORTED:
        return
    if kind in ACTIONS:
        require_amendable(caller, session)
        return
    if kind is Kind.FORGOTTEN and may_amend(caller, session):
        return
    in_time = kind is Kind.NEW and not session.voided_at and played_at and max(played_at) <= closed_at
    if not (in_time and any(hook(session) for hook in hooks.takes_late_rounds)):
        require_open(session)


def check(write: Write) -> None:
    """Raises whatever `store` would refuse. It takes no lock and changes nothing."""
    _check_rules(write, _check_alone(write))


def check_dealing(caller: Caller, session: Session, setting: Setting, playing: Sequence[int], merges: Merges) -> None:
    """Refuses a refereed round before its cards are seen, so that it needn't be refused once played out."""
    require_state(caller, session, Kind.DEALT)
    for rule in _rules_for(session, Kind.DEALT, Memory()):
        rule.check(session, [setting])
    for hook in hooks.before_rounds:
        hook(session, [Round(seats=list(setting.seats), played_at=setting.played_at, day=setting.day)])
    refuse_same_person(setting.seats, playing, merges)


def _check_alone(write: Write) -> list[Rule]:
    """The checks that need only what was read with the session. Gives the rules that remain, which may read more."""
    require_state(write.caller, write.session, write.kind, [each.played_at for each in write.rounds])
    if write.kind in ACTIONS or write.kind is Kind.FORGOTTEN:
        require_settled(write.session)
    if write.kind is not Kind.VOIDED:
        merges = _merges_of(write)
        for played in write.rounds:
            require_different_people(played, merges)
    return _rules_for(write.session, write.kind, write.memory)


def _rules_for(session: Session, kind: Kind, memory: Memory) -> list[Rule]:
    applying = (rule for rule in hooks.rules if kind in rule.kinds)
    return [rule for rule in applying if memory.recall(rule.concerns, partial(rule.concerns, session))]


def _check_rules(write: Write, rules: Sequence[Rule]) -> None:
    for rule in rules:
        rule.check(write.session, [Setting.of(write.session.game, each) for each in write.rounds])
    if write.kind in (Kind.NEW, Kind.IMPORTED):
        for hook in hooks.before_rounds:
            hook(write.session, write.rounds)


def _merges_of(write: Write) -> Merges:
    return write.merges or Merges.of(write.session.club_id)


def store(write: Write, then: Callable[[], object] = lambda: None) -> None:
    """Checks the rules, posts to the journal, and saves the rounds and their session, under the club's lock.

    `then` runs last under the lock, to announce them. If the session was read without the lock and has changed since,
    the database refuses the write with an `IntegrityError`: see `ledger.clubs.locking.optimistically`.
    """
    if not write.rounds:
        return
    rules = _check_alone(write)
    accounts = _accounts_of(write)
    with club_write(write.session.club_id):
        _check_rules(write, rules)
        if write.kind in ACTIONS:
            _replace(write, accounts)
        else:
            _add(write, accounts)
        if write.kind is not Kind.VOIDED:
            write.session.voided_at = None
        save_session(write.session, "next_round", "due_seat", "voided_at", if_unchanged=True)
        then()
    write.memory.keep_for(write.session)


def _accounts_of(write: Write) -> Accounts:
    accounts: Accounts = write.memory.get("accounts", {})
    if unknown := {player_id for played in write.rounds for player_id in played.scores_by_player} - accounts.keys():
        accounts = write.memory["accounts"] = accounts | known_accounts(
            write.session.club_id, write.session.game, unknown
        )
    return accounts


def _add(write: Write, accounts: Accounts) -> None:
    session, first, last = write.session, write.rounds[0], write.rounds[-1]
    if first.position < session.next_round:
        session.rounds.filter(position__gte=first.position).update(position=F("position") + len(write.rounds))
    elif last.seats == session.seats:
        session.due_seat = last.next_due
    else:
        session.due_seat = _due_after(last, session, _merges_of(write))
    session.next_round += len(write.rounds)
    book(write.caller, session, write.rounds, write.reason, accounts)
    rows.insert(write.rounds)


def _replace(write: Write, accounts: Accounts) -> None:
    caller, session, merges = write.caller, write.session, _merges_of(write)
    due_before = due_after_last_round(session, merges)
    unbook(caller, session, [each for each in write.replaced if not each.voided], write.reason)
    book(caller, session, [each for each in write.rounds if not each.voided], write.reason, accounts)
    # An upsert by id, because bulk_update builds a CASE for every field of every row.
    Round.objects.bulk_create(write.rounds, update_conflicts=True, unique_fields=["id"], update_fields=VALUE_FIELDS)
    rows.insert([earlier_version(session, each) for each in write.replaced])
    # Only if it was the last round's doing: someone may have passed the bank on since, by a change of seats.
    if (due := due_after_last_round(session, merges)) != due_before:
        session.due_seat = due


def earlier_version(session: Session, played: Round) -> EarlierVersion:
    values = {name: getattr(played, name) for name in VALUE_FIELDS}
    return EarlierVersion(club_id=session.club_id, round_id=played.pk, **values)


def due_after_last_round(session: Session, merges: Merges) -> int:
    last = session.rounds.standing().order_by("-position").first()
    return _due_after(last, session, merges) if last else 0


def _due_after(played: Round, session: Session, merges: Merges) -> int:
    return carry_seat(played.next_due, merges.people(played.seats), merges.people(session.seats))
