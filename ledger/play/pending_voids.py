"""Showing a round as void from the moment that an undo is published, though its row is rewritten some turns later.

In between, the round still points to a transaction that has been reversed.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models.query import ModelIterable

from ledger.journal.models import NoBulkWrite, Transaction

ROUNDS_AT_A_TIME = 500


def no_pending_void() -> NoBulkWrite:
    reversed_ = "EXISTS (SELECT 1 FROM journal_transaction r WHERE r.reverses_id = {0} AND r.club_id = b.club_id)"
    return NoBulkWrite(f"b.state = 'published' AND {reversed_}", "transaction_id")


class WithPendingVoids(ModelIterable):  # type: ignore[type-arg]
    """Yields a query's rounds, showing as void those that a published undo has yet to rewrite."""

    def __iter__(self) -> Iterator[Any]:
        if self.queryset.query.combinator:
            yield from super().__iter__()
            return
        # Asked in the same statement as the rounds, so that they are all of one moment.
        self.queryset = self.queryset.annotate(up_to_date=no_pending_void())
        rounds = super().__iter__()
        while some := list(islice(rounds, ROUNDS_AT_A_TIME)):
            if pending := {each.transaction_id: each for each in some if not each.up_to_date}:
                for reversal in Transaction.objects.filter(reverses__in=pending).select_related("remark"):
                    played = pending[reversal.reverses_id]
                    played.version, played.action, played.transaction_id = played.version + 1, "voided", None
                    played.actor, played.written_at = reversal.actor, reversal.created_at
                    played.reason = reversal.remark.reason
            yield from some
