"""Who comes to a night: sign-ups, check-in, and a player's team and table."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.locking import club_write
from ledger.clubs.models import NAME_LENGTH, Player
from ledger.dashboard.admin.nights.links import link_buttons, shown_link
from ledger.dashboard.admin.nights.running import NightAction, entrant_buttons
from ledger.dashboard.navigation import Button, url_of
from ledger.nights.attendance import change_entrant, check_in, check_out
from ledger.nights.models import Attendance
from ledger.nights.pasted import read_names
from ledger.nights.signups import check_in_signups, is_open, remove_signups, signups_of
from ledger.nights.state import require_unended
from ledger.refusals import Refusal


class Ids(forms.TypedMultipleChoiceField):
    """A field that takes any ids, since the page's list may be out of date. The service function checks them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=int, required=False, **options)

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 19


class DoorForm(forms.Form):
    here = Ids()
    were_here = Ids()
    signups = Ids()
    names = forms.CharField(
        label=_("anyone who isn't listed"),
        help_text=_(
            "Type or paste names: one on each line, with commas, or a numbered list from a chat. "
            "“Red: Ann, Bo” gives a team. A new name becomes a player of the club."
        ),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class CheckIn(NightAction):
    """The check-in page. Only the ticks that were changed count, so two people can work the door."""

    template_name = "dashboard/nights/check_in.html"
    form_class = DoorForm
    title = _("Check-in")
    submit_label = _("Save and seat")
    # Sent twice it changes nothing more, and a page reached by Back must still be good for other names.
    once = False

    def check(self) -> None:
        require_unended(self.row)

    def get_initial(self) -> dict[str, Any]:
        return {"here": self.state.present, "were_here": self.state.present}

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        context, present = super().get_context_data(**more), set(self.state.present)
        ticked, before, signed = (
            {*map(str, self.form[name].value() or ())} for name in ("here", "were_here", "signups")
        )
        people = Player.objects.filter(club=self.club, merged_into=None).order_by("name_key", "id")
        # A refused form comes back as things are now, with its own changes on top.
        now = {str(each) for each in present}
        ticked = (now - (before - ticked)) | (ticked - before)
        expected = [each for each in signups_of(self.row) if not each.checked_in]
        return context | {
            "people": [(each, str(each.pk) in ticked) for each in people if not each.retired or each.pk in present],
            "present": self.state.present,
            "expected": [(each, str(each.signup.pk) in signed) for each in expected],
        }

    def perform(self, data: dict[str, Any]) -> None:
        caller, night_id, here, were_here = self.caller, self.row.pk, set(data["here"]), set(data["were_here"])
        known = Player.objects.filter(club=self.club, erased=False).values_list("name_key", flat=True)
        pasted = read_names(data["names"], set(known) if data["names"] else ())
        with club_write(self.club.pk):
            if arriving := sorted(here - were_here):
                check_in(caller, night_id, [{"id": each} for each in arriving])
            if data["signups"]:
                check_in_signups(caller, night_id, data["signups"])
            if pasted.players:
                check_in(caller, night_id, pasted.players)
            if leaving := sorted(were_here - here):
                check_out(caller, night_id, [{"id": each} for each in leaving])
        if pasted.left_out:
            lines = " / ".join(each[:40] for each in pasted.left_out[:12])
            messages.warning(self.request, gettext("Not taken for names: %(lines)s") % {"lines": lines})

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        form.add_error(None, refusal.detail)


class SignUpsForm(forms.Form):
    remove = Ids()


class SignUps(NightAction):
    template_name = "dashboard/nights/signups.html"
    form_class = SignUpsForm
    title = _("Sign-up")

    def buttons(self) -> list[Button]:
        door = Button(CheckIn.title, url_of(self.row, "check_in"), "how_to_reg")
        return [door, *link_buttons(self.row, "signup", _("Make a sign-up link"))]

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        link, listed = shown_link(self.request, self.row, "signup"), signups_of(self.row)
        waiting = sum(each.waiting is not None for each in listed)
        counts = {"signed_up": len(listed) - waiting, "waiting": waiting}
        return super().get_context_data(link=link, listed=listed, open=is_open(self.row), **counts, **more)

    def perform(self, data: dict[str, Any]) -> str:
        remove_signups(self.caller, self.row.pk, data["remove"])
        return self.request.path


class EntrantAction(NightAction):
    """An action on one player at a night, who is named in the address."""

    @property
    def player_id(self) -> int:
        return self.number_in_address("player")

    @property
    def attendance(self) -> Attendance:
        if attendance := self.state.attendances.get(self.state.merges.person(self.player_id)):
            return attendance
        raise Http404

    def get_title(self) -> str:
        return f"{self.title} · {self.attendance}"


class EntrantForm(forms.Form):
    team = forms.CharField(
        label=_("team"),
        help_text=_("Team-mates are kept apart, and their results are added up."),
        max_length=NAME_LENGTH,
        required=False,
        show_hidden_initial=True,
    )
    table = forms.IntegerField(
        label=_("pinned to table"),
        help_text=_("The number of a table to keep them at, from the next seating on. Blank for any."),
        required=False,
        show_hidden_initial=True,
    )


class ChangeEntrant(EntrantAction):
    form_class = EntrantForm
    title = _("Team and table")

    def buttons(self) -> list[Button]:
        return entrant_buttons(self.row, self.player_id)[:1]

    def get_initial(self) -> dict[str, Any]:
        return {"team": self.attendance.team, "table": self.attendance.pinned_to}

    def perform(self, data: dict[str, Any]) -> None:
        change_entrant(
            self.caller, self.row.pk, self.player_id, **{each: data[each] for each in self.form.changed_data}
        )
