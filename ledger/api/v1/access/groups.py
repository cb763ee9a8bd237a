"""A user's clubs: starting one, and joining one by its link."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access import joining
from ledger.access.askers import address_of
from ledger.access.models import JoinLink
from ledger.access.new_phones import clubs_with_requests, requests_for
from ledger.access.outlets import is_paused, paused_outlets
from ledger.access.signup import start_group
from ledger.api.authentication import signed_in_user
from ledger.api.bodies import Body, Choice, Text
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import IDEMPOTENCY_KEY, ClubView, PublicView, club_route, route
from ledger.api.shapes import SecretText, Shape
from ledger.api.v1.access.accounts import AccountView
from ledger.clubs.callers import Caller, no_such_club
from ledger.clubs.claims import claims_in, player_of
from ledger.clubs.models import Membership, Origin
from ledger.clubs.roles import Role
from ledger.deleting.models import Erasure
from ledger.refusals import Conflict
from ledger.sharing.addresses import reachable_url
from ledger.sharing.qr import qr_svg

MOST_PLAYERS_SHOWN = 1000


class NewClub(Body):
    name = Text()
    time_zone = Text(required=False, help_text="Asia/Shanghai, unless given.")


class JoinSecret(Body):
    secret = Text(help_text="What follows the # in a join link.")


class NewJoinLink(Body):
    role = Choice(choices=[role.value for role in joining.ROLES], help_text="What those who join become.")


class MyClubShape(Shape):
    slug = serializers.CharField(source="club.slug")
    name = serializers.CharField(source="club.name")
    role = serializers.ChoiceField(Role.values)
    player = serializers.IntegerField(allow_null=True, help_text="The player whom you have claimed.")
    suspended = serializers.BooleanField(source="club.suspended", help_text="If so, its routes answer 403.")
    members = serializers.IntegerField(help_text="How many it has.")
    paused = serializers.IntegerField(help_text="For an admin: how many things wait in the club's `paused/`.")
    new_phones = serializers.IntegerField(required=False, help_text="For an admin: how many wait in `new-phones/`.")
    erasures = serializers.IntegerField(required=False, help_text="For an admin: how many are in `erasures/`.")
    may_leave = serializers.BooleanField(help_text="False for its last owner, and while it is suspended.")


class JoinLinkShape(Shape):
    role = serializers.ChoiceField([role.value for role in joining.ROLES])
    secret = SecretText(allow_null=True, help_text="Null if the server's key has changed; the link still works.")
    url = SecretText(allow_null=True)
    paused = serializers.BooleanField(required=False, help_text="If so it lets nobody in: see `paused/`.")
    created_at = serializers.DateTimeField()


class PlayerToClaimShape(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    claimed = serializers.BooleanField()


class JoinPreviewShape(Shape):
    slug = serializers.CharField()
    name = serializers.CharField()
    role = serializers.ChoiceField([role.value for role in joining.ROLES])
    players = PlayerToClaimShape(many=True, help_text="Up to 1,000 who aren't retired.")


def present_my_clubs(members: Sequence[Membership]) -> list[dict[str, Any]]:
    """One user's clubs. Only a club at which something waits for an admin takes queries of its own."""
    ids = [member.club_id for member in members]
    other_owner = Q(role=Role.OWNER) & ~Q(user__in={member.user_id for member in members})
    by_club = Membership.objects.filter(club__in=ids).values("club")
    counts = {row["club"]: row for row in by_club.annotate(all=Count("pk"), owners=Count("pk", filter=other_owner))}
    with_paused = set(Origin.objects.filter(club__in=ids).exclude(paused_at=None).values_list("club", flat=True))
    with_phones = clubs_with_requests(ids)
    erasures = Counter(Erasure.objects.filter(club__in=ids).values_list("club", flat=True))

    def present(member: Membership) -> dict[str, Any]:
        club, is_admin = member.club, Role(member.role).covers(Role.ADMIN)
        last_owner = member.role == Role.OWNER and not counts[club.pk]["owners"]
        return {
            "club": club,
            "role": member.role,
            "player": player_of(member),
            "may_leave": not (club.suspended or last_owner),
            "members": counts[club.pk]["all"],
            "paused": len(paused_outlets(club)) if is_admin and club.pk in with_paused else 0,
            "new_phones": requests_for(member).count() if club.pk in with_phones else 0,
            "erasures": erasures[club.pk] if is_admin else 0,
        }

    # A club that was deleted a moment ago has no members to count.
    return MyClubShape.each(present(member) for member in members if member.club_id in counts)


def present_my_club(member: Membership) -> dict[str, Any]:
    for club in present_my_clubs([member]):
        return club
    raise no_such_club(member.club.slug)


def present_join_link(request: Request, link: JoinLink) -> dict[str, Any]:
    secrets = {"secret": joining.secret_of(link), "url": joining.secret_of(link, reachable_url(request, joining.PATH))}
    return JoinLinkShape.of({"role": link.role, "created_at": link.created_at, "paused": is_paused(link), **secrets})


class MyClubs(AccountView):
    @route("list_clubs", query=PageQuery, answer=page_of(MyClubShape))
    def get(self, request: Request) -> Response:
        """Your clubs, and your role in each."""
        members = signed_in_user(request).memberships.select_related("club", "player")
        return page(request, PageQuery.read(request), members, present_my_clubs)

    @route("start_club", body=NewClub, answer=MyClubShape, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """Starts a club that you own. On a closed server, 403 `signup_closed` unless you own one already."""
        user, key = signed_in_user(request), request.headers.get("Idempotency-Key")
        club = start_group(user, address=address_of(request), key=key, **NewClub.read(request))
        return Response(present_my_club(Membership(club=club, user=user, role=Role.OWNER)), 201)


class Join(AccountView):
    @route("join_club", body=JoinSecret, answer=MyClubShape)
    def post(self, request: Request) -> Response:
        """Joins the club whose link this is, and never changes a member's role. 404 if the link is dead."""
        user = signed_in_user(request)
        return Response(present_my_club(joining.join_by_link(JoinSecret.read(request)["secret"], user)))


class JoinPreview(PublicView):
    @route("preview_join", body=JoinSecret, answer=JoinPreviewShape)
    def post(self, request: Request) -> Response:
        """Where a join link leads, and the players whom a newcomer may be. It changes nothing."""
        link = joining.link_behind(JoinSecret.read(request)["secret"])
        club, claims = link.club, claims_in(link.club_id)
        players = club.players.filter(merged_into=None, retired=False).order_by("id").values("id", "name", "label")
        shown = [{**player, "claimed": player["id"] in claims} for player in players[:MOST_PLAYERS_SHOWN]]
        return Response(
            JoinPreviewShape.of({"slug": club.slug, "name": club.name, "role": link.role, "players": shown})
        )


class ClubJoinLink(ClubView):
    @club_route("get_join_link", Role.ADMIN, answer=JoinLinkShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's join link. 404 if it has none."""
        return Response(present_join_link(request, joining.get_join_link(caller)))

    @club_route("make_join_link", Role.ADMIN, body=NewJoinLink, answer=JoinLinkShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """A link that is good for many people, until it is deleted or made anew. The earlier one ends."""
        return Response(present_join_link(request, joining.make_join_link(caller, **NewJoinLink.read(request))), 201)

    @club_route("delete_join_link", Role.ADMIN, answer=JoinLinkShape)
    def delete(self, request: Request, caller: Caller) -> Response:
        """Ends the join link at once. Those who came by it stay."""
        return Response(present_join_link(request, joining.delete_join_link(caller)))


class JoinLinkCode(ClubView):
    @club_route("get_join_link_qr", Role.ADMIN, answer={(200, "image/svg+xml"): OpenApiTypes.STR})
    def get(self, request: Request, caller: Caller) -> HttpResponse:
        """The join link's `url` as a QR code."""
        url = present_join_link(request, joining.get_join_link(caller))["url"]
        if url is None:
            raise Conflict("link_revoked", _("This link can't be shown again. Make a new one."))
        return HttpResponse(qr_svg(url), content_type="image/svg+xml", headers={"Cache-Control": "no-store"})


urlpatterns = [
    path("join-link/", ClubJoinLink.as_view()),
    path("join-link/qr/", JoinLinkCode.as_view()),
]
site_urlpatterns = [
    path("clubs/", MyClubs.as_view()),
    path("join/", Join.as_view()),
    path("join/preview/", JoinPreview.as_view()),
]
