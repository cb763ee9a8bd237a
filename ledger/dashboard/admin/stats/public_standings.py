from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import paused_outlets, settle_outlet
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar
from ledger.dashboard.pages import Action, Page
from ledger.sharing.addresses import reachable_url
from ledger.sharing.qr import qr_svg
from ledger.stats.models import PublicLink
from ledger.stats.public_link import (
    PATH,
    address_of,
    change_public_link,
    get_public_link,
    make_public_link,
    revoke_public_link,
)


class TheLink(Page):
    title = _("Public standings link")
    template_name = "dashboard/stats/public_link.html"

    def trail(self) -> list[Button]:
        return []

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        link = PublicLink.objects.filter(club=self.club).first()
        address = address_of(link, reachable_url(self.request, PATH)) if link and not link.paused_at else None
        return super().get_context_data(link=link, address=address, qr=address and qr_svg(address), **more)


class LinkForm(forms.Form):
    shows_players = forms.BooleanField(
        label=_("show each player's page"),
        required=False,
        help_text=_("With it, anyone who has the link also sees ratings, form, partners and opponents."),
    )


class LinkAction(Action):
    edits = True
    form_class = LinkForm

    def get_initial(self) -> dict[str, Any]:
        return {"shows_players": PublicLink.objects.filter(club=self.club, shows_players=True).exists()}


class ShowPlayers(LinkAction):
    title = _("Players' pages")

    def check(self) -> None:
        get_public_link(self.club)

    def perform(self, data: dict[str, Any]) -> None:
        change_public_link(self.caller, **data)


class MakeLink(LinkAction):
    title = submit_label = _("Make the link")
    intro = _("Anyone with the link can see players' names and totals. An earlier link stops working.")
    done_message = _("The link is ready.")

    def perform(self, data: dict[str, Any]) -> None:
        make_public_link(self.caller, **data)


class KeepLink(Action):
    title = submit_label = _("Keep the link")
    intro = _("The same link and QR code work again, for anyone who has them.")
    done_message = _("The link is ready.")

    def perform(self, data: dict[str, Any]) -> None:
        link = get_public_link(self.club)
        for paused in [each for each in paused_outlets(self.club) if each.row == link][:1]:
            settle_outlet(self.caller, paused.id, keep=True)


class RevokeLink(Action):
    title = submit_label = _("Turn the link off")
    intro = _("The link and its QR code stop working at once, and for good.")
    done_message = _("The standings are no longer public.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> None:
        revoke_public_link(self.caller)


@admin.register(PublicLink)
class PublicLinkAdmin(ClubAdmin):
    fields = ("created_at",)
    list_pages = {"make": MakeLink, "keep": KeepLink, "players": ShowPlayers, "revoke": RevokeLink}

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """Shows the link's page in place of a list, since a club has one link or none."""
        return TheLink.as_view(model_admin=self)(request)


add_to_sidebar(Section.RESULTS, TheLink.title, "admin:stats_publiclink_changelist", "public", 17)
