from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.contract import Json
from ledger.dashboard.forms.rounds import RoundForm

BLACK_CARDS = {"spade_2": ("2S", _("Held the ♠2")), "spade_3": ("3S", _("Held the ♠3"))}


class NiuguiForm(RoundForm):
    title = _("By result")
    hint = _("Give the finishing order as far as it decides the round. One player may hold both cards.")

    def add_fields(self) -> None:
        known = self._known()
        for name, (_card, label) in BLACK_CARDS.items():
            self.fields[name] = self.seat_field(label, known.get(name))
        finish = dict(enumerate(known.get("finish", ())))
        for place, label in enumerate(self.tables["places"]):
            self.fields[f"finish_{place}"] = self.seat_field(label, finish.get(place), required=place == 0)

    def _known(self) -> Json:
        played = self.setting.played
        if played is None or "hands" not in played.entered:
            return self.setting.entered
        holders = {card: seat for seat, hand in enumerate(played.entered["hands"]) for card in hand or ()}
        return {"finish": played.facts["finish"], **{name: holders[card] for name, (card, _) in BLACK_CARDS.items()}}

    @property
    def _places(self) -> list[str]:
        return [f"finish_{place}" for place in range(len(self.tables["places"]))]

    def layout(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [("", [self[name] for name in BLACK_CARDS]), ("", [self[name] for name in self._places])]

    def clean(self) -> None:
        for earlier, later in zip(self._places, self._places[1:], strict=False):
            if self.cleaned_data.get(earlier, 0) is None and self.cleaned_data.get(later) is not None:
                self.add_error(earlier, gettext("Fill in the places in order, with no gap."))

    def read(self) -> Json:
        finish = [seat for name in self._places if (seat := self.cleaned_data[name]) is not None]
        return {name: self.cleaned_data[name] for name in BLACK_CARDS} | {"finish": finish}
