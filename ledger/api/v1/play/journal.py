from functools import partial
from typing import Any

from django.db.models import Prefetch
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import GameKey
from ledger.api.filters import DaysQuery, IdParameter, matching, within_days
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape
from ledger.clubs.callers import Caller
from ledger.clubs.history import history_names
from ledger.clubs.merges import Merges
from ledger.clubs.roles import Role
from ledger.journal.models import Entry, Transaction

REVERSAL = "reversal"


class EntryShape(Shape):
    account = serializers.IntegerField(source="account_id")
    player = serializers.IntegerField(
        source="account.player_id", allow_null=True, help_text="As posted, before any merge. Null for the club."
    )
    amount = serializers.IntegerField()


class TransactionShape(Shape):
    id = serializers.IntegerField(source="row.id")
    game = GameKey(source="row.game")
    kind = serializers.ChoiceField([*Transaction.Kind.values, REVERSAL])
    day = serializers.DateField(source="row.day")
    session = serializers.IntegerField(source="row.reference.session", allow_null=True)
    round = serializers.IntegerField(source="row.reference.round", allow_null=True)
    reverses = serializers.IntegerField(source="row.reverses_id", allow_null=True)
    by = serializers.CharField()
    created_at = serializers.DateTimeField(source="row.created_at")
    reason = serializers.CharField(source="row.remark.reason", allow_null=True)
    entries = EntryShape(source="row.entries", many=True, help_text="They sum to zero.")


def present_transactions(caller: Caller, rows: list[Transaction]) -> list[dict[str, Any]]:
    names = history_names(caller.club, (row.actor for row in rows), for_admin=caller.role.covers(Role.ADMIN))
    return TransactionShape.each(
        {"row": row, "by": names[row.actor], "kind": REVERSAL if row.reverses_id else row.kind} for row in rows
    )


class JournalQuery(DaysQuery, PageQuery):
    game = GameKey(required=False)
    player = IdParameter()
    session = IdParameter()


class Journal(ClubView):
    @club_route("list_journal", Role.VIEWER, query=JournalQuery, answer=page_of(TransactionShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Every transaction with its entries, in the order of commits, so paging never skips one."""
        query = JournalQuery.read(request)
        rows = Transaction.objects.filter(
            club=caller.club, **matching(query, game="game", session="reference__session"), **within_days(query)
        )
        if "player" in query:
            theirs = Entry.objects.filter(account__player__in=Merges.of(caller.club.pk).ids_of(query["player"]))
            rows = rows.filter(pk__in=theirs.values("transaction"))
        entries = Prefetch("entries", Entry.objects.select_related("account").order_by("position"))
        return page(
            request,
            query,
            rows.select_related("remark").prefetch_related(entries),
            partial(present_transactions, caller),
        )


urlpatterns = [path("journal/", Journal.as_view())]
