"""Opening a session, and changing one."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.merges import Merges
from ledger.clubs.models import NAME_LENGTH
from ledger.dashboard.fields import (
    MomentField,
    external_id_field,
    hidden_number,
    reason_field,
    session_player_field,
)
from ledger.dashboard.forms.house_rules import HouseRulesForm
from ledger.dashboard.forms.seats import SeatsForm
from ledger.dashboard.pages import Action
from ledger.dashboard.seated import Seated
from ledger.play.models import Session
from ledger.play.sessions import close_session, open_session, reopen_session, require_open
from ledger.play.setups import change_session
from ledger.play.swapping import plan_swap, store_swap
from ledger.play.voiding import plan_voiding, void_session


def _title_field(**options: Any) -> forms.CharField:
    return forms.CharField(label=_("title"), max_length=NAME_LENGTH, required=False, **options)


class OpenSession(Action):
    template_name = "dashboard/seats.html"
    form_class = SeatsForm
    title = submit_label = _("Open a session")
    intro = _("It starts with the club's house rules, which you can change for it afterwards.")
    done_message = _("The session is open.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "club": self.club}

    def adapt(self, form: SeatsForm) -> None:
        form.fields["game"] = forms.ChoiceField(label=_("game"), choices=game_choices, widget=forms.RadioSelect)
        form.fields["title"] = _title_field()
        form.fields["opened_at"] = MomentField(label=_("opened"), required=False, help_text=_("Now, if left blank."))

    def perform(self, data: dict[str, Any]) -> Session:
        players = self.form.players()
        return open_session(self.caller, data["game"], players, title=data["title"], opened_at=data["opened_at"])


class ChangeSetup(Action):
    intro = _("The change applies from the next round. Earlier rounds stay as they were played.")

    def check(self) -> None:
        require_open(self.row)

    def adapt(self, form: forms.Form) -> None:
        form.fields["setup"] = hidden_number(self.row.setup)


class ChangeSeats(ChangeSetup):
    template_name = "dashboard/seats.html"
    form_class = SeatsForm
    title = _("Change seats")

    def get_form_kwargs(self) -> dict[str, Any]:
        seated = Seated(Merges.of(self.club.pk), [self.row.seats]).at(self.row.seats)
        return {**super().get_form_kwargs(), "club": self.club, "seated": seated, "sitting_out": self.row.sitting_out}

    def perform(self, data: dict[str, Any]) -> None:
        players, out = self.form.players(), self.form.sitting_out()
        change_session(self.caller, self.row.pk, players=players, sitting_out=out, setup=data["setup"])


class ChangeRules(ChangeSetup):
    template_name = "dashboard/house_rules.html"
    form_class = HouseRulesForm
    title = _("Change house rules")

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "game": self.row.game, "current": self.row.rules}

    def perform(self, data: dict[str, Any]) -> None:
        change_session(self.caller, self.row.pk, rules=self.form.rules(), setup=data["setup"])


class RenameSession(Action):
    edits = True
    title = _("Rename")

    def adapt(self, form: forms.Form) -> None:
        form.fields["title"] = _title_field(initial=self.row.title)
        form.fields["external_id"] = external_id_field(self.row.external_id)

    def perform(self, data: dict[str, Any]) -> None:
        change_session(self.caller, self.row.pk, **data)


class SwapSeats(Action):
    title = _("Two had swapped seats")
    intro = _("In these rounds each gets what was recorded for the other. The seats for the next round don't change.")
    done_message = _("The rounds are corrected.")

    def adapt(self, form: forms.Form) -> None:
        rounds = self._rounds()
        first, last = (rounds[0][0], rounds[-1][0]) if rounds else (None, None)
        form.fields.update(
            players_0=session_player_field(self.row, label=_("One player")),
            players_1=session_player_field(self.row, label=_("The other player")),
            first=forms.TypedChoiceField(label=_("From round"), choices=rounds, coerce=int, initial=first),
            last=forms.TypedChoiceField(label=_("To round"), choices=rounds, coerce=int, initial=last),
            reason=reason_field(),
        )

    def _rounds(self) -> list[tuple[int, str]]:
        """Each round's number, and its row on the sheet, which is all that the reader knows it by."""
        standing = set(self.row.rounds.standing().values_list("number", flat=True))
        choices, row = [], 0
        for number in self.row.rounds.order_by("position").values_list("number", flat=True):
            row += number in standing
            void = f"#{number} {gettext('Voided')}"
            label = gettext("Round %(number)s") % {"number": row} if number in standing else void
            choices.append((number, label))
        return choices

    def perform(self, data: dict[str, Any]) -> None:
        pair = data["players_0"], data["players_1"]
        store_swap(plan_swap(self.caller, self.row.pk, pair, data["first"], data["last"], data["reason"]))


class VoidSession(Action):
    title = submit_label = _("Void the session")
    intro = _("Its rounds, penalties and bonuses stop counting, and it is closed. Each round can still be restored.")
    done_message = _("The session is void.")
    dangerous = True

    def adapt(self, form: forms.Form) -> None:
        form.fields["reason"] = reason_field()

    def perform(self, data: dict[str, Any]) -> None:
        void_session(plan_voiding(self.caller, self.row.pk, data["reason"]))


class CloseSession(Action):
    title = submit_label = _("Close the session")
    intro = _("It takes no more rounds. An admin can still correct it, or reopen it.")
    done_message = _("The session is closed.")

    def perform(self, data: dict[str, Any]) -> None:
        close_session(self.caller, self.row.pk)


class ReopenSession(Action):
    title = submit_label = _("Reopen the session")
    intro = _("Scorers can add and correct rounds again. To correct a round yourself, you needn't reopen it.")
    done_message = _("The session is open.")

    def perform(self, data: dict[str, Any]) -> None:
        reopen_session(self.caller, self.row.pk)
