"""Tokens, members and one-time links."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access.coming_back import way_back_link
from ledger.access.joining import shut_out
from ledger.api.bodies import Body, Choice, Flag, Moment, Query, Text
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import SecretText, Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.claims import player_of
from ledger.clubs.history import history_names
from ledger.clubs.links import NewLink, cancel_link, invite, member_password_link
from ledger.clubs.members import change_role
from ledger.clubs.models import Membership, OneTimeLink
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.clubs.tokens import issue_token, revoke_token
from ledger.play.moments import club_moment
from ledger.sharing.addresses import reachable_url
from ledger.sharing.qr import qr_svg


class TokenShape(Shape):
    id = serializers.IntegerField()
    name = TypedText()
    role = serializers.ChoiceField(Role.values)
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(allow_null=True)
    last_used_at = serializers.DateTimeField(allow_null=True, help_text="To the minute.")
    revoked_at = serializers.DateTimeField(allow_null=True)


class IssuedTokenShape(TokenShape):
    token = SecretText(help_text="Shown only now.")


class MemberShape(Shape):
    id = serializers.IntegerField()
    user = TypedText(source="user.shown_name", help_text="Their name, or else their user name.")
    role = serializers.ChoiceField(Role.values)
    player = serializers.SerializerMethodField(help_text="The player whom they have claimed.")
    shown_as = serializers.CharField(required=False, help_text="In the list: their name as the history shows it.")
    you = serializers.BooleanField(required=False, help_text="In the list: whether this is you, or your token's maker.")
    created_at = serializers.DateTimeField()

    def get_player(self, member: Membership) -> int | None:
        return player_of(member)


class LinkShape(Shape):
    id = serializers.IntegerField()
    purpose = serializers.ChoiceField(OneTimeLink.Purpose.values)
    role = serializers.ChoiceField(Role.values)
    member = serializers.IntegerField(source="member_id", allow_null=True, help_text="Whom it lets back in.")
    expires_at = serializers.DateTimeField()
    spent_at = serializers.DateTimeField(allow_null=True, help_text="When it was used or cancelled.")


class IssuedLinkShape(LinkShape):
    secret = SecretText(help_text="Shown only now. The link is `/link/{secret}/` on this server.")


class WayBackShape(IssuedLinkShape):
    url = SecretText()
    qr = serializers.CharField(required=False, help_text="`url` as a QR code, in SVG. Not with an Idempotency-Key.")


class Removal(Query):
    renew_join_link = serializers.BooleanField(
        default=True, help_text="Makes the join link anew, or they could come back by it."
    )


class Renewal(Body):
    renew_join_link = Flag(default=True, help_text="Makes the join link anew, or the lost phone could join again.")


class RoleChoice(Body):
    role = Choice(choices=Role.values, help_text="No higher than your own.")


class NewToken(RoleChoice):
    name = Text()
    expires_at = Moment(required=False)


def link_answer(link: NewLink) -> Response:
    return Response({**LinkShape.of(link.row), "secret": link.secret}, 201)


class Tokens(ClubView):
    @club_route("list_tokens", Role.ADMIN, query=PageQuery, answer=page_of(TokenShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's tokens, without their secrets."""
        return page(request, PageQuery.read(request), caller.club.tokens.all(), TokenShape.each)

    @club_route("issue_token", Role.ADMIN, body=NewToken, answer=IssuedTokenShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """A token for an app. Only its digest is stored. If a token makes it, it ends with that token."""
        body = NewToken.read(request)
        expires_at = club_moment(caller.club, body["expires_at"], "expires_at") if "expires_at" in body else None
        token, secret = issue_token(caller, body["name"], body["role"], expires_at)
        return Response({**TokenShape.of(token), "token": secret}, 201)


class RevokeToken(ClubView):
    @club_route("revoke_token", Role.ADMIN, answer=TokenShape)
    def post(self, request: Request, caller: Caller, token_id: int) -> Response:
        """Ends the token at once, with every token and link that it made."""
        Body.read(request)
        return Response(TokenShape.of(revoke_token(caller, token_id)))


class Members(ClubView):
    @club_route("list_members", Role.ADMIN, query=PageQuery, answer=page_of(MemberShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Those who can sign in to this club."""

        def present(members: list[Membership]) -> list[dict[str, Any]]:
            names = history_names(caller.club, (f"user:{each.user_id}" for each in members), for_admin=True)
            return [
                {
                    **MemberShape.of(each),
                    "shown_as": names[f"user:{each.user_id}"],
                    "you": each.user_id == caller.user_id,
                }
                for each in members
            ]

        return page(request, PageQuery.read(request), caller.club.memberships.select_related("user", "player"), present)


class OneMember(ClubView):
    @club_route("change_member", Role.ADMIN, body=RoleChoice, answer=MemberShape)
    def patch(self, request: Request, caller: Caller, member_id: int) -> Response:
        """Changes a member's role, and revokes their tokens above it. A club keeps at least one owner."""
        return Response(MemberShape.of(change_role(caller, member_id, **RoleChoice.read(request))))

    @club_route("remove_member", Role.ADMIN, query=Removal, answer=MemberShape)
    def delete(self, request: Request, caller: Caller, member_id: int) -> Response:
        """Removes a member, revokes the tokens and links that they made, and pauses what they set up: see `paused/`."""
        return Response(MemberShape.of(shut_out(caller, member_id, renew=Removal.read(request)["renew_join_link"])))


class WayBack(ClubView):
    @club_route("let_member_back_in", Role.ADMIN, body=Renewal, answer=WayBackShape, status=201)
    def post(self, request: Request, caller: Caller, member_id: int) -> Response:
        """A link, good once within a day, for a member who has lost their phone.

        It moves their role and player in this club to whoever opens it, unless that is another member. It opens nothing
        else of theirs, and the history shows who let the new phone in.
        """
        link = way_back_link(caller, member_id, renew=Renewal.read(request)["renew_join_link"])
        url = Secret(reachable_url(request, "/link/"), link.secret.seed)
        # An answer is stored under its key, and a picture of the secret must not be.
        picture = {} if "Idempotency-Key" in request.headers else {"qr": qr_svg(url)}
        return Response({**LinkShape.of(link.row), "secret": link.secret, "url": url, **picture}, 201)


class PasswordLink(ClubView):
    @club_route("make_password_link", Role.ADMIN, answer=IssuedLinkShape, status=201)
    def post(self, request: Request, caller: Caller, member_id: int) -> Response:
        """A link, good once within a day, with which the member chooses a new password. Not for its own maker."""
        Body.read(request)
        return link_answer(member_password_link(caller, member_id))


class Invitations(ClubView):
    @club_route("list_invitations", Role.ADMIN, query=PageQuery, answer=page_of(LinkShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's invitations and password links, without their secrets."""
        return page(request, PageQuery.read(request), caller.club.links.all(), LinkShape.each)

    @club_route("invite", Role.ADMIN, body=RoleChoice, answer=IssuedLinkShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """A link, good once within a week, with which someone joins the club."""
        return link_answer(invite(caller, **RoleChoice.read(request)))


class CancelInvitation(ClubView):
    @club_route("cancel_invitation", Role.ADMIN, answer=LinkShape)
    def post(self, request: Request, caller: Caller, invitation_id: int) -> Response:
        """Ends the link at once."""
        Body.read(request)
        return Response(LinkShape.of(cancel_link(caller, invitation_id)))


urlpatterns = [
    path("tokens/", Tokens.as_view()),
    path("tokens/<int:token_id>/revoke/", RevokeToken.as_view()),
    path("members/", Members.as_view()),
    path("members/<int:member_id>/", OneMember.as_view()),
    path("members/<int:member_id>/password-link/", PasswordLink.as_view()),
    path("members/<int:member_id>/way-back/", WayBack.as_view()),
    path("invitations/", Invitations.as_view()),
    path("invitations/<int:invitation_id>/cancel/", CancelInvitation.as_view()),
]
