from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games.contract import MAX_SEATS
from ledger.api.bodies import Body, Flag, Integer, Text
from ledger.api.filters import matching
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.problems import present
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.clubs.players import Reference, add_player, existing_player, get_player, players_named
from ledger.clubs.roles import Role
from ledger.play.erasing import search_before_erasing
from ledger.play.people import change_player, erase_player, merge_players, search_before_merging, unmerge_player
from ledger.refusals import refusing_at

MOST_NAMED = 1000


class AliasShape(Shape):
    id = serializers.IntegerField()
    name = TypedText(source="shown_name")


class PlayerShape(Shape):
    id = serializers.IntegerField(source="player.id")
    name = TypedText(source="player.shown_name")
    label = TypedText(source="player.label", help_text="Tells apart two people of one name.")  # type: ignore[assignment]
    external_id = TypedText(source="player.external_id", allow_null=True)
    retired = serializers.BooleanField(source="player.retired")
    erased = serializers.BooleanField(source="player.erased")
    merged_into = serializers.IntegerField(source="player.merged_into_id", allow_null=True)
    aliases = AliasShape(many=True, help_text="The players who have been merged into this one.")


def present_players(players: Sequence[Player]) -> list[dict[str, Any]]:
    merged = Player.objects.filter(club__in={each.club_id for each in players}, merged_into__isnull=False)
    merged = merged.order_by("id")
    merges = Merges({alias.pk: alias.merged_into_id for alias in merged if alias.merged_into_id})
    aliases = defaultdict(list)
    for alias in merged:
        aliases[merges.person(alias.pk)].append(alias)
    return PlayerShape.each({"player": each, "aliases": aliases[each.pk]} for each in players)


@present.register
def present_player(player: Player) -> dict[str, Any]:
    return present_players([player])[0]


class PlayerReference(Body):
    """A player by `id`, `external_id` or `name`. Aliases count. Where people are seated, a new name is added.

    With both `external_id` and `name` it is the player with that id, who is made if there is none and never renamed.
    A name that is taken then gets a number as its label.
    """

    id = Integer(required=False)
    external_id = Text(required=False)
    name = Text(required=False)
    label = Text(required=False)  # type: ignore[assignment]

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data) if isinstance(data, dict) else {"id": Integer.checked(data)}


class NamedPlayer(serializers.Field[Reference, Any, Any, Any]):
    """A `PlayerReference`, or a subclass of it, that the OpenAPI document shows to take a bare id too."""

    def __init__(self, reference: type[PlayerReference] = PlayerReference, **options: Any) -> None:
        super().__init__(**options)
        self.reference = reference

    def to_internal_value(self, data: Any) -> Reference:
        if type(data) is int:
            return {"id": Integer.checked(data)}
        values: Reference = self.reference.read_value(data)
        return values


class NamedPlayerSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = NamedPlayer

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Any) -> dict[str, Any]:
        return {"anyOf": [auto_schema.resolve_serializer(self.target.reference, direction).ref, {"type": "integer"}]}


class Seating(serializers.ListField):
    """A list of players by seat. Far too many are refused by the limit on seats, before any is read."""

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > MOST_NAMED:
            detail = _("A session seats up to %(most)s players, not %(count)s.")
            raise ValidationError(detail % {"most": MAX_SEATS, "count": len(data)}, "seat_count")
        return super().to_internal_value(data)


def named_players(**options: Any) -> serializers.ListField:
    if "max_length" in options:
        return serializers.ListField(child=NamedPlayer(), **options)
    return Seating(child=NamedPlayer(), max_length=MOST_NAMED, **options)


def id_of(caller: Caller, reference: Reference, *path: str | int) -> int:
    """The id of the player whom a reference means. A bare id is left for the service function to check.

    `path` leads to the reference in the request.
    """
    if reference.keys() == {"id"}:
        return int(reference["id"])
    with refusing_at(*path):
        return existing_player(caller.club, reference).pk


class NewPlayer(Body):
    name = Text()
    label = Text(required=False)  # type: ignore[assignment]
    external_id = Text(required=False)


class PlayerChange(NewPlayer):
    name = Text(required=False)
    retired = Flag(required=False, help_text="A retired player keeps their numbers, and can't be seated.")


class Merge(Body):
    into = NamedPlayer()


class PlayerQuery(PageQuery):
    name = serializers.CharField(required=False, help_text="Matched as when seating, aliases included.")
    external_id = serializers.CharField(required=False)
    retired = serializers.BooleanField(required=False)


class Players(ClubView):
    @club_route("list_players", Role.VIEWER, query=PlayerQuery, answer=page_of(PlayerShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's players. Merged players are listed as aliases, unless asked for by `external_id`."""
        query = PlayerQuery.read(request)
        players = caller.club.players.filter(**matching(query, external_id="external_id", retired="retired"))
        if "external_id" not in query:
            players = players.filter(merged_into=None)
        if "name" in query:
            players = players.filter(pk__in=[each.pk for each in players_named(caller.club, query["name"])])
        return page(request, query, players, present_players)

    @club_route("add_player", Role.SCORER, body=NewPlayer, answer=PlayerShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """Adds a player, who needs no account. Two may share a name if a label tells them apart."""
        return Response(present_player(add_player(caller.club, **NewPlayer.read(request))), 201)


class OnePlayer(ClubView):
    @club_route("get_player", Role.VIEWER, answer=PlayerShape)
    def get(self, request: Request, caller: Caller, player_id: int) -> Response:
        """A player, merged or not."""
        return Response(present_player(get_player(caller.club, player_id)))

    @club_route("change_player", Role.ADMIN, body=PlayerChange, answer=PlayerShape)
    def patch(self, request: Request, caller: Caller, player_id: int) -> Response:
        """Renames, relabels, retires or brings back a player."""
        return Response(present_player(change_player(caller, player_id, **PlayerChange.read(request))))


class MergePlayer(ClubView):
    @club_route("merge_player", Role.ADMIN, prepares=True, body=Merge, answer=PlayerShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, player_id: int) -> Response:
        """Makes this player an alias of `into`, who is returned. Refused if the two played in one round."""
        into = id_of(caller, Merge.read(request)["into"], "into")
        searched = search_before_merging(caller.club, player_id, into)
        with club_write(caller.club.pk):
            key.require_unused()
            return key.store(Response(present_player(merge_players(caller, player_id, into, searched))))


class UnmergePlayer(ClubView):
    @club_route("unmerge_player", Role.ADMIN, answer=PlayerShape)
    def post(self, request: Request, caller: Caller, player_id: int) -> Response:
        """Undoes a merge: the player gets back what was recorded under their own id."""
        Body.read(request)
        return Response(present_player(unmerge_player(caller, player_id)))


class ErasePlayer(ClubView):
    @club_route("erase_player", Role.ADMIN, prepares=True, answer=PlayerShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, player_id: int) -> Response:
        """Removes a person's name, label, external id and aliases for good, and keeps their numbers."""
        Body.read(request)
        searched = search_before_erasing(caller.club, player_id)
        with club_write(caller.club.pk):
            key.require_unused()
            return key.store(Response(present_player(erase_player(caller, player_id, searched))))


urlpatterns = [
    path("players/", Players.as_view()),
    path("players/<int:player_id>/", OnePlayer.as_view()),
    path("players/<int:player_id>/merge/", MergePlayer.as_view()),
    path("players/<int:player_id>/unmerge/", UnmergePlayer.as_view()),
    path("players/<int:player_id>/erase/", ErasePlayer.as_view()),
]
