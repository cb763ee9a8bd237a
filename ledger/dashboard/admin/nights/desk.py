"""The desk at a night: printing score slips, entering them, and penalties."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.admin.nights.entrants import EntrantAction
from ledger.dashboard.admin.nights.running import NightAction, entrant_buttons
from ledger.dashboard.fields import WholeNumberField, reason_field
from ledger.dashboard.navigation import Button, url_of
from ledger.nights.cautions import paper_tables, slips_owed
from ledger.nights.desk import PaperTable, SlipLine, adjust_in_night, hand_in
from ledger.nights.models import Seating, TableSession
from ledger.nights.overview import seating_view
from ledger.nights.progress import progress_of
from ledger.play.slips import SlipSeat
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
    def tables(self) -> list[TableSession]:
        return paper_tables(self.seating)

    @cached_property
    def paper(self) -> PaperTable | None:
        """The table in the address. Where one broke up and another took its number, `session` tells them apart."""
        if not self.request.GET.get("table"):
            return None
        number, session = self.number_in_address("table"), self.request.GET.get("session")
        found = (
            each for each in self.tables if each.table.number == number and session in (None, str(each.session_id))
        )
        return next((PaperTable(self.state, each) for each in found), None)

    def adapt(self, form: Any) -> None:
        if (paper := self.paper) is None:
            return
        players, on_slip = self.state.players(paper.ids), paper.on_slip
        changed = paper.ids.keys() != {*paper.seated}
        for person in paper.ids if changed else paper.seated:
            rest = on_slip.get(person, SlipSeat(person, 0, 0))
            known = person in on_slip or (
                paper.rounds[person] and (paper.here.session.closed_at or person not in paper.seated)
            )
            throughout = not changed or all(person in each for each in paper.line_ups)
            total, rounds = (
                (paper.totals[person] + rest.total, paper.rounds[person] + rest.rounds) if known else (None, None)
            )
            form.fields[f"total_{person}"] = WholeNumberField(
                label=str(players[person]), initial=total, required=throughout
            )
            if not throughout:
                label = gettext("Rounds that %(name)s played") % {"name": players[person]}
                form.fields[f"rounds_{person}"] = WholeNumberField(
                    label=label, initial=rounds, min_value=0, required=False
                )
        # A table that someone left has seldom played all the seating's rounds, so there the number is asked for.
        usual = None if paper.here.broke_up or (changed and not self.seating.ended_at) else paper.usual_rounds()
        entered = paper.on_phones + max(each.rounds for each in on_slip.values()) if on_slip else usual
        form.fields["rounds"] = WholeNumberField(label=_("Rounds played at this table"), initial=entered, min_value=1)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        progress, owed = progress_of(self.seating), slips_owed(self.seating)

        def is_in(here: TableSession) -> bool:
            if here.broke_up:
                return here not in owed
            return (
                progress[here.table.number].rounds > 0
                if self.seating.ended_at
                else progress[here.table.number].finished
            )

        tables = [(each, is_in(each)) for each in self.tables]
        missing = [each for each, done in tables if not done]
        return super().get_context_data(
            seating=self.seating,
            tables=tables,
            missing=missing,
            paper=self.paper,
            asked=self.request.GET.get("table"),
            **more,
        )

    def perform(self, data: dict[str, Any]) -> str:
        if self.paper is None:
            raise Http404
        lines = []
        for person in self.paper.ids:
            if (total := data[f"total_{person}"]) is not None:
                lines.append(SlipLine(person, total, data.get(f"rounds_{person}")))
            elif person in self.paper.on_slip:
                lines.append(SlipLine(person, 0, 0))
        hand_in(self.caller, self.row.pk, self.seating.number, self.paper.here.table.number, lines, data["rounds"])
        messages.success(self.request, gettext("%(table)s is in.") % {"table": self.paper.here.table})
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

    def buttons(self) -> list[Button]:
        return [] if self.row.ended_at else entrant_buttons(self.row, self.player_id)[1:]

    def perform(self, data: dict[str, Any]) -> None:
        adjust_in_night(self.caller, self.row.pk, self.player_id, **data)
