"""The desk at a night: printing score slips, entering them, and penalties."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.admin.nights.door import EntrantAction
from ledger.dashboard.admin.nights.running import NightAction
from ledger.dashboard.fields import WholeNumberField, reason_field
from ledger.dashboard.navigation import Button, url_of
from ledger.nights.desk import adjust_in_night, hand_in, played_totals, table_in
from ledger.nights.models import Seating, TableSession
from ledger.nights.overview import seating_view
from ledger.refusals import Refusal

# On a slip, where a seating has no limit or more rounds than fit.
ROWS_ON_A_SLIP = 12


class Desk(NightAction):
    """Lists a seating's tables, and takes the totals of the one in the address. Each field is named by its player."""

    template_name = "dashboard/nights/desk.html"
    title = _("Enter slips")
    done_message = ""
    once = False

    def buttons(self) -> list[Button]:
        return [Button(PrintSlips.title, f"{url_of(self.row, 'slips')}?seating={self.seating.number}", "print")]

    @cached_property
    def table(self) -> TableSession | None:
        if not self.request.GET.get("table"):
            return None
        number = self.number_in_address("table")
        in_use = self.seating.sessions.filter(broke_up=False).values_list("table__number", flat=True)
        return table_in(self.state, self.seating.number, number) if number in in_use else None

    @cached_property
    def people(self) -> list[int]:
        return self.state.merges.people(self.table.session.seats) if self.table else []

    def adapt(self, form: Any) -> None:
        players = self.state.players(self.people)
        handed_in = played_totals(self.state, self.table) if self.table and self.table.session.closed_at else {}
        for person in self.people:
            form.fields[f"total_{person}"] = WholeNumberField(label=str(players[person]), initial=handed_in.get(person))

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        view = seating_view(self.state, self.seating)
        limited = not self.seating.ended_at
        tables = [(each, each.finished if limited else each.rounds > 0) for each in view.tables if each.session_id]
        return super().get_context_data(
            current=view,
            tables=tables,
            missing=[each for each, done in tables if not done],
            chosen=next((each for each in view.tables if self.table and each.table == self.table.table), None),
            asked=self.request.GET.get("table"),
            **more,
        )

    def perform(self, data: dict[str, Any]) -> str:
        totals = [(person, data[f"total_{person}"]) for person in self.people]
        hand_in(self.caller, self.row.pk, self.seating.number, self.number_in_address("table"), totals)
        assert self.table
        messages.success(self.request, gettext("%(table)s is in.") % {"table": self.table.table})
        return f"{self.request.path}?seating={self.seating.number}"

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        form.add_error(None, refusal.detail)


class PrintSlips(NightAction):
    template_name = "dashboard/nights/slips.html"
    title = _("Print score slips")
    http_method_names = ["get", "head"]

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        seating: Seating = self.seating
        rounds = seating.rounds if seating.started_at else self.row.rounds
        rows = range(1, rounds + 1) if rounds and rounds <= ROWS_ON_A_SLIP else [""] * ROWS_ON_A_SLIP
        return super().get_context_data(current=seating_view(self.state, seating), rows=rows, **more)


class PenaltyForm(forms.Form):
    amount = WholeNumberField(label=_("points"), help_text=_("Below zero for a penalty."))
    reason = reason_field()


class Penalty(EntrantAction):
    form_class = PenaltyForm
    title = _("Penalty or bonus")
    intro = _("For someone who is playing, it counts at their table. For anyone else, it counts in their total alone.")

    def perform(self, data: dict[str, Any]) -> None:
        adjust_in_night(self.caller, self.row.pk, self.player_id, **data)
