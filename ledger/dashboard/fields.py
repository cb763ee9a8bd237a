"""Form fields that several areas use."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ledger.clubs.callers import Caller
from ledger.clubs.models import EXTERNAL_ID_LENGTH, Club, Player
from ledger.clubs.names import REASON_LENGTH
from ledger.clubs.roles import Role
from ledger.play.models import Session
from ledger.play.totals import session_totals

ROLE_POWERS = {
    Role.VIEWER: _("Viewer: reads scores and standings"),
    Role.SCORER: _("Scorer: also keeps score, and corrects open sessions"),
    Role.ADMIN: _("Admin: also uses this dashboard, and corrects anything"),
    Role.OWNER: _("Owner: also makes and removes owners"),
}


class WholeNumberField(forms.IntegerField):
    """Takes numbers as a Chinese keyboard types them. One that may be negative gets a keyboard with a minus key."""

    widget = forms.TextInput

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off"} | ({} if self.min_value is None else {"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = unicodedata.normalize("NFKC", value).translate(str.maketrans("−–—", "---")).strip()
        return super().to_python(value)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


def reason_field(*, required: bool = True) -> forms.CharField:
    help_text = _("It stays in the history, with your name and the time.")
    return forms.CharField(label=_("reason"), max_length=REASON_LENGTH, required=required, help_text=help_text)


def player_field(club: Club, **options: Any) -> "forms.ModelChoiceField[Player]":
    """A field for choosing one of the club's players, without aliases."""
    people = Player.objects.filter(club=club, merged_into=None).order_by("retired", "name_key", "id")
    return forms.ModelChoiceField(people, **{"label": _("player"), **options})


def session_player_field(session: Session, **options: Any) -> forms.TypedChoiceField:
    """A field for the id of someone who sits or has played in the session."""
    people = [("", "—"), *((line.player.pk, str(line.player)) for line in session_totals(session))]
    return forms.TypedChoiceField(choices=people, coerce=int, **{"label": _("player"), **options})


def role_field(caller: Caller, initial: str) -> forms.ChoiceField:
    """A field for choosing among the roles that the caller may give."""
    roles = [(role.value, powers) for role, powers in ROLE_POWERS.items() if caller.role.covers(role)]
    column = forms.RadioSelect({"class": "nt-column"})
    return forms.ChoiceField(label=_("role"), choices=roles, initial=str(initial), widget=column)


def external_id_field(initial: str = "") -> forms.CharField:
    help_text = _("Only for another app that knows it by an id of its own.")
    return forms.CharField(
        label=_("external id"), max_length=EXTERNAL_ID_LENGTH, required=False, initial=initial, help_text=help_text
    )


def hidden_number(seen: int) -> forms.IntegerField:
    """A hidden field for a version or count as it was when the form was drawn, to refuse a stale form by."""
    return forms.IntegerField(initial=seen, min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput)
