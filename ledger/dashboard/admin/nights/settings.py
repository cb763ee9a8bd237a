"""Opening a club night or a tournament, and its settings."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import NAME_LENGTH
from ledger.dashboard.fields import DayField
from ledger.dashboard.forms.house_rules import HouseRulesForm
from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Action
from ledger.nights.codes import change_link
from ledger.nights.models import Night
from ledger.nights.organising import DEFAULT_SEATINGS, LIMITS, MAX_SEATINGS, change_night, open_night
from ledger.nights.ranking import TIE_BREAKS
from ledger.nights.result_sheet import criterion_names

USUAL_ROUNDS = 8
TIE_FIELDS = ("tie_breaks_0", "tie_breaks_1", "tie_breaks_2")
EVENT_FIELDS = ("day", "start_time", "place", "signup_limit")
FORMAT_FIELDS = ("ranking", "pairing", *TIE_FIELDS, "bye_points", "cuts", "final", "final_decides", "official")


def _limit(name: str, label: Any, help_text: Any, **options: Any) -> forms.IntegerField:
    most = LIMITS[name]
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=1, max_value=most, **options)


def _tie_break(label: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [("", "—"), *((each, criterion_names()[each]) for each in TIE_BREAKS)]

    return forms.ChoiceField(label=label, choices=choices, required=False)


class CutsField(forms.CharField):
    """Cuts as pairs of numbers with anything between them, such as `3: 16, 4: 8`."""

    def to_python(self, value: Any) -> Any:
        if isinstance(value, list):
            return value
        numbers = [int(each) for each in re.findall(r"\d{1,9}", value or "")]
        if len(numbers) % 2 or (not numbers and (value or "").strip()):
            raise forms.ValidationError(_("Give two numbers for each cut: the seating, and how many play on."))
        return [{"after": after, "keep": keep} for after, keep in zip(numbers[::2], numbers[1::2], strict=True)]

    def prepare_value(self, value: Any) -> Any:
        return ", ".join("{after}: {keep}".format(**cut) for cut in value) if isinstance(value, list) else value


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
    day = DayField(label=_("day"), required=False)
    start_time = forms.TimeField(
        label=_("start time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    place = forms.CharField(label=_("venue"), max_length=NAME_LENGTH, required=False)
    signup_limit = forms.IntegerField(
        label=_("most who may sign up"), help_text=_("Later names go on a waiting list."), required=False
    )
    ranking = forms.ChoiceField(
        label=_("rank by"),
        help_text=_("Match points: 2 for each table-mate beaten in a seating, and 1 for each equalled."),
        choices=Night.Ranking.choices,
    )
    pairing = forms.ChoiceField(label=_("pairing"), choices=Night.Pairing.choices)
    tie_breaks_0 = _tie_break(_("first tie-break"))
    tie_breaks_1 = _tie_break(_("second tie-break"))
    tie_breaks_2 = _tie_break(_("third tie-break"))
    bye_points = forms.IntegerField(
        label=_("match points for a bye"), help_text=_("Blank for those of a level table: 3 with four."), required=False
    )
    cuts = CutsField(
        label=_("cuts"),
        help_text=_("“3: 16, 4: 8” keeps the first 16 after seating 3, and 8 after seating 4. Blank for none."),
        required=False,
    )
    final = forms.IntegerField(
        label=_("players in the final"),
        help_text=_("The leaders play the last seating. Blank for none."),
        required=False,
    )
    final_decides = forms.BooleanField(label=_("the final alone places the finalists"), required=False)
    official = forms.BooleanField(label=_("official event"), help_text=_("A league counts these."), required=False)

    def groups(self) -> dict[str, list[forms.BoundField]]:
        event, format_ = ([self[name] for name in names] for names in (EVENT_FIELDS, FORMAT_FIELDS))
        play = [each for each in self.visible_fields() if each.name not in (*EVENT_FIELDS, *FORMAT_FIELDS)]
        return {"play": play, "event": event, "format": format_}


def _settings(data: dict[str, Any]) -> dict[str, Any]:
    settings = {name: value for name, value in data.items() if name not in TIE_FIELDS}
    settings["tables"] = data["tables"].rstrip().splitlines()
    settings["tie_breaks"] = [data[name] for name in TIE_FIELDS if data[name]]
    return {name: value for name, value in settings.items() if name not in ("table_size", "day") or value is not None}


def _tie_fields(night: Night) -> dict[str, str]:
    return dict(zip(TIE_FIELDS, night.tie_breaks_in_force, strict=False))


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
        settings = _settings(data)
        settings["tie_breaks"] = settings["tie_breaks"] or None
        return url_of(open_night(self.caller, **settings), "check_in")


class NewTournament(NewNight):
    title = _("New tournament")
    submit_label = _("Go on to sign-up")
    is_tournament = True

    def get_initial(self) -> dict[str, Any]:
        usual: dict[str, Any] = {"ranking": Night.Ranking.MATCH_POINTS, "pairing": Night.Pairing.SWISS}
        return {**usual, **_tie_fields(Night(**usual)), "official": True, "day": self.club.today()}

    def perform(self, data: dict[str, Any]) -> str:
        night = open_night(self.caller, **_settings(data))
        return url_of(change_link(self.caller, night.pk, "signup", renew=True), "signups")


class ChangeSettings(Action):
    """A night's settings page. It saves only changed fields, so a page left open undoes nobody's change."""

    template_name = "dashboard/nights/settings.html"
    form_class = SettingsForm
    title = _("Settings")
    intro = _("Rounds and minutes apply at once, also to the seating that is being played.")
    once = False

    @property
    def is_tournament(self) -> bool:
        return bool(self.row.is_tournament)

    def buttons(self) -> list[Button]:
        return [Button(ChangeRules.title, url_of(self.row, "rules"), "gavel")]

    def get_initial(self) -> dict[str, Any]:
        night = self.row
        names = "\r\n".join(night.tables.values_list("name", flat=True)).rstrip()
        plain = {name: getattr(night, name) for name in SettingsForm.base_fields if name not in TIE_FIELDS}
        return {**plain, **_tie_fields(night), "seatings": night.seatings.count(), "tables": names}

    def adapt(self, form: Any) -> None:
        game = GAMES[self.row.game]
        form.fields["table_size"].help_text = ""
        if game.min_players == game.max_players:
            del form.fields["table_size"]
        for field in form.fields.values():
            field.show_hidden_initial = True

    def perform(self, data: dict[str, Any]) -> None:
        changed = {"tie_breaks" if name in TIE_FIELDS else name for name in self.form.changed_data}
        change_night(self.caller, self.row.pk, **{k: value for k, value in _settings(data).items() if k in changed})


class ChangeRules(Action):
    edits = True
    template_name = "dashboard/house_rules.html"
    form_class = HouseRulesForm
    title = _("house rules")
    intro = _("They apply to the sessions that this night opens from now on.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "game": self.row.game, "current": self.row.rules}

    def perform(self, data: dict[str, Any]) -> None:
        change_night(self.caller, self.row.pk, rules=self.form.rules())
