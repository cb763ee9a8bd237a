"""Who comes to a night: sign-ups, check-in, and looking over pasted names."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.locking import club_write
from ledger.clubs.models import Player
from ledger.dashboard.admin.nights.links import link_buttons, shown_link
from ledger.dashboard.admin.nights.running import NightAction
from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Page
from ledger.nights.attendance import MAX_PLAYERS, check_in, match_arrivals
from ledger.nights.door import Arrival, Door
from ledger.nights.expected import signups_of
from ledger.nights.pasted import PastedName
from ledger.nights.signups import check_in_signups, is_open, remove_signups
from ledger.nights.state import NightState, require_unended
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
            "“Red: Ann, Bo” gives a team. You see what was read before anyone is added."
        ),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class AtTheDoor(NightAction):
    """A page that checks people in. Sent twice it changes nothing more, and is still good after Back."""

    once = False

    def check(self) -> None:
        require_unended(self.row)

    def tell_of_those_who_waited(self, before: Door) -> None:
        """Says who has just come in from the waiting list."""
        waited = {each.signup.pk for each in before.listed if each.waiting}
        now = signups_of(NightState(self.row)) if waited else []
        if let_in := [str(each.signup) for each in now if each.checked_in and each.signup.pk in waited]:
            text = gettext("Let in from the waiting list: %(names)s.") % {"names": " · ".join(let_in)}
            messages.warning(self.request, text)

    def names_page(self, arrivals: Sequence[Arrival], refusal: str = "") -> HttpResponse:
        """The page on which pasted names are looked over. It is sent to `PastedNames`."""
        teams = bool(self.state.teams) or any(each.team for each in arrivals)
        shown = {"title": PastedNames.title, "arrivals": arrivals, "teams": teams, "refusal": refusal}
        return TemplateResponse(self.request, "dashboard/nights/pasted.html", Page.get_context_data(self, **shown))


class CheckIn(AtTheDoor):
    """The check-in page. Only the ticks that were changed count, so two people can work the door."""

    template_name = "dashboard/nights/check_in.html"
    form_class = DoorForm
    title = _("Check-in")
    submit_label = _("Save and seat")

    def get_initial(self) -> dict[str, Any]:
        return {"here": self.state.present, "were_here": self.state.present}

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        context, door = super().get_context_data(**more), Door(self.state)
        here, before, signed = ({*map(str, self.form[name].value() or ())} for name in ("here", "were_here", "signups"))
        # A refused form comes back as things are now, with its own changes on top.
        ticked = {"here": ({*map(str, door.present)} - (before - here)) | (here - before), "signups": signed}

        def box(name: object, field: str, pk: int, waiting: int | None = None) -> dict[str, Any]:
            return {"name": name, "field": field, "id": str(pk), "ticked": str(pk) in ticked[field], "waiting": waiting}

        people = Player.objects.filter(club=self.club, merged_into=None).order_by("name_key", "id").in_bulk()
        for replaced in self.state.replaced:
            del people[replaced]
        expected = []
        for each in door.listed:
            if isinstance(key := door.key_of(each), str):
                expected.append(box(each.signup, "signups", each.signup.pk, each.waiting))
            elif key in people:
                expected.append(box(people.pop(key), "here", key, each.waiting))
        others = [box(each, "here", pk) for pk, each in people.items() if not each.retired or pk in door.present]
        return context | {"people": others, "present": self.state.present, "expected": expected}

    def perform(self, data: dict[str, Any]) -> HttpResponse | str | None:
        caller, night_id, here, were_here = self.caller, self.row.pk, set(data["here"]), set(data["were_here"])
        door, slip_address = Door(self.state), None
        pasted = door.read(data["names"])
        with club_write(self.club.pk):
            if arriving := sorted(here - were_here):
                check_in(caller, night_id, match_arrivals(caller, [{"id": each} for each in arriving]))
            if data["signups"]:
                check_in_signups(caller, night_id, data["signups"])
            if leaving := sorted(were_here - here):
                slip_address = self.check_out(leaving)
        self.tell_of_those_who_waited(door)
        if pasted:
            return self.names_page(Door(NightState(self.row)).match([each.read for each in pasted]))
        return slip_address

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        form.add_error(None, refusal.detail)


class PastedNames(AtTheDoor):
    """Checks in the pasted names, as the organiser has left them after looking them over."""

    title = _("Check the names")

    def get(self, *args: Any, **kwargs: Any) -> HttpResponse:
        self.check()
        return self.names_page([])

    def lines_of(self, field: str) -> Iterable[str]:
        """A column of the page. Its script sends each as one field, since a form may have only so many."""
        return (line.strip() for value in self.request.POST.getlist(field) for line in value.split("\n"))

    def perform(self, data: dict[str, Any]) -> None:
        rows = zip_longest(self.lines_of("name"), self.lines_of("team"), fillvalue="")
        named, door = [PastedName("", name, team) for name, team in rows if name], Door(self.state)
        self.arrivals = door.match(named[: MAX_PLAYERS + 1])
        references = [each.reference for each in self.arrivals if each.name]
        check_in(self.caller, self.row.pk, match_arrivals(self.caller, references))
        self.tell_of_those_who_waited(door)

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        return self.names_page(self.arrivals, " ".join(map(str, form.non_field_errors())))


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
        link, listed = shown_link(self.request, self.row, "signup"), signups_of(self.state)
        waiting = sum(each.waiting is not None for each in listed)
        counts = {"signed_up": len(listed) - waiting, "waiting": waiting}
        return super().get_context_data(link=link, listed=listed, open=is_open(self.row), **counts, **more)

    def perform(self, data: dict[str, Any]) -> str:
        remove_signups(self.caller, self.row.pk, data["remove"])
        return self.request.path
