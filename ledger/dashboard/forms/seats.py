"""Who sits where: a name for each seat, picked from the club's players or typed new."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from ledger.clubs.models import NAME_LENGTH, Club, Player
from ledger.refusals import Refusal

FEWEST_SHOWN = 6
SPARE_SEATS = 8


class SeatsForm(forms.Form):
    def __init__(
        self, club: Club, seated: Sequence[Player] = (), sitting_out: Sequence[int] | None = None, **options: Any
    ) -> None:
        """Adds a name field for each seat and, with `sitting_out`, a box for sitting out."""
        super().__init__(**options)
        active = Player.objects.filter(club=club, merged_into=None, retired=False).order_by("name_key", "id")
        self.known = {str(player): player.pk for player in (*active, *seated)}
        self.shown = max(len(seated) + 1, FEWEST_SHOWN)
        self.count = self.shown + SPARE_SEATS
        for seat in range(self.count):
            self.fields[f"players_{seat}"] = forms.CharField(
                label=_("Seat %(number)s") % {"number": seat + 1},
                initial=str(seated[seat]) if seat < len(seated) else "",
                required=False,
                max_length=2 * NAME_LENGTH + 3,
                widget=forms.TextInput({"list": "known-players", "autocomplete": "off"}),
            )
            if sitting_out is not None:
                box = forms.BooleanField(label=_("sitting out"), required=False, initial=seat in sitting_out)
                self.fields[f"out_{seat}"] = box

    def rows(self) -> list[list[forms.BoundField]]:
        names = ([f"players_{seat}", f"out_{seat}"] for seat in range(self.count))
        return [[self[name] for name in pair if name in self.fields] for pair in names]

    def first_rows(self) -> list[list[forms.BoundField]]:
        return self.rows()[: self.shown]

    def spare_rows(self) -> list[list[forms.BoundField]]:
        return self.rows()[self.shown :]

    def uses_spare_rows(self) -> bool:
        return any(row[0].value() for row in self.spare_rows())

    def _filled(self) -> list[int]:
        return [seat for seat in range(self.count) if self.cleaned_data.get(f"players_{seat}")]

    def players(self) -> list[dict[str, Any]]:
        typed = (self.cleaned_data[f"players_{seat}"] for seat in self._filled())
        return [{"id": self.known[name]} if name in self.known else {"name": name} for name in typed]

    def sitting_out(self) -> list[int]:
        return [seat for seat, row in enumerate(self._filled()) if self.cleaned_data[f"out_{row}"]]

    def place(self, refusal: Refusal) -> None:
        """Points a refusal at its seat's row on the form, stepping over empty rows."""
        match refusal.at:
            case ("players", int(seat), *_rest):
                refusal.at = ("players", self._filled()[seat])
