"""API tokens. Only a digest is stored, so a token is shown once."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import NAME_LENGTH, ApiToken
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token, revoke_token
from ledger.dashboard.access import caller_of
from ledger.dashboard.display import badge
from ledger.dashboard.fields import DayField, role_field
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.play.moments import club_moment


class IssueToken(Action):
    title = submit_label = _("Make a token")
    intro = _("A token lets an app use this club through the API. Give it the lowest role that it needs.")

    def adapt(self, form: forms.Form) -> None:
        form.fields.update(
            name=forms.CharField(label=_("name"), max_length=NAME_LENGTH, help_text=_("The history shows this name.")),
            role=role_field(self.caller, Role.SCORER),
            expires_at=DayField(label=_("Last day"), required=False, help_text=_("Blank: until it is revoked.")),
        )

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        last_day = data["expires_at"]
        expires_at = club_moment(self.club, last_day, "expires_at") + timedelta(days=1) if last_day else None
        _token, secret = issue_token(self.caller, data["name"], data["role"], expires_at)
        return self.show_secret(secret, gettext("The app sends it in the header “Authorization: Bearer”."))


class RevokeToken(Action):
    title = submit_label = _("Revoke the token")
    intro = _("It stops working at once.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        revoke_token(self.caller, self.row.pk)
        return url_of(ApiToken)


@admin.register(ApiToken)
class TokenAdmin(ClubAdmin):
    list_display = ("name", "role", "state", "maker", "last_used_at", "expires_at")
    fields = (*list_display, "created_at", "revoked_at")
    list_select_related = ("user",)
    list_pages = {"issue": IssueToken}
    row_pages = {"revoke": RevokeToken}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(IssueToken.title, url_of(ApiToken, "issue"), "add", "primary")]

    def row_buttons(self, request: HttpRequest, row: ApiToken) -> list[Button]:
        may = not row.revoked_at and caller_of(request).role.covers(row.role)
        return [Button(RevokeToken.title, url_of(row, "revoke"), "key_off", "danger")] if may else []

    @admin.display(description=_("made by"))
    def maker(self, token: ApiToken) -> str:
        return token.user.shown_name if token.user else gettext("System")

    @admin.display(description=_("status"))
    def state(self, token: ApiToken) -> str:
        if token.revoked_at:
            return badge(_("Revoked"), "bad")
        expired = token.expires_at and token.expires_at <= timezone.now()
        return badge(_("Expired")) if expired else badge(_("Valid"), "good")


add_to_sidebar(Section.APPS, _("API tokens"), "admin:clubs_apitoken_changelist", "key", 10)
