"""The derived totals, worked out afresh from what they are derived from."""

from django.db.models import Case, F, Sum, When

from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.db.tallies import Tally
from ledger.journal.models import Account, DailyTotal, Entry, Transaction
from ledger.journal.posting import daily_tally
from ledger.play.models import Adjustment, Round, Session, SessionTotal, TopUp
from ledger.play.totals import session_tally
from ledger.upkeep.findings import in_batches


def replay_daily_totals(club: Club) -> Tally:
    rounds = Case(
        When(transaction__kind=Transaction.Kind.ROUND, transaction__reverses=None, then=1),
        When(transaction__kind=Transaction.Kind.ROUND, then=-1),
        default=0,
    )
    days = Entry.objects.filter(account__club=club).values_list("account", "transaction__day")
    tally = daily_tally()
    for account, day, total, count in days.annotate(total=Sum("amount"), rounds=Sum(rounds)):
        tally.add((account, day), total, count)
    accounts = {(each.game, each.player_id): each.pk for each in Account.objects.filter(club=club)}
    for slip in Round.objects.standing().slips().filter(session__club=club).select_related("session"):
        for player_id, further in slip.further_rounds.items():
            tally.add((accounts[slip.session.game, player_id], slip.day), 0, further)
    return tally


def replay_session_totals(sessions: list[Session]) -> Tally:
    tally = session_tally()
    for session in sessions:
        for player_id in session.seats:
            tally.add((session.pk, player_id))
    rounds = Round.objects.filter(session__in=sessions).values_list("session", "seats", "scores", "action")
    for session_id, seats, scores, action in rounds.iterator():
        for player_id, score in zip(seats, scores, strict=False):
            counts = score is not None and action != Round.Action.VOIDED
            tally.add((session_id, player_id), score if counts else 0, counts)
    for slip in Round.objects.standing().slips().filter(session__in=sessions):
        for player_id, further in slip.further_rounds.items():
            tally.add((slip.session_id, player_id), 0, further)
    adjustments = Adjustment.objects.filter(session__in=sessions, reversed_at=None)
    for session_id, player_id, amount in adjustments.values_list("session", "player", "amount"):
        tally.add((session_id, player_id), amount)
    top_ups = TopUp.objects.filter(session__in=sessions, reversed_at=None).annotate(added=F("amount") + F("shortfall"))
    for session_id, player_id, added in top_ups.values_list("session", "player", "added"):
        tally.add((session_id, player_id), 0, 0, added)
    return tally


def rebuild_totals(club: Club) -> None:
    with club_write(club.pk):
        DailyTotal.objects.filter(account__club=club).delete()
        replay_daily_totals(club).save()
        for sessions in in_batches(club.sessions.all()):
            # Zeroed rather than deleted, since the order of the rows is the order of the sheet's columns.
            SessionTotal.objects.filter(session__in=sessions).update(total=0, rounds=0, topped_up=0)
            replay_session_totals(sessions).save()
