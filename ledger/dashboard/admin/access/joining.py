"""The join link, and what was paused when an admin went. Both are pages under Members."""

from typing import Any

from django import forms
from django.contrib import messages
from django.utils.translation import gettext_lazy as _

from ledger.access import joining
from ledger.access.outlets import is_paused, paused_outlets, settle_outlet
from ledger.clubs.models import Membership
from ledger.clubs.roles import Role
from ledger.dashboard.navigation import url_of
from ledger.dashboard.pages import Action
from ledger.sharing.addresses import is_only_local, reachable_url
from ledger.sharing.qr import qr_svg


class JoinLinkForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Those who join"),
        choices=[
            (Role.SCORER, _("Can keep score")),
            (Role.VIEWER, _("Can only watch")),
            ("off", _("Turn the link off")),
        ],
        widget=forms.RadioSelect,
    )


class JoinLinkPage(Action):
    template_name = "dashboard/members/join_link.html"
    form_class = JoinLinkForm
    title = _("Join link")
    intro = _("Saving makes a new link, and any old one stops working. Those who have joined stay as they are.")

    def get_initial(self) -> dict[str, Any]:
        link = joining.find_join_link(self.club)
        return {"role": link.role if link else Role.SCORER}

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        link = joining.find_join_link(self.club)
        if address := link and joining.secret_of(link, reachable_url(self.request, joining.PATH)):
            more.update(address=address, qr=qr_svg(address), only_here=is_only_local(address))
        if link and is_paused(link):
            words = _("This is paused, since whoever made it has gone. Make it anew, or keep it under Members.")
            messages.warning(self.request, words)
        return super().get_context_data(**more)

    def perform(self, data: dict[str, Any]) -> str:
        if data["role"] != "off":
            joining.make_join_link(self.caller, data["role"])
        elif joining.find_join_link(self.club):
            joining.delete_join_link(self.caller)
        return self.request.path


class ReviewPaused(Action):
    title = _("Choose what to keep")

    @property
    def intro(self) -> Any:  # type: ignore[override]
        if not self.form.fields:
            return _("Nothing is paused.")
        return _("These let data out or people in, and their maker has gone. Keep only what you recognise.")

    def adapt(self, form: forms.Form) -> None:
        for paused in paused_outlets(self.club):
            form.fields[str(paused.id)] = forms.ChoiceField(
                label=" · ".join(filter(None, [paused.label, paused.destination])),
                help_text=_("Made by %(name)s, with a role, token or device that has gone") % {"name": paused.admin},
                choices=[("keep", _("Keep")), ("drop", _("Remove")), ("later", _("Decide later"))],
                initial="later",
                required=False,
                widget=forms.RadioSelect,
            )

    def perform(self, data: dict[str, Any]) -> str:
        for paused_id, choice in data.items():
            if choice in ("keep", "drop"):
                settle_outlet(self.caller, int(paused_id), keep=choice == "keep")
        return url_of(Membership)
