"""Recording, inserting and correcting a round: one page, with a tab for each way to enter it."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.dashboard.fields import MomentField, hidden_number, reason_field
from ledger.dashboard.forms.rounds import JsonForm, RoundForm, ScoresForm, Setting
from ledger.dashboard.game_admin import GameAdmin
from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Action, Page
from ledger.dashboard.seated import Seated
from ledger.game_parts import part_of
from ledger.play.cautions import Warnings, round_warnings
from ledger.play.corrections import Correction, correct_round
from ledger.play.drafts import Draft
from ledger.play.forgotten import insert_round
from ledger.play.models import Round, Session
from ledger.play.recording import record_round
from ledger.play.sessions import require_open
from ledger.refusals import Refusal, Stale


class UnderSession(Page):
    """A page about a round, which is reached through its session."""

    def trail(self) -> list[Button]:
        session = self.row.session
        above = [Button(_("Sessions"), url_of(Session)), Button(str(session), url_of(session))]
        return above if self.request.path == url_of(self.row) else [*above, Button(str(self.row), url_of(self.row))]


class EnterRound(Action):
    template_name = "dashboard/enter_round.html"

    @cached_property
    def setting(self) -> Setting:
        raise NotImplementedError

    def names(self, seats: list[int]) -> list[str]:
        return [str(player) for player in Seated(Merges.of(self.club.pk), [seats]).at(seats)]

    def ways(self) -> dict[str, type[RoundForm]]:
        form = part_of(self.setting.game, GameAdmin).round_form
        own = {"game": form} if form else {}
        return {**own, "scores": ScoresForm, "json": JsonForm}

    def tabs(self) -> list[tuple[str, str]]:
        return [(key, str(way.title)) for key, way in self.ways().items()]

    def get_form_class(self) -> type[RoundForm]:
        ways = self.ways()
        usual = ScoresForm if "scores" in self.setting.entered else next(iter(ways.values()))
        return ways.get(self.request.GET.get("by", ""), usual)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "setting": self.setting}


class RecordRound(EnterRound):
    done_message = _("The round is recorded.")

    def get_title(self) -> str:
        return gettext("Record round %(number)s") % {"number": self.row.next_round}

    def check(self) -> None:
        require_open(self.row)

    @cached_property
    def setting(self) -> Setting:
        session = self.row
        rules = GAMES[session.game].read_rules(session.rules)
        return Setting(session.game, self.names(session.seats), rules, session.sitting_out)

    def adapt(self, form: RoundForm) -> None:
        form.fields["played_at"] = MomentField(label=_("played"), required=False, help_text=_("Now, if left blank."))
        form.fields["number"] = hidden_number(self.row.next_round)
        form.fields["setup"] = hidden_number(self.row.setup)

    def perform(self, data: dict[str, Any]) -> None:
        draft = Draft(self.form.entered(), data["number"], data["setup"], data["played_at"])
        played = record_round(self.caller, self.row.pk, draft)
        show_warnings(self.request, round_warnings(played, timed=draft.played_at is not None))

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        super().show_refusal(form, refusal)
        if refusal.code == "round_taken":
            form.data = self.request.POST.copy()
            form.data["number"] = refusal.extra["next_round"]
            form.add_error(None, gettext("Look at the sheet. If yours is a different round, save it again."))


class AddLastRound(RecordRound):
    """Adds a forgotten round at the end of a closed session, which stays closed."""

    title = _("Add a forgotten last round")
    intro = _("It takes the session's seats and house rules, and the time of its last round.")

    def get_title(self) -> str:
        return str(self.title)

    def check(self) -> None:
        pass

    def adapt(self, form: RoundForm) -> None:
        form.fields["reason"] = reason_field(required=False)
        form.fields["number"] = hidden_number(self.row.next_round)

    def perform(self, data: dict[str, Any]) -> None:
        draft = Draft(self.form.entered(), data["number"])
        if self.row.closed_at:
            insert_round(self.caller, self.row.pk, draft, data["number"], data["reason"])
        else:
            record_round(self.caller, self.row.pk, draft)


class OfRound(UnderSession, EnterRound):
    def setting_of_round(self, correcting: Round | None) -> Setting:
        played, game = self.row, self.row.session.game
        out = [seat for seat, score in enumerate(played.scores) if score is None]
        return Setting(game, self.names(played.seats), GAMES[game].read_rules(played.rules), out, correcting)


class InsertRound(OfRound):
    title = _("Put a forgotten round before this one")
    intro = _("It takes this round's seats, house rules and time, and the session's next number.")
    done_message = _("The round is recorded.")

    @cached_property
    def setting(self) -> Setting:
        return self.setting_of_round(None)

    def adapt(self, form: RoundForm) -> None:
        form.fields["reason"] = reason_field(required=False)
        form.fields["version"] = hidden_number(self.row.version)

    def perform(self, data: dict[str, Any]) -> Session:
        if not Round.objects.filter(pk=self.row.pk, version=data["version"]).exists():
            detail = gettext("Someone has changed round %(number)s since you read it.") % {"number": self.row.number}
            raise Stale("stale_round", detail)
        draft = Draft(self.form.entered())
        return insert_round(self.caller, self.row.session_id, draft, self.row.number, data["reason"]).session


class CorrectRound(OfRound):
    title = _("Correct")

    @cached_property
    def setting(self) -> Setting:
        return self.setting_of_round(self.row)

    def adapt(self, form: RoundForm) -> None:
        minute = timezone.localtime(self.row.played_at).replace(second=0, microsecond=0)
        form.fields["played_at"] = MomentField(label=_("played"), initial=minute, required=False)
        form.fields["reason"] = reason_field()
        form.fields["version"] = hidden_number(self.row.version)

    def perform(self, data: dict[str, Any]) -> None:
        played_at = data["played_at"] if "played_at" in self.form.changed_data else None
        save_correction(self, Correction(self.form.entered(), data["reason"], played_at=played_at), data["version"])


def save_correction(page: Action, correction: Correction, version: int) -> None:
    played = correct_round(page.caller, page.row.session_id, page.row.number, correction, [version])
    page.done_message = _("Nothing was changed.") if played.version == version else _("The round is corrected.")
    show_warnings(page.request, round_warnings(played, timed=True))


def show_warnings(request: HttpRequest, warnings: Warnings) -> None:
    for text in warnings.values():
        messages.warning(request, text)
