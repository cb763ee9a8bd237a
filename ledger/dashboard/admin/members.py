"""Who can sign in to the club: members, invitations and password links."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.links import NewLink, cancel_link, invite, member_password_link
from ledger.clubs.members import change_role, remove_member
from ledger.clubs.models import Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.dashboard.access import caller_of
from ledger.dashboard.display import badge, moment
from ledger.dashboard.fields import role_field
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.sharing.addresses import reachable_url

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class MakeLink(Action):
    submit_label = _("Make the link")

    def show_link(self, link: NewLink) -> HttpResponse:
        note = gettext("Send it to that person alone. It works once, until %(time)s.")
        until = timezone.localtime(link.row.expires_at).strftime("%Y-%m-%d %H:%M")
        address, note = reachable_url(self.request, link.path), note % {"time": until}
        if urlsplit(address).hostname in LOOPBACK:
            note += " " + gettext("This address works on this computer alone. For phones, start Niutally with --lan.")
        return self.show_secret(address, note, scan=True)


class Invite(MakeLink):
    title = _("Invite someone")
    intro = _("You get a link with which one person joins, with a new account or their own. No email is needed.")

    def adapt(self, form: forms.Form) -> None:
        form.fields["role"] = role_field(self.caller, Role.SCORER)

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        return self.show_link(invite(self.caller, data["role"]))


class PasswordLink(MakeLink):
    title = _("Make a password link")
    intro = _("With it this member chooses a new password. That also ends a lockout, and their other sign-ins.")

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        return self.show_link(member_password_link(self.caller, self.row.pk))


class ChangeRole(Action):
    title = _("Change role")
    intro = _("Tokens and links that this member made above the new role stop working.")

    def adapt(self, form: forms.Form) -> None:
        form.fields["role"] = role_field(self.caller, self.row.role)

    def perform(self, data: dict[str, Any]) -> None:
        change_role(self.caller, self.row.pk, data["role"])


class RemoveMember(Action):
    title = submit_label = _("Remove from the club")
    intro = _("The tokens and links that this member made stop working. What they recorded stays.")
    done_message = _("The member is removed.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        remove_member(self.caller, self.row.pk)
        return url_of(Membership)


class CancelLink(Action):
    title = submit_label = _("Cancel the link")
    intro = _("It stops working at once.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        cancel_link(self.caller, self.row.pk)
        return url_of(OneTimeLink)


def _invite_button() -> Button:
    return Button(Invite.title, url_of(Membership, "invite"), "person_add", "primary")


@admin.register(Membership)
class MemberAdmin(ClubAdmin):
    list_display = fields = ("username", "role", "last_sign_in", "created_at")
    list_select_related = ("user",)
    ordering = ("user__username",)
    list_pages = {"invite": Invite}
    row_pages = {"role": ChangeRole, "password-link": PasswordLink, "remove": RemoveMember}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [_invite_button()]

    def row_buttons(self, request: HttpRequest, row: Membership) -> list[Button]:
        if not caller_of(request).role.covers(row.role):
            return []
        return [
            Button(ChangeRole.title, url_of(row, "role"), "badge"),
            Button(PasswordLink.title, url_of(row, "password-link"), "lock_reset"),
            Button(RemoveMember.title, url_of(row, "remove"), "person_remove", "danger"),
        ]

    @admin.display(description=_("User name"), ordering="user__username")
    def username(self, member: Membership) -> str:
        return member.user.username

    @admin.display(description=_("last sign-in"), ordering="user__last_login")
    def last_sign_in(self, member: Membership) -> str:
        return moment(member.user.last_login)


@admin.register(User)
class UserAdmin(ClubAdmin):
    club_field = "memberships__club"
    list_display = fields = ("username", "last_login", "date_joined")


def _is_live(link: OneTimeLink) -> bool:
    return link.spent_at is None and link.expires_at > timezone.now()


@admin.register(OneTimeLink)
class LinkAdmin(HistoryAdmin):
    list_title = _("Invitations and links")
    list_display = ("purpose", "meant_for", "state", "maker", "created_at", "expires_at")
    fields = (*list_display, "spent_at")
    list_select_related = ("user", "made_by")
    row_pages = {"cancel": CancelLink}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [_invite_button()]

    def row_buttons(self, request: HttpRequest, row: OneTimeLink) -> list[Button]:
        may = _is_live(row) and caller_of(request).role.covers(row.role)
        return [Button(CancelLink.title, url_of(row, "cancel"), "link_off", "danger")] if may else []

    @admin.display(description=_("made for"))
    def meant_for(self, link: OneTimeLink) -> str:
        return link.user.username if link.user else link.get_role_display()

    @admin.display(description=_("made by"))
    def maker(self, link: OneTimeLink) -> str:
        return link.made_by.username if link.made_by else gettext("System")

    @admin.display(description=_("status"))
    def state(self, link: OneTimeLink) -> str:
        if _is_live(link):
            return badge(_("Unused"), "good")
        return badge(_("Used or cancelled") if link.spent_at else _("Expired"))


add_to_sidebar(Section.CLUB, _("members"), "admin:clubs_membership_changelist", "badge", 10)
add_to_sidebar(Section.CLUB, LinkAdmin.list_title, "admin:clubs_onetimelink_changelist", "link", 20)
add_to_sidebar(Section.RECORDS, _("users"), "admin:clubs_user_changelist", "person", 80)
