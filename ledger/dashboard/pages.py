"""Pages of our own inside the admin: one that shows, and one whose form calls a service function."""

import secrets
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar
from urllib.parse import quote

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.generic import TemplateView
from django.views.generic.edit import FormMixin
from django_stubs_ext import StrOrPromise

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.clubs.secrets import digest_of
from ledger.dashboard.access import caller_of
from ledger.dashboard.models import SubmittedForm
from ledger.dashboard.navigation import Button, url_of
from ledger.refusals import Refusal, Stale
from ledger.sharing.qr import qr_svg

FORM_KEY = "_key"


class Page(TemplateView):
    """An admin page for the current club. Its template extends dashboard/page.html."""

    title: StrOrPromise = ""
    model_admin: Any = None
    """Set for one of an admin's `row_pages` or `list_pages`."""

    @property
    def caller(self) -> Caller:
        return caller_of(self.request)

    @property
    def club(self) -> Club:
        return self.caller.club

    @cached_property
    def row(self) -> Any:
        """For one of `row_pages`: the row in the address, which is the current club's."""
        if row := self.model_admin.get_object(self.request, self.kwargs["object_id"]):
            return row
        raise Http404

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "object_id" in kwargs:
            self.row  # noqa: B018 - another club's row is a 404, whatever is asked of it
        return super().dispatch(request, *args, **kwargs)

    def get_title(self) -> StrOrPromise:
        return capfirst(str(self.title))

    def buttons(self) -> list[Button]:
        return []

    def trail(self) -> list[Button]:
        """The pages above this one."""
        if self.model_admin is None:
            return []
        above = [self.model_admin.list_link()]
        if "object_id" in self.kwargs and url_of(self.row) != self.request.path:
            above.append(Button(str(self.row), url_of(self.row)))
        return above

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        shell = {"title": self.get_title(), "trail": self.trail(), "buttons": self.buttons()}
        row = {"row": self.row} if "object_id" in self.kwargs else {}
        return super().get_context_data(**{**admin.site.each_context(self.request), **shell, **row, **more})


class Action(FormMixin[Any], Page):
    """A form whose `perform` calls one service function. A refusal comes back as an error on the form."""

    template_name = "dashboard/action.html"
    form_class: Any = forms.Form
    intro: StrOrPromise = ""
    submit_label: StrOrPromise = gettext_lazy("Save")
    done_message: StrOrPromise = gettext_lazy("Saved.")
    dangerous = False
    once: ClassVar[bool] = True
    """Runs `perform` under the club's lock, once however often the form is sent. Turn it off for slow work."""
    edits: ClassVar[bool] = False
    """The form shows stored values. A field that wasn't touched then keeps what is stored when the form is sent."""

    def perform(self, data: dict[str, Any]) -> Model | str | HttpResponse | None:
        """Makes the change. Returns where to go: a row, an address, a response, or None for the page above."""
        raise NotImplementedError

    def check(self) -> None:
        """Raises a refusal if there is no point in filling in the form."""

    def adapt(self, form: Any) -> None:
        """Override it to narrow a form's choices to the club, or to add fields."""

    def get_form(self, form_class: Any = None) -> Any:
        form = self.form = super().get_form(form_class)
        form.label_suffix = ""
        self.adapt(form)
        for each in form.visible_fields() if self.edits else ():
            each.field.show_hidden_initial = True
        return form

    def back_url(self) -> str:
        return trail[-1].url if (trail := self.trail()) else self.request.path

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        # A refused form doesn't use up its key.
        return super().get_context_data(form_key=self.request.POST.get(FORM_KEY) or secrets.token_hex(16), **more)

    def get(self, *args: Any, **kwargs: Any) -> HttpResponse:
        self.check()
        return super().get(*args, **kwargs)

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        if repeat := self._repeat():
            return repeat
        form = self.get_form()
        if form.is_valid():
            try:
                return self._perform_once(form) if self.once else self._respond(self.perform(self._data(form)))
            except Refusal as refusal:
                self.show_refusal(form, refusal)
        return self.form_invalid(form)

    def show_refusal(self, form: forms.Form, refusal: Refusal) -> None:
        """Puts a refusal beside the field that its path names (`seats`, 2, `bet` is `seats_2_bet`), or on top."""
        self.outdated = isinstance(refusal, Stale) or refusal.code == "stale_setup"
        if hasattr(form, "place"):
            form.place(refusal)
        path = [str(step) for step in refusal.at or ()]
        names = ("_".join(path[:length]) for length in range(len(path), 0, -1))
        field = next((name for name in names if name in form.fields and not form[name].is_hidden), None)
        form.add_error(field, refusal.detail)

    def show_secret(self, secret: str, note: str, *, scan: bool = False) -> HttpResponse:
        """Renders the one page on which a secret can be read, for `perform` to return. `scan` adds a QR code."""
        code = f"data:image/svg+xml,{quote(qr_svg(secret))}" if scan else None
        context = Page.get_context_data(self, secret=secret, note=note, code=code)
        return TemplateResponse(self.request, "dashboard/secret.html", context)

    def _data(self, form: forms.Form) -> dict[str, Any]:
        """The form's data. If it `edits`, a page that was left open undoes nobody's change."""
        # A form that doesn't say what it showed is taken whole.
        if self.edits and any(name.startswith("initial-") for name in self.request.POST):
            self.__dict__.pop("row", None)
            self.club.refresh_from_db()
            stored, self.form = self.get_form(), form
            for each in stored.visible_fields():
                if each.name in form.fields and each.name not in form.changed_data:
                    with suppress(forms.ValidationError):
                        form.cleaned_data[each.name] = each.field.clean(each.field.prepare_value(each.initial))
        return form.cleaned_data

    def _claim(self) -> dict[str, Any] | None:
        key = self.request.POST.get(FORM_KEY)
        return {"club": self.club, "key_digest": digest_of(f"{self.request.path} {key}")} if key else None

    def _repeat(self) -> HttpResponse | None:
        claim = self._claim()
        if earlier := claim and SubmittedForm.objects.filter(**claim).first():
            messages.warning(self.request, _("This form had already been sent, so nothing more was done."))
            return HttpResponseRedirect(earlier.led_to)
        return None

    def _perform_once(self, form: forms.Form) -> HttpResponse:
        # The savepoint keeps a refusal from spoiling a transaction around this one.
        with club_write(self.club.pk), transaction.atomic():
            if repeat := self._repeat():
                return repeat
            response = self._respond(self.perform(self._data(form)))
            if claim := self._claim():
                led_to = response.get("Location") or self.back_url()
                SubmittedForm.objects.create(**claim, page=self.request.path, led_to=led_to, actor=self.caller.actor)
            return response

    def _respond(self, outcome: Model | str | HttpResponse | None) -> HttpResponse:
        if isinstance(outcome, HttpResponse):
            return outcome
        if self.done_message:
            messages.success(self.request, str(self.done_message))
        return HttpResponseRedirect(url_of(outcome) if isinstance(outcome, Model) else outcome or self.back_url())
