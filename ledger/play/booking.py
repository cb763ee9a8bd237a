"""Puts rounds into the journal and the totals, and takes them out again. The caller holds the club's lock."""

from collections.abc import Collection, Iterable, Sequence

from ledger.clubs.callers import Caller
from ledger.db import rows
from ledger.db.bulk_rows import ROWS_PER_STATEMENT, id_among, id_list, plan_by_index
from ledger.events.outbox import NewEvent, new_event
from ledger.journal.posting import Accounts, daily_tally, known_accounts, post, reverse
from ledger.play.models import Round, RoundValues, Session
from ledger.play.settling import posting_for
from ledger.play.totals import session_tally

VALUE_COLUMNS = ", ".join(f'"{field.column}"' for field in RoundValues._meta.fields)


def book(
    caller: Caller, session: Session, rounds: Sequence[Round], reason: str, accounts: Accounts | None = None
) -> None:
    """Posts the rounds and counts them in their session's totals. Each gets its `transaction_id`, unsaved."""
    totals = session_tally()
    ids = post(caller, session.game, [posting_for(each) for each in rounds], reason, accounts)
    for played, pk in zip(rounds, ids, strict=True):
        played.transaction_id = pk
        for player_id, score in played.scores_by_player.items():
            totals.add((session.pk, player_id), score, 1)
    totals.save()
    _count_slips(rounds, +1)


def supersede(caller: Caller, round_ids: Collection[int], reason: str) -> None:
    """Keeps what these rounds are now as earlier versions, and reverses whatever they count for.

    The caller then writes their new values.
    """
    if len(round_ids) > ROWS_PER_STATEMENT:
        plan_by_index()
    these, ids = id_list(round_ids)
    _count_slips(Round.objects.standing().slips().filter(id_among(Round, round_ids)), -1)
    rows.execute(
        f"""INSERT INTO play_earlierversion (club_id, round_id, {VALUE_COLUMNS})
        SELECT %s, id, {VALUE_COLUMNS} FROM play_round WHERE id {these} ORDER BY id""",
        [caller.club.pk, ids],
    )
    session_tally().add_query(
        f"""SELECT session_id, player_id, -points, -rounds, 0 FROM (
            SELECT r.session_id, e.account_id, sum(e.amount) AS points, count(*) AS rounds
            FROM play_round r JOIN journal_entry e ON e.transaction_id = r.transaction_id
            WHERE r.id {these} GROUP BY r.session_id, e.account_id
        ) sums JOIN journal_account a ON a.id = sums.account_id WHERE player_id IS NOT NULL""",
        [ids],
    )
    posted = f"SELECT transaction_id FROM play_round WHERE id {these} AND transaction_id IS NOT NULL"
    reverse(caller, [pk for (pk,) in rows.execute(posted, [ids])], reason)


def _count_slips(rounds: Iterable[Round], sign: int) -> None:
    """Adds the further rounds of any paper slips among these to the totals, or with a `sign` of -1 takes them off."""
    for slip in (each for each in rounds if "slip_rounds" in each.table):
        totals, days = session_tally(), daily_tally()
        accounts = known_accounts(slip.session.club_id, slip.session.game, slip.seats)
        for player_id, count in slip.further_rounds.items():
            totals.add((slip.session_id, player_id), 0, sign * count)
            days.add((accounts[player_id], slip.day), 0, sign * count)
        totals.save()
        days.save()


def round_events(action: str, rounds: Sequence[Round]) -> list[NewEvent]:
    """A `round.<action>` event for each."""
    return [
        new_event(
            f"round.{action}",
            each.session_id,
            round=each.number,
            version=each.version,
            players=[None if score is None else player for player, score in zip(each.seats, each.scores, strict=True)],
            scores=each.scores,
            outcome=each.outcome or None,
        )
        for each in rounds
    ]
