"""Table links. They are made and shown on the score pad, and can be revoked here too."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.display import badge
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_buttons, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.play.models import Session
from ledger.sharing.links import revoke_link, working_links
from ledger.sharing.models import TableLink


class RevokeLink(Action):
    title = submit_label = _("Revoke the link")
    intro = _("It stops working at once.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        revoke_link(self.caller, self.row.session_id, self.row.pk)
        return url_of(TableLink)


@admin.register(TableLink)
class TableLinkAdmin(ClubAdmin):
    club_field = "session__club"
    list_display = ("role", "session", "state", "user", "created_at")
    fields = (*list_display, "revoked_at")
    list_select_related = ("session", "user")
    row_pages = {"revoke": RevokeLink}

    def prepare_rows(self, request: HttpRequest, rows: Any) -> None:
        working = set(working_links().filter(pk__in=[row.pk for row in rows]).values_list("pk", flat=True))
        for row in rows:
            row.works = row.pk in working

    def row_buttons(self, request: HttpRequest, row: TableLink) -> list[Button]:
        return [] if row.revoked_at else [Button(RevokeLink.title, url_of(row, "revoke"), "link_off", "danger")]

    @admin.display(description=_("status"))
    def state(self, link: Any) -> str:
        return badge(_("Valid"), "good") if link.works else badge(_("Revoked"), "bad")


def pad_button(session: Session) -> list[Button]:
    return [Button(_("Score pad"), reverse("pad:table", args=[session.club.slug, session.pk]), "smartphone")]


add_buttons(Session, pad_button)
add_to_sidebar(Section.PLAY, _("table links"), "admin:sharing_tablelink_changelist", "qr_code", 80)
