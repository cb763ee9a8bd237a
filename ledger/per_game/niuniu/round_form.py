from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.contract import Json
from ledger.dashboard.fields import WholeNumberField
from ledger.dashboard.forms.rounds import RoundForm

DUEL = {True: "wins", False: "loses"}


class NiuniuForm(RoundForm):
    title = _("By hands")
    hint = _("For each player choose the hand that was called, or type the five cards, such as 3S 7H 10C 4D RJ.")

    def add_fields(self) -> None:
        entered = self.setting.entered
        if self.tables["banker"] != "none":
            self.fields["banker"] = self.seat_field(
                _("Banker"), entered.get("banker"), _("As the rules decide"), required=False
            )
        if self.tables["banker"] in ("none", "niu_niu") or "best" in entered:
            self.fields["best"] = self.seat_field(_("Best hand, if the types tie"), entered.get("best"), required=False)
        given = dict(enumerate(entered.get("seats", ())))
        for seat, _name in self.seats:
            for part, field in self._seat_fields(given.get(seat) or {}).items():
                self.fields[f"seats_{seat}_{part}"] = field

    def _seat_fields(self, given: Json) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        if self.tables["banker"] == "bid":
            fields["bid"] = self._stake(_("Bid"), "bid", given)
        fields["bet"] = self._stake(_("Bet"), "bet", given)
        types = [("", "—"), *((each["type"], each["name"]) for each in reversed(self.tables["types"]))]
        fields["type"] = forms.ChoiceField(
            label=_("Hand called"), choices=types, initial=given.get("type"), required=False
        )
        cards = forms.TextInput({"autocomplete": "off", "spellcheck": "false", "class": "nt-cards-input"})
        shown = " ".join(given.get("cards", ()))
        fields["cards"] = forms.CharField(label=_("Or cards"), initial=shown, required=False, widget=cards)
        if self.tables["banker"] != "none":
            fields["beats_banker"] = forms.TypedChoiceField(
                label=_("If the types tie"),
                choices=[("", "—"), (DUEL[True], _("Beats the banker")), (DUEL[False], _("Loses to the banker"))],
                coerce=lambda chosen: chosen == DUEL[True],
                empty_value=None,
                initial=DUEL[given["beats_banker"]] if "beats_banker" in given else None,
                required=False,
            )
        return fields

    def _stake(self, label: Any, name: str, given: Json) -> forms.Field:
        least, most = self.tables[name]["min"], self.tables[name]["max"]
        initial = given.get(name, least)
        return WholeNumberField(label=label, min_value=least, max_value=most, initial=initial, required=False)

    def _parts(self, seat: int) -> dict[str, str]:
        prefix = f"seats_{seat}_"
        return {name.removeprefix(prefix): name for name in self.fields if name.startswith(prefix)}

    def layout(self) -> list[tuple[str, list[forms.BoundField]]]:
        table = [self[name] for name in ("banker", "best") if name in self.fields]
        hands = [(name, [self[field] for field in self._parts(seat).values()]) for seat, name in self.seats]
        return [("", table), *hands]

    def read(self) -> Json:
        named = {name: seat for name in ("banker", "best") if (seat := self.cleaned_data.get(name)) is not None}
        return named | {"seats": [self._hand(seat) for seat, _name in self.seats]}

    def _hand(self, seat: int) -> Json | None:
        values = {part: self.cleaned_data[name] for part, name in self._parts(seat).items()}
        given = {part: value for part, value in values.items() if value not in (None, "")}
        return given if "type" in given or "cards" in given else None
