"""Who can sign in to the club: members, invitations and password links."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.access.coming_back import way_back_link
from ledger.access.joining import find_join_link, shut_out
from ledger.access.outlets import outlets_of, paused_outlets
from ledger.clubs.claims import player_of, release_player
from ledger.clubs.links import NewLink, answers_for, cancel_link, invite, member_password_link
from ledger.clubs.members import change_role
from ledger.clubs.models import Club, Membership, OneTimeLink, Player, User
from ledger.clubs.roles import Role
from ledger.dashboard.access import caller_of
from ledger.dashboard.admin.access.joining import JoinLinkPage, ReviewPaused
from ledger.dashboard.display import badge, link_to, moment
from ledger.dashboard.fields import role_field
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.sharing.addresses import is_only_local, reachable_url


def _offer_renewal(form: forms.Form, club: Club) -> None:
    if find_join_link(club):
        label = _("Make a new join link, or they can come back by the old one")
        form.fields["renew"] = forms.BooleanField(label=label, required=False, initial=True)


class MakeLink(Action):
    submit_label = _("Make the link")

    def show_link(self, link: NewLink) -> HttpResponse:
        note = gettext("Send it to that person alone. It works once, until %(time)s.")
        until = timezone.localtime(link.row.expires_at).strftime("%Y-%m-%d %H:%M")
        address, note = reachable_url(self.request, link.path), note % {"time": until}
        if is_only_local(address):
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


class LetBackIn(MakeLink):
    title = _("Lost phone: let them back in")
    intro = _(
        "Whoever opens the link gets this member's role and player, and the old account leaves the club. "
        "It opens none of their other clubs."
    )

    def adapt(self, form: forms.Form) -> None:
        _offer_renewal(form, self.club)

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        return self.show_link(way_back_link(self.caller, self.row.pk, renew=data.get("renew", True)))


class UndoClaim(Action):
    title = submit_label = _("Undo “this is me”")
    intro = _("The player is then free for the right member to choose. No score changes.")

    def perform(self, data: dict[str, Any]) -> None:
        if self.row.player_id:
            release_player(self.caller, self.row.player_id)


class StepDown(Action):
    def review_page(self) -> str | None:
        """The URL of the list of paused outlets, unless it is empty or the caller changed their own membership."""
        still_here = self.row.user_id != self.caller.user_id
        return url_of(Membership, "paused") if still_here and paused_outlets(self.club) else None


class ChangeRole(StepDown):
    edits = True
    title = _("Change role")
    intro = _("Tokens and links that this member made above the new role stop working.")

    def adapt(self, form: forms.Form) -> None:
        form.fields["role"] = role_field(self.caller, self.row.role)

    def perform(self, data: dict[str, Any]) -> str | None:
        change_role(self.caller, self.row.pk, data["role"])
        return self.review_page()


class RemoveMember(StepDown):
    template_name = "dashboard/members/remove.html"
    title = submit_label = _("Remove from the club")
    intro = _("The tokens and links that this member made stop working. What they recorded stays.")
    done_message = _("The member is removed.")
    dangerous = True

    def adapt(self, form: forms.Form) -> None:
        _offer_renewal(form, self.club)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        outlets = [(each.label, each.destination) for each in outlets_of(self.row)]
        return super().get_context_data(outlets=outlets, **more)

    def perform(self, data: dict[str, Any]) -> str:
        shut_out(self.caller, self.row.pk, renew=data.get("renew", True))
        if data.get("renew"):
            self.done_message = _("The member is removed, and the join link is new. Share it again.")
        return self.review_page() or url_of(Membership)


class CancelLink(Action):
    title = submit_label = _("Cancel the link")
    intro = _("It stops working at once.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        cancel_link(self.caller, self.row.pk)
        return url_of(OneTimeLink)


def _invite_button() -> Button:
    return Button(Invite.title, url_of(Membership, "invite"), "person_add")


@admin.register(Membership)
class MemberAdmin(ClubAdmin):
    list_display = fields = ("username", "role", "plays_as", "last_sign_in", "created_at")
    list_select_related = ("user", "player")
    ordering = ("created_at", "pk")
    list_pages = {"invite": Invite, "join-link": JoinLinkPage, "paused": ReviewPaused}
    row_pages = {
        "role": ChangeRole,
        "password-link": PasswordLink,
        "way-back": LetBackIn,
        "undo-claim": UndoClaim,
        "remove": RemoveMember,
    }

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        paused = paused_outlets(caller_of(request).club)
        return [
            Button(JoinLinkPage.title, url_of(Membership, "join-link"), "qr_code", "primary"),
            _invite_button(),
            *([Button(ReviewPaused.title, url_of(Membership, "paused"), "pause_circle", "danger")] if paused else []),
        ]

    def row_buttons(self, request: HttpRequest, row: Membership) -> list[Button]:
        caller = caller_of(request)
        below, other = caller.role.covers(row.role), row.user_id != caller.user_id
        resettable = other and answers_for(caller.club.pk, caller.role, row.user)
        offered = [
            (below, Button(ChangeRole.title, url_of(row, "role"), "badge")),
            (row.player_id, Button(UndoClaim.title, url_of(row, "undo-claim"), "undo")),
            (below and other, Button(LetBackIn.title, url_of(row, "way-back"), "phonelink_erase")),
            (resettable, Button(PasswordLink.title, url_of(row, "password-link"), "lock_reset")),
            (below, Button(RemoveMember.title, url_of(row, "remove"), "person_remove", "danger")),
        ]
        return [button for wanted, button in offered if wanted]

    @admin.display(description=_("member"))
    def username(self, member: Membership) -> str:
        name, username = member.user.name, member.user.chosen_username
        return f"{name} ({username})" if name and username else name or username

    @admin.display(description=_("player"))
    def plays_as(self, member: Membership) -> str:
        player = member.player
        if player and player.merged_into_id:
            player = Player.objects.get(pk=player_of(member) or 0)
        return link_to(player) if player else "-"

    @admin.display(description=_("last sign-in"), ordering="user__last_login")
    def last_sign_in(self, member: Membership) -> str:
        return moment(member.user.last_login)


@admin.register(User)
class UserAdmin(ClubAdmin):
    club_field = "memberships__club"
    list_display = fields = ("username", "name", "last_login", "date_joined")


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
        return link.user.shown_name if link.user else link.get_role_display()

    @admin.display(description=_("made by"))
    def maker(self, link: OneTimeLink) -> str:
        return link.made_by.shown_name if link.made_by else gettext("System")

    @admin.display(description=_("status"))
    def state(self, link: OneTimeLink) -> str:
        if _is_live(link):
            return badge(_("Unused"), "good")
        return badge(_("Used or cancelled") if link.spent_at else _("Expired"))


add_to_sidebar(Section.CLUB, _("members"), "admin:clubs_membership_changelist", "badge", 10)
add_to_sidebar(Section.CLUB, LinkAdmin.list_title, "admin:clubs_onetimelink_changelist", "link", 20)
add_to_sidebar(Section.RECORDS, _("users"), "admin:clubs_user_changelist", "person", 80)
