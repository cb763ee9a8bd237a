"""Penalties, bonuses and top-ups, and reversing them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.contract import MAX_SCORE
from ledger.clubs.game_choice import game_choices
from ledger.clubs.history import history_names
from ledger.dashboard.admin.play.entering import show_warnings
from ledger.dashboard.display import badge, points
from ledger.dashboard.fields import DayField, WholeNumberField, player_field, reason_field, session_player_field
from ledger.dashboard.filters import OfPlayer
from ledger.dashboard.lists import HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.play.adjustments import adjust_in_club, adjust_in_session, reverse_adjustment, reverse_top_up, top_up
from ledger.play.cautions import day_warnings
from ledger.play.models import Adjustment, Reversible, TopUp
from ledger.play.sessions import require_open

SIGNS = {"penalty": -1, "bonus": 1}


def _amount_field() -> forms.Field:
    return WholeNumberField(label=_("points"), min_value=1, max_value=MAX_SCORE)


def _adjustment_fields() -> dict[str, forms.Field]:
    """The fields of a penalty or bonus.

    The sign is a choice of its own, since a phone's number pad has no minus key.
    """
    kinds = [("penalty", _("Penalty")), ("bonus", _("Bonus"))]
    kind = forms.ChoiceField(label=_("kind"), choices=kinds, widget=forms.RadioSelect)
    return {"kind": kind, "amount": _amount_field(), "reason": reason_field()}


class AdjustInSession(Action):
    title = _("Penalty or bonus")
    intro = _("It counts in this session and in the standings. The other side goes to the club's own account.")

    def adapt(self, form: forms.Form) -> None:
        form.fields.update(player=session_player_field(self.row), **_adjustment_fields())

    def perform(self, data: dict[str, Any]) -> None:
        amount = SIGNS[data["kind"]] * data["amount"]
        made = adjust_in_session(self.caller, self.row.pk, data["player"], amount, data["reason"])
        show_warnings(self.request, day_warnings(self.club, made.day))


class AdjustInClub(Action):
    title = _("Give a penalty or bonus")
    intro = _("It counts in the standings, and in no session. For one in a session, use that session's page.")

    def adapt(self, form: forms.Form) -> None:
        form.fields.update(
            player=player_field(self.club, initial=self.request.GET.get("player")),
            game=forms.ChoiceField(label=_("game"), choices=game_choices, widget=forms.RadioSelect),
            **_adjustment_fields(),
            day=DayField(label=_("day"), initial=self.club.today()),
        )

    def perform(self, data: dict[str, Any]) -> None:
        amount = SIGNS[data["kind"]] * data["amount"]
        made = adjust_in_club(self.caller, data["game"], data["player"].pk, amount, data["reason"], data["day"])
        show_warnings(self.request, day_warnings(self.club, made.day))


class TopUpInSession(Action):
    title = _("Top up")
    intro = _("More points to play with. They are no score, and don't count in the standings.")

    def check(self) -> None:
        require_open(self.row)

    def adapt(self, form: forms.Form) -> None:
        player = session_player_field(self.row)
        form.fields.update(player=player, amount=_amount_field(), reason=reason_field(required=False))

    def perform(self, data: dict[str, Any]) -> None:
        top_up(self.caller, self.row.pk, data["player"], data["amount"], data["reason"])


class Reverse(Action):
    title = submit_label = _("Reverse")
    intro = _("It stops counting and stays listed.")
    done_message = _("It is reversed.")
    dangerous = True

    def adapt(self, form: forms.Form) -> None:
        form.fields["reason"] = reason_field()

    def perform(self, data: dict[str, Any]) -> Any:
        if isinstance(self.row, TopUp):
            reverse_top_up(self.caller, self.row.session_id, self.row.pk, data["reason"])
        else:
            reverse_adjustment(self.caller, self.row.pk, data["reason"])
        return self.row.session


class ReversibleAdmin(HistoryAdmin):
    list_filter: Sequence[Any] = (OfPlayer,)
    list_select_related = ("player", "session")
    row_pages = {"reverse": Reverse}

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        reversal = ["reversed_at", "reverser", "reversal_reason"] if obj.reversed_at else []
        return [*self.fields, *reversal]

    def row_buttons(self, request: HttpRequest, row: Reversible) -> list[Button]:
        return [] if row.reversed_at else [Button(Reverse.title, url_of(row, "reverse"), "undo", "danger")]

    @admin.display(description=_("points"))
    def signed(self, row: Reversible) -> str:
        return points(row.amount)

    @admin.display(description=_("status"))
    def state(self, row: Reversible) -> str:
        return badge(_("Reversed"), "bad") if row.reversed_at else badge(_("In force"), "good")

    @admin.display(description=_("reversed by"))
    def reverser(self, row: Adjustment | TopUp) -> str:
        club = row.club if isinstance(row, Adjustment) else row.session.club
        return history_names(club, [row.reversed_by], for_admin=True)[row.reversed_by]


@admin.register(Adjustment)
class AdjustmentAdmin(ReversibleAdmin):
    list_display = ("player", "signed", "reason", "game", "day", "session", "by", "state")
    list_filter = ("game", OfPlayer)
    fields = ("player", "signed", "reason", "game", "day", "session", "transaction", "by", "created_at")
    list_pages = {"give": AdjustInClub}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(AdjustInClub.title, url_of(Adjustment, "give"), "add", "primary")]


@admin.register(TopUp)
class TopUpAdmin(ReversibleAdmin):
    club_field = "session__club"
    list_display = ("player", "amount", "reason", "session", "created_at", "by", "state")
    fields = ("player", "amount", "shortfall", "reason", "session", "by", "created_at")


add_to_sidebar(Section.PLAY, _("penalties and bonuses"), "admin:play_adjustment_changelist", "exposure", 60)
add_to_sidebar(Section.RECORDS, _("top-ups"), "admin:play_topup_changelist", "add_card", 45)
