"""Running a club night: seatings start and end, and people move."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Action
from ledger.nights.attendance import check_out
from ledger.nights.cautions import slips_owed
from ledger.nights.models import Night, Seating
from ledger.nights.moves import move_player, seat_those_waiting
from ledger.nights.organising import plan_afresh
from ledger.nights.overview import SeatView, seating_view
from ledger.nights.progress import unfinished_tables
from ledger.nights.running import draw_seating, end_night, end_seating, resume_night, start_seating
from ledger.nights.state import NightState, everyone_at


class NightAction(Action):
    """An action on a night. The address names the seating, so a page left open never acts on a later one."""

    @cached_property
    def state(self) -> NightState:
        return NightState(self.row)

    def number_in_address(self, name: str) -> int:
        text = self.request.GET.get(name, "")
        if not (text.isascii() and text.isdigit() and len(text) < 19):
            raise Http404
        return int(text)

    @property
    def seating(self) -> Seating:
        return self.state.seating(self.number_in_address("seating"))

    def check_out(self, player_ids: Sequence[int]) -> str | None:
        """Checks players out. If one left a table whose slip isn't in, it asks for that, and gives the address."""
        check_out(self.caller, self.row.pk, [{"id": each} for each in player_ids])
        seating = self.state.running
        for here in slips_owed(seating) if seating else ():
            sat = [*here.session.seats, *everyone_at(each["seats"] for each in here.earlier_seats)]
            if set(self.state.merges.people(sat)).intersection(player_ids):
                text = gettext("Checked out. Does %(table)s keep paper? Then take its slip before they go.")
                messages.warning(self.request, text % {"table": here.table})
                self.done_message = ""
                address = f"seating={here.seating.number}&table={here.table.number}&session={here.session_id}"
                return f"{url_of(self.row, 'desk')}?{address}"
        return None


class Ending(NightAction):
    """An action that ends the running seating. It offers `force` if some table hasn't finished."""

    def adapt(self, form: Any) -> None:
        if self.state.running and (tables := unfinished_tables(self.state.running)):
            form.fields["force"] = forms.BooleanField(
                label=_("End it though some tables haven't finished"),
                help_text=gettext("Still playing: %(tables)s.") % {"tables": ", ".join(map(str, tables))},
                required=False,
            )


class StartSeating(Ending):
    title = submit_label = _("Start the seating")
    done_message = ""
    once = False

    def perform(self, data: dict[str, Any]) -> None:
        if not self.seating.started_at:
            start_seating(self.caller, draw_seating(self.caller, self.row.pk, self.seating.number, **data))


class EndSeating(Ending):
    title = submit_label = _("End the seating")
    intro = _("Its sessions close, so make sure that every table has recorded its last round.")
    done_message = ""

    def perform(self, data: dict[str, Any]) -> None:
        end_seating(self.caller, self.row.pk, self.seating.number, **data)


class EndNight(Ending):
    title = submit_label = _("End the night")
    intro = _("Seatings that haven't started are dropped, and every table closes.")
    done_message = ""
    dangerous = True

    def perform(self, data: dict[str, Any]) -> None:
        end_night(self.caller, self.row.pk, **data)


class ResumeNight(NightAction):
    title = submit_label = _("Resume the night")
    intro = _("The seatings that were dropped come back, and one that was cut short goes on.")
    done_message = ""

    def perform(self, data: dict[str, Any]) -> None:
        resume_night(self.caller, self.row.pk)


class SeatThoseWaiting(NightAction):
    title = submit_label = _("Open a table for them")

    def perform(self, data: dict[str, Any]) -> None:
        seat_those_waiting(self.caller, self.row.pk, self.seating.number)


class Replan(NightAction):
    title = submit_label = _("Plan again")
    intro = _("The seatings to come are drawn again, counting who has met. Moves made by hand in them are forgotten.")

    def perform(self, data: dict[str, Any]) -> str:
        plan_afresh(self.caller, self.row.pk)
        return url_of(self.row, "change" if self.row.is_tournament else "plan")


def entrant_buttons(night: Night, player_id: int) -> list[Button]:
    return [
        Button(_("Penalty or bonus"), f"{url_of(night, 'penalty')}?player={player_id}", "exposure"),
        Button(_("Team and table"), f"{url_of(night, 'entrant')}?player={player_id}", "push_pin"),
        Button(_("Bring in a substitute"), f"{url_of(night, 'substitute')}?player={player_id}", "swap_horiz"),
    ]


class MoveForm(forms.Form):
    """One move of a player: a swap, another table, or leaving. Each of the page's buttons sends one."""

    swap_with = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    table = forms.IntegerField(required=False)
    leave = forms.BooleanField(required=False)


class Move(NightAction):
    template_name = "dashboard/nights/move.html"
    form_class = MoveForm

    @cached_property
    def shown(self) -> dict[str, Any]:
        view, wanted = seating_view(self.state, self.seating), self.number_in_address("player")
        seats: list[SeatView] = [*(seat for table in view.tables for seat in table.seats), *view.sitting_out]
        if (player := next((seat.player for seat in seats if seat.player.pk == wanted), None)) is None:
            raise Http404
        game = GAMES[self.row.game]
        own = next((table for table in view.tables if any(seat.player == player for seat in table.seats)), None)
        may_get_up = own is None or len(own.seats) > game.min_players
        most = game.most_players(game.read_rules(self.row.rules))
        joinable = [table for table in view.tables if may_get_up and table != own and len(table.seats) < most]
        return {"current": view, "player": player, "own": own, "may_sit_out": own and may_get_up, "joinable": joinable}

    def get_title(self) -> str:
        return gettext("Move %(name)s") % {"name": self.shown["player"]}

    def buttons(self) -> list[Button]:
        return entrant_buttons(self.row, self.shown["player"].pk)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        return super().get_context_data(**self.shown, **more)

    def back_url(self) -> str:
        return url_of(self.row, "change" if self.seating == self.state.current else "plan")

    def perform(self, data: dict[str, Any]) -> str | None:
        player = self.number_in_address("player")
        if data.pop("leave"):
            return self.check_out([player])
        move_player(self.caller, self.row.pk, self.seating.number, player, **data)
        return None
