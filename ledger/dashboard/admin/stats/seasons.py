import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.fields import DayField
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, added_buttons, url_of
from ledger.dashboard.pages import Action
from ledger.stats.models import Season
from ledger.stats.periods import period_of
from ledger.stats.seasons import add_season, change_season, remove_season

FIELDS = ("name", "first_day", "last_day", "min_rounds")
LEAGUE_FIELDS = ("official_only", "placing_points", "best_of")


class PlacingPointsField(forms.CharField):
    """Whole numbers with spaces, slashes or any commas between them."""

    def __init__(self, **options: Any) -> None:
        help_text = _("For first place, second and so on, such as 10 7 5 3 1. If empty, a result is worth its total.")
        super().__init__(label=options["label"], required=False, help_text=help_text)

    def prepare_value(self, value: Any) -> Any:
        return " / ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,，、;；/／]+", super().clean(value))
        if wrong := next((word for word in words if not re.fullmatch(r"\d{1,9}", word)), None):
            raise forms.ValidationError(_("“%(word)s” isn't a whole number of points.") % {"word": wrong[:20]})
        return [int(word) for word in words]


class SeasonForm(forms.Form):
    """A season's fields, with the model's labels and help. It doesn't save."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields = forms.fields_for_model(
            Season,
            FIELDS + LEAGUE_FIELDS,
            field_classes={"first_day": DayField, "last_day": DayField, "placing_points": PlacingPointsField},
        )


def standings_url(season: Season) -> str:
    return f"{reverse('admin:standings')}?period={period_of(season).key}"


class AddSeason(Action):
    title = _("Add a season")
    intro = _("A season is a run of days with its own standings, in each game. Rounds already played count too.")
    form_class = SeasonForm

    def get_initial(self) -> dict[str, Any]:
        return {"first_day": self.club.today()}

    def perform(self, data: dict[str, Any]) -> None:
        add_season(self.caller, **data)


class ChangeSeason(Action):
    edits = True
    form_class = SeasonForm

    def get_title(self) -> str:
        return str(self.row)

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.row, name) for name in FIELDS + LEAGUE_FIELDS}

    def buttons(self) -> list[Button]:
        return [
            Button(_("Standings"), standings_url(self.row), "leaderboard"),
            *added_buttons(self.row),
            Button(RemoveSeason.title, url_of(self.row, "remove"), "delete", "danger"),
        ]

    def perform(self, data: dict[str, Any]) -> None:
        change_season(self.caller, self.row.pk, **data)


class RemoveSeason(Action):
    title = submit_label = _("Remove the season")
    intro = _("Only its name and dates go. No round or score is touched.")
    done_message = _("The season has been removed.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        remove_season(self.caller, self.row.pk)
        return url_of(Season)


@admin.register(Season)
class SeasonAdmin(ClubAdmin):
    list_display = (*FIELDS, "league", "standings")
    ordering = ("-first_day", "-pk")
    list_pages = {"add": AddSeason}
    row_pages = {"change": ChangeSeason, "remove": RemoveSeason}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(AddSeason.title, url_of(Season, "add"), "add", "primary")]

    @admin.display(description=_("league"))
    def league(self, season: Season) -> str:
        return period_of(season).scoring or "-"

    @admin.display(description="")
    def standings(self, season: Season) -> str:
        return format_html('<a class="nt-link" href="{}">{}</a>', standings_url(season), _("Standings"))


add_to_sidebar(Section.RESULTS, _("seasons"), "admin:stats_season_changelist", "date_range", 15)
