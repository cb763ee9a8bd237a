"""The club's settings and its default house rules."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.founding import change_club, time_zone_choices
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import NAME_LENGTH, Club
from ledger.dashboard.forms.house_rules import HouseRulesForm
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_page, add_to_sidebar
from ledger.dashboard.pages import Action
from ledger.refusals import Refusal


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("name"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(label=_("time zone"), choices=time_zone_choices)
    day_turns_at = forms.TypedChoiceField(
        label=_("The club's day turns at"),
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        coerce=int,
        help_text=_("Earlier rounds belong to the evening before. Rounds already recorded keep their day."),
    )
    red_wins = forms.TypedChoiceField(
        label=_("Colours"),
        choices=[(True, _("Wins red, losses green")), (False, _("Wins green, losses red"))],
        coerce=lambda chosen: chosen == "True",
        widget=forms.RadioSelect,
    )
    scorers_amend = forms.BooleanField(
        label=_("scorers may correct a table for a day after it ends"),
        required=False,
        help_text=_("They may also rename and reopen it. After that day, only admins may."),
    )


class Settings(Action):
    edits = True
    form_class = SettingsForm
    title = _("Club settings")

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.club, name) for name in SettingsForm.base_fields}

    def perform(self, data: dict[str, Any]) -> None:
        change_club(self.club, **data)


class DefaultRules(Action):
    edits = True
    template_name = "dashboard/house_rules.html"
    form_class = HouseRulesForm
    title = _("default house rules")
    intro = _("New sessions start with these. Sessions that are already open keep their own.")

    @property
    def game(self) -> str:
        asked = self.request.GET.get("game", "")
        return asked if asked in GAMES else next(iter(GAMES))

    def tabs(self) -> list[tuple[str, str, bool]]:
        return [(name, f"?game={key}", key == self.game) for key, name in game_choices()]

    def get_form_kwargs(self) -> dict[str, Any]:
        current = GAMES[self.game].read_rules(self.club.default_rules.get(self.game))
        return {**super().get_form_kwargs(), "game": self.game, "current": current}

    def perform(self, data: dict[str, Any]) -> str:
        change_club(self.club, default_rules={self.game: self.form.rules()})
        return f"{self.request.path}?game={self.game}"

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        refusal.at = ("rules", *(refusal.at or ())[2:])
        super().show_refusal(form, refusal)


@admin.register(Club)
class CurrentClubAdmin(ClubAdmin):
    club_field = "pk"
    list_display = ("name", "slug", "time_zone")
    fields = (*list_display, "day_turns_at", "red_wins", "scorers_amend", "created_at")

    def row_buttons(self, request: HttpRequest, row: Club) -> list[Button]:
        return [Button(Settings.title, reverse("admin:settings"), "settings")]


add_page("settings/", Settings.as_view(), "settings")
add_page("house-rules/", DefaultRules.as_view(), "house_rules")
add_to_sidebar(Section.CLUB, DefaultRules.title, "admin:house_rules", "tune", 70)
add_to_sidebar(Section.CLUB, Settings.title, "admin:settings", "settings", 80)
add_to_sidebar(Section.RECORDS, _("club"), "admin:clubs_club_changelist", "home_work", 81)
