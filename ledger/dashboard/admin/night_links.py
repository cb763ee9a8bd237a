"""The board's link, and the printable page of the tables' codes."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.navigation import Button, url_of
from ledger.dashboard.pages import Action, Page
from ledger.nights import codes
from ledger.nights.models import Night
from ledger.nights.state import require_unended
from ledger.sharing.addresses import is_only_local, reachable_url
from ledger.sharing.qr import qr_svg


def board_address(request: HttpRequest, night: Night) -> str | None:
    return codes.board_url(night, reachable_url(request, reverse("pad:night_board")))


class BoardLink(Page):
    template_name = "dashboard/nights/board_link.html"
    title = _("Link to the board")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        address = board_address(self.request, self.row)
        return super().get_context_data(address=address, code=address and qr_svg(address), **more)

    def buttons(self) -> list[Button]:
        revoke = Button(RevokeBoardLink.title, url_of(self.row, "revoke_board"), "link_off", "danger")
        renew = Button(RenewBoardLink.title, url_of(self.row, "renew_board"), "link")
        return [renew, revoke] if self.row.board_seed else [renew]


class RevokeBoardLink(Action):
    title = submit_label = _("Revoke the link")
    intro = _("Every screen that shows the board by its present link goes blank.")
    dangerous = True
    renew = False

    def perform(self, data: dict[str, Any]) -> str:
        return url_of(codes.revoke_board_link(self.caller, self.row.pk, renew=self.renew), "board_link")


class RenewBoardLink(RevokeBoardLink):
    title = submit_label = _("Make a new link")
    dangerous = False
    renew = True


class PrintCodes(Page):
    template_name = "dashboard/nights/codes.html"
    title = _("Table QR codes")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        require_unended(self.row)
        page = reachable_url(self.request, reverse("pad:night_table"))
        cards = [(table, qr_svg(codes.table_url(table, page))) for table in self.row.tables.all()]
        return super().get_context_data(cards=cards, page=page, only_local=is_only_local(page), **more)


class RenewCodes(Action):
    title = submit_label = _("Replace the codes")
    intro = _(
        "The codes that you have printed stop working, and every phone that is keeping score must scan a new one."
    )
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        return url_of(codes.renew_table_codes(self.caller, self.row.pk), "codes")
