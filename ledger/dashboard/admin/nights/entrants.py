"""One entrant at a night: their team and table, and a substitute for them."""

from typing import Any

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import NAME_LENGTH
from ledger.dashboard.admin.nights.running import NightAction, entrant_buttons
from ledger.dashboard.navigation import Button
from ledger.nights.attendance import change_entrant
from ledger.nights.door import Door
from ledger.nights.models import Attendance
from ledger.nights.pasted import PastedName
from ledger.nights.state import require_unended
from ledger.nights.substitutes import substitute


class EntrantAction(NightAction):
    """An action on one player at a night, who is named in the address."""

    @property
    def player_id(self) -> int:
        return self.number_in_address("player")

    @property
    def attendance(self) -> Attendance:
        if attendance := self.state.attendances.get(self.state.merges.person(self.player_id)):
            return attendance
        raise Http404

    def get_title(self) -> str:
        return f"{self.title} · {self.attendance}"


class EntrantForm(forms.Form):
    team = forms.CharField(
        label=_("team"),
        help_text=_("Team-mates are kept apart, and their results are added up."),
        max_length=NAME_LENGTH,
        required=False,
        show_hidden_initial=True,
    )
    table = forms.IntegerField(
        label=_("pinned to table"),
        help_text=_("The number of a table to keep them at, from the next seating on. Blank for any."),
        required=False,
        show_hidden_initial=True,
    )


class ChangeEntrant(EntrantAction):
    form_class = EntrantForm
    title = _("Team and table")

    def buttons(self) -> list[Button]:
        return entrant_buttons(self.row, self.player_id)[:1]

    def get_initial(self) -> dict[str, Any]:
        return {"team": self.attendance.team, "table": self.attendance.pinned_to}

    def perform(self, data: dict[str, Any]) -> None:
        change_entrant(
            self.caller, self.row.pk, self.player_id, **{each: data[each] for each in self.form.changed_data}
        )


class SubstituteForm(forms.Form):
    player = forms.CharField(
        label=_("the substitute's name"),
        help_text=_("A new name becomes a player of the club."),
        max_length=2 * NAME_LENGTH,
    )


class Substitute(EntrantAction):
    form_class = SubstituteForm
    title = submit_label = _("Bring in a substitute")
    intro = _("They take over this place, with its points, seat and team. Each keeps their own rounds in the ledger.")

    def check(self) -> None:
        require_unended(self.row)

    def perform(self, data: dict[str, Any]) -> None:
        (named,) = Door(self.state).match([PastedName("", data["player"])])
        substitute(self.caller, self.row.pk, self.player_id, named.reference)
