"""Posts rounds to the journal and the totals, and reverses them. The caller holds the lock, and saves the rounds."""

from collections.abc import Sequence

from ledger.clubs.callers import Caller
from ledger.events.outbox import announce_each
from ledger.journal.posting import Accounts, post, reverse
from ledger.play.models import Round, RoundValues, Session
from ledger.play.settling import posting_for
from ledger.play.totals import session_tally


def book(
    caller: Caller, session: Session, rounds: Sequence[Round], reason: str, accounts: Accounts | None = None
) -> None:
    if not rounds:
        return
    transactions = post(caller, session.game, [posting_for(each) for each in rounds], reason, accounts)
    for played, transaction in zip(rounds, transactions, strict=True):
        played.transaction_id = transaction.pk
    _count(session, rounds, +1)


def unbook(caller: Caller, session: Session, versions: Sequence[RoundValues], reason: str) -> None:
    if not versions:
        return
    reverse(caller, session.game, [each.transaction_id for each in versions if each.transaction_id], reason)
    _count(session, versions, -1)


def _count(session: Session, versions: Sequence[RoundValues], sign: int) -> None:
    totals = session_tally()
    for values in versions:
        for player_id, score in values.scores_by_player.items():
            totals.add((session.pk, player_id), sign * score, sign)
    totals.save()


def announce_rounds(session: Session, action: str, rounds: Sequence[Round]) -> None:
    details = (
        {
            "round": each.number,
            "version": each.version,
            "players": [
                None if score is None else player for player, score in zip(each.seats, each.scores, strict=True)
            ],
            "scores": each.scores,
            "outcome": each.outcome or None,
        }
        for each in rounds
    )
    announce_each(session.club_id, f"round.{action}", session.pk, details)
