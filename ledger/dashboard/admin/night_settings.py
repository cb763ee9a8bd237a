"""Opening a club night, its settings, and check-in."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import NAME_LENGTH, Player
from ledger.dashboard.forms.house_rules import HouseRulesForm
from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Action
from ledger.nights.attendance import check_in, check_out
from ledger.nights.organising import DEFAULT_SEATINGS, LIMITS, MAX_SEATINGS, change_night, open_night
from ledger.nights.state import NightState
from ledger.refusals import Refusal

USUAL_ROUNDS = 8


def _limit(name: str, label: Any, help_text: Any, **options: Any) -> forms.IntegerField:
    most = LIMITS[name]
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=1, max_value=most, **options)


class SettingsForm(forms.Form):
    title = forms.CharField(label=_("title"), max_length=NAME_LENGTH, required=False)
    seatings = forms.IntegerField(
        label=_("number of seatings"),
        help_text=_("Everyone changes tables between seatings."),
        initial=DEFAULT_SEATINGS,
        min_value=1,
        max_value=MAX_SEATINGS,
    )
    by_standing_from = _limit(
        "by_standing_from", _("group by standing from seating"), _("Blank to mix opponents all night.")
    )
    rounds = _limit("rounds", _("rounds a seating"), _("Blank for no limit."), initial=USUAL_ROUNDS)
    minutes = _limit("minutes", _("minutes a seating"), _("Blank for no limit. A round in hand is always finished."))
    max_tables = _limit("max_tables", _("most tables"), _("Blank for as many as are needed."))
    table_size = forms.IntegerField(
        label=_("most players at a table"), help_text=_("Blank for 4 at Niugui and 6 at Niuniu."), required=False
    )
    tables = forms.CharField(
        label=_("names of the tables"),
        help_text=_("One on each line. A table with no name goes by its number."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 3}),
    )


def _settings(data: dict[str, Any]) -> dict[str, Any]:
    settings = {**data, "tables": data["tables"].rstrip().splitlines()}
    return {name: value for name, value in settings.items() if name != "table_size" or value is not None}


class NewNight(Action):
    template_name = "dashboard/nights/settings.html"
    form_class = SettingsForm
    title = _("New club night")
    submit_label = _("Go on to check-in")
    done_message = ""

    def adapt(self, form: Any) -> None:
        game = forms.ChoiceField(label=_("game"), choices=game_choices, widget=forms.RadioSelect)
        game.initial = next(iter(GAMES))
        form.fields = {"game": game, **form.fields}

    def perform(self, data: dict[str, Any]) -> str:
        return url_of(open_night(self.caller, **_settings(data)), "check_in")


class ChangeSettings(Action):
    template_name = "dashboard/nights/settings.html"
    form_class = SettingsForm
    title = _("Settings")
    intro = _("Rounds and minutes apply at once, also to the seating that is being played.")
    once = False

    def buttons(self) -> list[Button]:
        return [Button(ChangeRules.title, url_of(self.row, "rules"), "gavel")]

    def get_initial(self) -> dict[str, Any]:
        night = self.row
        names = "\n".join(night.tables.values_list("name", flat=True)).rstrip()
        plain = {name: getattr(night, name) for name in ("title", "table_size", *LIMITS)}
        return {**plain, "seatings": night.seatings.count(), "tables": names}

    def adapt(self, form: Any) -> None:
        game = GAMES[self.row.game]
        form.fields["table_size"].help_text = ""
        if game.min_players == game.max_players:
            del form.fields["table_size"]

    def perform(self, data: dict[str, Any]) -> None:
        change_night(self.caller, self.row.pk, **_settings(data))


class ChangeRules(Action):
    template_name = "dashboard/house_rules.html"
    form_class = HouseRulesForm
    title = _("house rules")
    intro = _("They apply to the sessions that this night opens from now on.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "game": self.row.game, "current": self.row.rules}

    def perform(self, data: dict[str, Any]) -> None:
        change_night(self.caller, self.row.pk, rules=self.form.rules())


class CheckIn(Action):
    """Only the ticks that were changed count, so two people can work the door."""

    template_name = "dashboard/nights/check_in.html"
    title = _("Check-in")
    submit_label = _("Save and seat")

    def get_initial(self) -> dict[str, Any]:
        present = NightState(self.row).present
        return {"here": present, "were_here": present}

    def adapt(self, form: Any) -> None:
        listed = Q(retired=False) | Q(pk__in=form.initial["here"])
        people = Player.objects.filter(club=self.club, merged_into=None).order_by("name_key", "id")
        ticks = forms.ModelMultipleChoiceField(
            people.filter(listed), required=False, widget=forms.CheckboxSelectMultiple
        )
        form.fields["here"] = ticks
        form.fields["were_here"] = forms.ModelMultipleChoiceField(
            people, required=False, widget=forms.MultipleHiddenInput
        )
        form.fields["names"] = forms.CharField(
            label=_("anyone who isn't listed"),
            help_text=_("One name on each line. A new name becomes a player of the club."),
            required=False,
            widget=forms.Textarea({"rows": 3}),
        )

    def perform(self, data: dict[str, Any]) -> None:
        here, were_here = set(data["here"]), set(data["were_here"])
        check_in(self.caller, self.row.pk, [{"id": each.pk} for each in data["here"] if each not in were_here])
        names = dict.fromkeys(line.strip() for line in data["names"].splitlines())
        check_in(self.caller, self.row.pk, [{"name": name} for name in names if name])
        check_out(self.caller, self.row.pk, [{"id": each.pk} for each in were_here - here])

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        form.add_error(None, refusal.detail)
