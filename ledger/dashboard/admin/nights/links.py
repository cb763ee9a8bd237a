"""A night's links, and the printable page of the tables' codes."""

from typing import Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ledger.clubs.credentials import is_paused
from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Action, Page
from ledger.nights import codes
from ledger.nights.addresses import PAGES, address_of
from ledger.nights.models import Night
from ledger.nights.state import require_unended
from ledger.sharing.addresses import is_only_local, reachable_url
from ledger.sharing.qr import qr_svg


def _warn_if_paused(request: HttpRequest, night: Night, kind: str) -> None:
    if is_paused(kind, night.pk):
        words = _("This is paused, since whoever made it has gone. Make it anew, or keep it under Members.")
        messages.warning(request, words)


def shown_link(request: HttpRequest, night: Night, page: str) -> dict[str, Any]:
    """What link.html shows."""
    address = address_of(request, night, page)
    if page != "players":
        _warn_if_paused(request, night, codes.kind_of(PAGES[page]))
        if address is None and codes.has_link(night, PAGES[page]):
            messages.warning(
                request,
                _("The server's secret key has changed. The link still works, but can't be shown."),
            )
    return {"page": page, "address": address, "code": address and qr_svg(address)}


def link_buttons(night: Night, link: codes.Link, make: StrOrPromise) -> list[Button]:
    if not codes.has_link(night, link):
        return [Button(make, url_of(night, f"renew_{link}"), "link", "primary")]
    revoke = Button(RevokeLink.title, url_of(night, f"revoke_{link}"), "link_off", "danger")
    return [Button(RenewLink.title, url_of(night, f"renew_{link}"), "link"), revoke]


class BoardLink(Page):
    template_name = "dashboard/nights/board_link.html"
    title = _("Link to the board")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        links = {page: shown_link(self.request, self.row, page) for page in ("board", "players")}
        return super().get_context_data(**links, **more)

    def buttons(self) -> list[Button]:
        return link_buttons(self.row, "board", RenewLink.title)


class RevokeLink(Action):
    title = submit_label = _("Revoke the link")
    intro = _("The present link stops working, on every screen and phone that has it.")
    dangerous = True
    renew = False
    link: ClassVar[codes.Link]
    shown_at: ClassVar[str]

    def perform(self, data: dict[str, Any]) -> str:
        return url_of(codes.change_link(self.caller, self.row.pk, self.link, renew=self.renew), self.shown_at)


class RenewLink(RevokeLink):
    title = submit_label = _("Make a new link")
    intro = _("Whoever has the link can open it with no sign-in. Any earlier link stops working.")
    dangerous = False
    renew = True


def pages_for(link: codes.Link, shown_at: str) -> dict[str, type[Page]]:
    """The pages that revoke and renew a link, and then lead back to the page that shows it."""
    verbs = {"revoke": RevokeLink, "renew": RenewLink}
    own = {"link": link, "shown_at": shown_at}
    return {f"{verb}_{link}": type(page.__name__, (page,), own) for verb, page in verbs.items()}


class PrintCodes(Page):
    template_name = "dashboard/nights/codes.html"
    title = _("Table QR codes")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        require_unended(self.row)
        _warn_if_paused(self.request, self.row, codes.TABLE_CODES)
        page = reachable_url(self.request, reverse("pad:night_table"))
        cards = [(table, qr_svg(codes.table_url(table, page))) for table in codes.tables_to_show(self.row)]
        more["key_changed"] = len(cards) < self.row.tables.count()
        return super().get_context_data(cards=cards, page=page, only_local=is_only_local(page), **more)


class RenewCodes(Action):
    title = submit_label = _("Replace the codes")
    intro = _(
        "The codes that you have printed stop working, and every phone that is keeping score must scan a new one."
    )
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        return url_of(codes.renew_table_codes(self.caller, self.row.pk), "codes")
