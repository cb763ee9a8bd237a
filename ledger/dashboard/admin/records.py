"""What the service keeps for its own sake: events, and the last ledger check."""

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.display import badge
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Section, add_to_sidebar
from ledger.events.models import Event
from ledger.upkeep.models import LedgerCheck


@admin.register(Event)
class EventAdmin(HistoryAdmin):
    list_display = ("kind", "session_id", "created_at")
    fields = ("id", *list_display, "data")


@admin.register(LedgerCheck)
class LedgerCheckAdmin(ClubAdmin):
    list_display = ("started_at", "finished_at", "verdict")
    fields = (*list_display, "findings")

    @admin.display(description=_("outcome"))
    def verdict(self, check: LedgerCheck) -> str:
        if check.finished_at is None:
            return badge(_("Still checking"))
        return badge(_("Faults found"), "bad") if check.faults else badge(_("No faults"), "good")

    @admin.display(description=_("details"))
    def findings(self, check: LedgerCheck) -> str:
        return format_html_join("", "<p>{}</p>", ((line,) for line in (*check.faults, *check.warnings))) or "-"


add_to_sidebar(Section.RECORDS, _("ledger check"), "admin:upkeep_ledgercheck_changelist", "verified", 5)
add_to_sidebar(Section.RECORDS, _("events"), "admin:events_event_changelist", "bolt", 70)
