"""Form fields that several areas use."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Club, Player
from ledger.clubs.names import REASON_LENGTH


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


def reason_field(*, required: bool = True) -> forms.CharField:
    help_text = _("It stays in the history, with your name and the time.")
    return forms.CharField(label=_("reason"), max_length=REASON_LENGTH, required=required, help_text=help_text)


def player_field(club: Club, **options: Any) -> "forms.ModelChoiceField[Player]":
    """The club's players, without aliases."""
    people = Player.objects.filter(club=club, merged_into=None).order_by("retired", "name_key", "id")
    return forms.ModelChoiceField(people, **{"label": _("player"), **options})
