"""Having things gone: a group, one's name as one leaves, and an account."""

from typing import Any

from django.contrib.auth import logout
from django.urls import path
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.authentication import caller_in_club, signed_in_user
from ledger.api.bodies import Body, Flag, Text
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import IDEMPOTENCY_KEY, ClubView, club_route, route
from ledger.api.shapes import Shape, TypedText
from ledger.api.v1.access.accounts import AccountView
from ledger.api.v1.access.groups import MyClubShape, present_my_club
from ledger.api.v1.access.members import MemberShape
from ledger.api.v1.clubs.players import PlayerShape, present_player
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.members import leave_club
from ledger.clubs.models import Club
from ledger.clubs.roles import Role
from ledger.deleting.erasures import KEPT, erasures_in, put_name_back
from ledger.deleting.groups import delete_club, deleted_clubs_of, purge_time, undelete_own_club
from ledger.deleting.leaving import delete_account, leave_nameless, search_before_leaving
from ledger.deleting.models import Erasure


class TypedName(Body):
    name = Text(help_text="The club's name, to show that you mean it. Case and width are ignored.")


class Leaving(Body):
    erase_name = Flag(required=False, help_text="Erases your name in the history, and that of your player.")


class DeletedClubShape(Shape):
    slug = serializers.CharField()
    name = TypedText()
    deleted_at = serializers.DateTimeField(source="hidden_at")
    purge_at = serializers.SerializerMethodField(help_text="Until then an owner can bring it back.")

    @extend_schema_field(serializers.DateTimeField)
    def get_purge_at(self, club: Club) -> Any:
        return serializers.DateTimeField().to_representation(purge_time(club))


class DeletedAccountShape(Shape):
    name_erased = serializers.BooleanField()


class ErasureShape(Shape):
    player = serializers.IntegerField(source="erasure.player_id")
    joined_at = serializers.DateTimeField(source="erasure.joined_at", help_text="When the member who erased it joined.")
    erased_at = serializers.DateTimeField(source="erasure.erased_at")
    final_at = serializers.DateTimeField(help_text="Until then an admin can put the name back.")


def present_erasure(erasure: Erasure) -> dict[str, Any]:
    return ErasureShape.of({"erasure": erasure, "final_at": erasure.erased_at + KEPT})


class DeleteClub(AccountView):
    @club_route("delete_club", Role.OWNER, body=TypedName, answer=DeletedClubShape)
    def post(self, request: Request, caller: Caller) -> Response:
        """With a user token: the club is 404 to every member, token and link from now on, and sends nothing more."""
        signed_in_user(request)
        return Response(DeletedClubShape.of(delete_club(caller, TypedName.read(request)["name"])))


class UndeleteClub(AccountView):
    @route(
        "undelete_club",
        answer=MyClubShape,
        parameters=[IDEMPOTENCY_KEY],
        extensions={"x-role": Role.OWNER.value, "x-at-table": False},
    )
    def post(self, request: Request, slug: str) -> Response:
        """With a former owner's user token: brings a deleted club back as it was. Sent again, it changes nothing."""
        if isinstance(request.auth, Caller):
            caller_in_club(request, slug)
        user = signed_in_user(request)
        Body.read(request)
        return Response(present_my_club(undelete_own_club(user, slug)))


class DeletedClubs(AccountView):
    @route("list_deleted_clubs", query=PageQuery, answer=page_of(DeletedClubShape))
    def get(self, request: Request) -> Response:
        """The deleted clubs that you owned, until they are purged."""
        clubs = deleted_clubs_of(signed_in_user(request))
        return page(request, PageQuery.read(request), clubs, lambda some: list(map(DeletedClubShape.of, some)))


class Leave(AccountView):
    @club_route("leave_club", Role.VIEWER, prepares=True, body=Leaving, answer=MemberShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey) -> Response:
        """With a user token: you stop being a member. Your player and their rounds stay. Not for the last owner.

        An erased player keeps their scores, and for 30 days an admin can put the name back.
        """
        own = signed_in_user(request).memberships.filter(club=caller.club).first()
        erase_name = Leaving.read(request).get("erase_name")
        searched = search_before_leaving(own) if own and erase_name else None
        with club_write(caller.club.pk):
            key.require_unused()
            left = leave_nameless(caller, searched) if erase_name else leave_club(caller)
            return key.store(Response(MemberShape.of(left)))


class DeleteAccount(AccountView):
    @route("delete_account", body=Leaving, answer=DeletedAccountShape)
    def post(self, request: Request) -> Response:
        """Leaves all your clubs, and ends your account for good, with its devices and codes.

        409 `last_owner` while you are the only owner of a club that isn't deleted.
        """
        user, erase_name = signed_in_user(request), Leaving.read(request).get("erase_name", False)
        delete_account(user, erase_name=erase_name)
        if request.auth is None:
            logout(request._request)
        return Response(DeletedAccountShape.of({"name_erased": erase_name}))


class Erasures(ClubView):
    @club_route("list_erasures", Role.ADMIN, query=PageQuery, answer=page_of(ErasureShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The players whose names members erased as they left, while that can be undone. It shows no name."""
        erasures = erasures_in(caller.club)
        return page(request, PageQuery.read(request), erasures, lambda some: list(map(present_erasure, some)))


class PutNameBack(ClubView):
    @club_route("put_name_back", Role.ADMIN, answer=PlayerShape)
    def post(self, request: Request, caller: Caller, player_id: int) -> Response:
        """Undoes one of `erasures/`, where the member wasn't that player. To make one final, erase the player."""
        Body.read(request)
        return Response(present_player(put_name_back(caller, player_id)))


urlpatterns = [
    path("delete/", DeleteClub.as_view()),
    path("undelete/", UndeleteClub.as_view()),
    path("leave/", Leave.as_view()),
    path("erasures/", Erasures.as_view()),
    path("players/<int:player_id>/unerase/", PutNameBack.as_view()),
]
site_urlpatterns = [
    path("account/deleted-clubs/", DeletedClubs.as_view()),
    path("account/delete/", DeleteAccount.as_view()),
]
