"""The ways to enter a round. A field is named for its path in the round, so a refusal finds its way back to it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import GAMES
from games.contract import Json
from games.errors import GameError
from ledger.dashboard.fields import WholeNumberField
from ledger.play.models import Round
from ledger.refusals import Refusal, reader_language


@dataclass(frozen=True, slots=True)
class Setting:
    """The table at which the round is played."""

    game: str
    names: Sequence[str]
    rules: Mapping[str, Any]
    sitting_out: Sequence[int]
    played: Round | None = None
    """The round that is being corrected."""

    @property
    def entered(self) -> Json:
        return self.played.entered if self.played else {}


class RoundForm(forms.Form):
    title: ClassVar[StrOrPromise]
    hint: StrOrPromise = ""
    asks_who_sat_out = True

    def __init__(self, setting: Setting, **options: Any) -> None:
        super().__init__(**options)
        self.setting, self.seats = setting, list(enumerate(setting.names))
        self.tables = GAMES[setting.game].tables(setting.rules, reader_language())
        if self.asks_who_sat_out and (setting.sitting_out or len(self.seats) > GAMES[setting.game].min_players):
            self.fields["sitting_out"] = forms.TypedMultipleChoiceField(
                label=_("sitting out"),
                choices=self.seats,
                coerce=int,
                initial=list(setting.sitting_out),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.add_fields()
        self._round_fields = set(self.fields)

    def add_fields(self) -> None:
        raise NotImplementedError

    def read(self) -> Json:
        raise NotImplementedError

    def layout(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Rows of fields, each with its heading or none."""
        raise NotImplementedError

    def entered(self) -> Json:
        """The round as the game takes it. An untouched form gives it as it was, with any detail not shown."""
        if self.setting.played and not self._round_fields.intersection(self.changed_data):
            return self.setting.entered
        return {"sitting_out": self.cleaned_data.get("sitting_out", []), **self.read()}

    def seat_field(self, label: StrOrPromise, initial: int | None, blank: StrOrPromise = "—", **more: Any) -> Any:
        choices: list[tuple[Any, Any]] = [("", blank), *self.seats]
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=int, empty_value=None, initial=initial, **more
        )

    def place(self, refusal: Refusal) -> None:
        """Rewords a game's refusal with the players' names in place of seat numbers."""
        if isinstance(error := refusal.__cause__, GameError):
            refusal.detail = error.message.text(reader_language(), self.setting.names)


class ScoresForm(RoundForm):
    title = _("By scores")
    hint: StrOrPromise = _("The scores add up to zero. Leave one blank and it is worked out.")

    def add_fields(self) -> None:
        if share := self.setting.played and self.setting.played.club_share:
            hint = gettext(
                "The club's own account has %(share)+d in this round, so the scores add up to %(sum)+d. "
                "Leave one blank and it is worked out."
            )
            self.hint = hint % {"share": share, "sum": -share}
        scores = self.setting.played.scores if self.setting.played else [None] * len(self.seats)
        for seat, name in self.seats:
            self.fields[f"scores_{seat}"] = WholeNumberField(label=name, initial=scores[seat], required=False)

    def layout(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [("", [self[f"scores_{seat}"] for seat, _name in self.seats])]

    def read(self) -> Json:
        return {"scores": [self.cleaned_data[f"scores_{seat}"] for seat, _name in self.seats]}


class JsonForm(RoundForm):
    title = _("As JSON")
    hint = _("A round as the API takes it, such as a full list of moves.")
    asks_who_sat_out = False

    def add_fields(self) -> None:
        initial = json.dumps(self.setting.entered) if self.setting.played else ""
        box = forms.Textarea({"rows": 8, "spellcheck": "false"})
        self.fields["json"] = forms.CharField(label=_("round"), initial=initial, widget=box, max_length=50_000)

    def layout(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [("", [self["json"]])]

    def clean_json(self) -> Json:
        try:
            entered = json.loads(self.cleaned_data["json"])
            # Half a surrogate pair is JSON, but can be neither shown nor stored.
            json.dumps(entered, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            entered = None
        if not isinstance(entered, dict):
            raise ValidationError(gettext("Expected a JSON object."))
        return entered

    def entered(self) -> Json:
        return dict(self.cleaned_data["json"])
