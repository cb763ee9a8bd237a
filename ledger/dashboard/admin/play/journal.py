"""The journal, and the totals that are derived from it."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Sum, prefetch_related_objects
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.display import badge, link_to, points
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.seated import score_line
from ledger.journal.models import Account, DailyTotal, Entry, Transaction
from ledger.play.models import Adjustment, Round, SessionTotal


@admin.register(Transaction)
class TransactionAdmin(HistoryAdmin):
    list_title = _("Journal")
    list_display = ("number", "day", "game", "what", "lines", "why", "by", "created_at")
    fields = ("day", "game", "what", "lines", "why", "reverses", "by", "created_at")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        super().prepare_rows(request, rows)
        entries = Prefetch("entries", Entry.objects.select_related("account__player").order_by("position"))
        prefetch_related_objects(rows, entries, "remark")

    def row_buttons(self, request: HttpRequest, row: Transaction) -> list[Button]:
        cause: Round | Adjustment | None
        if row.kind == Transaction.Kind.ROUND:
            cause = Round.objects.filter(session=row.reference["session"], number=row.reference["round"]).first()
        else:
            cause = Adjustment.objects.filter(transaction=row.reverses_id or row.pk).first()
        return [Button(str(cause), url_of(cause), "arrow_outward")] if cause else []

    @admin.display(description=_("transaction"))
    def number(self, row: Transaction) -> str:
        return str(row)

    @admin.display(description=_("kind"))
    def what(self, row: Transaction) -> str:
        return badge(_("Reversal"), "warn") if row.reverses_id else badge(row.get_kind_display())

    @admin.display(description=_("entries"))
    def lines(self, row: Transaction) -> str:
        return score_line((entry.account.player or gettext("The club"), entry.amount) for entry in row.entries.all())

    @admin.display(description=_("reason"))
    def why(self, row: Transaction) -> str:
        return row.remark.reason if hasattr(row, "remark") else ""


@admin.register(Account)
class AccountAdmin(ClubAdmin):
    list_display = fields = ("holder", "game", "balance")
    list_filter = ("game",)
    list_select_related = ("player",)
    ordering = ("game", "player__name_key", "pk")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        sums = dict(DailyTotal.objects.filter(account__in=rows).values_list("account").annotate(Sum("total")))
        for row in rows:
            row.total = sums.get(row.pk, 0)

    def row_buttons(self, request: HttpRequest, row: Account) -> list[Button]:
        return [
            Button(_("entries"), f"{url_of(Entry)}?account={row.pk}", "list"),
            Button(_("daily totals"), f"{url_of(DailyTotal)}?account={row.pk}", "calendar_month"),
        ]

    @admin.display(description=_("account"))
    def holder(self, account: Account) -> str:
        return str(account.player or gettext("The club"))

    @admin.display(description=_("total"))
    def balance(self, account: Any) -> str:
        return points(account.total)


@admin.register(Entry)
class EntryAdmin(HistoryAdmin):
    club_field = "transaction__club"
    list_display = fields = ("account", "signed", "in_transaction")
    list_select_related = ()
    link_filters = ("account",)
    by_parent = "transaction"
    ordering = ("-transaction_id", "-position")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        prefetch_related_objects(rows, "account__player", "transaction")

    @admin.display(description=_("points"))
    def signed(self, entry: Entry) -> str:
        return points(entry.amount)

    @admin.display(description=_("transaction"))
    def in_transaction(self, entry: Entry) -> str:
        return link_to(entry.transaction, f"{entry.transaction} · {entry.transaction.day}")


class TotalAdmin(HistoryAdmin):
    @admin.display(description=_("total"))
    def signed(self, row: DailyTotal | SessionTotal) -> str:
        return points(row.total)


@admin.register(DailyTotal)
class DailyTotalAdmin(TotalAdmin):
    club_field = "account__club"
    list_display = fields = ("day", "account", "signed", "rounds")
    list_select_related = ()
    link_filters = ("account",)

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        prefetch_related_objects(rows, "account__player")


@admin.register(SessionTotal)
class SessionTotalAdmin(TotalAdmin):
    club_field = "session__club"
    list_display = fields = ("session", "player", "signed", "rounds", "topped_up")
    list_select_related = ()
    by_parent = "session"
    ordering = ("-session_id", "-player_id")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        prefetch_related_objects(rows, "session", "player")


add_to_sidebar(Section.RECORDS, _("Journal"), "admin:journal_transaction_changelist", "menu_book", 10)
add_to_sidebar(Section.RECORDS, _("accounts"), "admin:journal_account_changelist", "account_balance", 20)
add_to_sidebar(Section.RECORDS, _("entries"), "admin:journal_entry_changelist", "list", 30)
add_to_sidebar(Section.RECORDS, _("daily totals"), "admin:journal_dailytotal_changelist", "calendar_month", 40)
add_to_sidebar(Section.RECORDS, _("session totals"), "admin:play_sessiontotal_changelist", "functions", 41)
