"""For `verify_ledger`: checks of the journal by itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import Count, F, Max, Sum

from ledger.clubs.models import Club
from ledger.journal.models import DailyTotal, Entry, Transaction
from ledger.journal.posting import Line
from ledger.upkeep.findings import Finding, club_check, differences, in_batches
from ledger.upkeep.replay import replay_daily_totals


def posted_lines(transaction_ids: Iterable[int | None]) -> defaultdict[int | None, list[Line]]:
    entries = Entry.objects.filter(transaction__in=transaction_ids).order_by("transaction", "position")
    lines: defaultdict[int | None, list[Line]] = defaultdict(list)
    for transaction_id, player_id, amount in entries.values_list("transaction", "account__player", "amount"):
        lines[transaction_id].append((player_id, amount))
    return lines


@club_check
def transactions_are_sealed_and_balanced(club: Club) -> Iterator[Finding]:
    sums = Transaction.objects.filter(club=club).values_list("pk", "entry_count")
    counted = sums.annotate(count=Count("entries"), last=Max("entries__position"), total=Sum("entries__amount"))
    for pk, seal, count, last, total in counted.iterator():
        if total:
            yield Finding(f"transaction {pk}", f"its entries sum to {total:+}, not zero")
        if count != seal or last != seal - 1:
            yield Finding(f"transaction {pk}", f"it was sealed with {seal} entries, and has {count} up to {last}")


@club_check
def entries_stay_in_their_club_and_game(club: Club) -> Iterator[Finding]:
    strays = Entry.objects.filter(transaction__club=club).exclude(
        account__club=club, account__game=F("transaction__game")
    )
    for pk, account in strays.values_list("transaction", "account"):
        yield Finding(f"transaction {pk}", f"account {account} belongs to another club or game")


@club_check
def reversals_mirror_their_originals(club: Club) -> Iterator[Finding]:
    for batch in in_batches(Transaction.objects.filter(club=club, reverses__isnull=False).select_related("reverses")):
        lines = posted_lines(each.pk for each in batch) | posted_lines(each.reverses_id for each in batch)
        for reversal in batch:
            original = reversal.reverses
            assert original is not None
            mirrored = lines[reversal.pk] == [(owner, -amount) for owner, amount in lines[original.pk]]
            if not mirrored or (reversal.day, reversal.kind) != (original.day, original.kind) or original.reverses_id:
                yield Finding(f"transaction {reversal.pk}", f"it doesn't mirror transaction {original.pk}")


@club_check
def every_transaction_has_a_cause(club: Club) -> Iterator[Finding]:
    orphans = Transaction.objects.filter(club=club, reverses=None, round=None, earlierversion=None, adjustment=None)
    for pk in orphans.values_list("pk", flat=True):
        yield Finding(f"transaction {pk}", "no round, penalty or bonus accounts for it")


@club_check
def daily_totals_equal_a_replay(club: Club) -> Iterator[Finding]:
    rows = DailyTotal.objects.filter(account__club=club).values_list("account", "day", "total", "rounds")
    stored = {(account, day): (total, rounds) for account, day, total, rounds in rows}
    for (account, day), kept, right in differences(stored, replay_daily_totals(club).changes):
        yield Finding(f"account {account} on {day}", f"its total and rounds are {kept}, and the journal gives {right}")
