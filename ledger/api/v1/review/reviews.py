"""The group's review, and each player's own."""

from functools import lru_cache
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import GameKey, Query
from ledger.api.routes import ClubView, club_route
from ledger.api.v1.review.shapes import GroupFiguresShape, PlayerReviewShape, ReviewHeadShape, ReviewShape
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club
from ledger.clubs.players import get_player
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.review.choosing import choose_game, choose_period
from ledger.review.reviews import REVIEWS_KEPT, review_of
from ledger.stats.progress import Freshness


class ReviewQuery(Query):
    game = GameKey(required=False, help_text="By default the one that was played most in the period.")
    period = serializers.CharField(
        required=False,
        help_text="A year as `year-2025`, or another key that `ranking/` takes. By default the latest year played.",
    )


def _asked_for(request: Request, club: Club, player_id: int | None = None) -> dict[str, Any]:
    """The review that a request names, with all that `PlayerReviewShape` shows beside it."""
    query = ReviewQuery.read(request)
    with one_snapshot():
        freshness = Freshness.of(club)
        person = None if player_id is None else get_player(club, freshness.merges.person(player_id))
        period, periods = choose_period(club, freshness, query.get("period", ""))
        made = review_of(club, query.get("game") or choose_game(club, period, person), period, freshness)
    return {
        "club": club,
        "made": made,
        "game_name": dict(game_choices())[made.game],
        "games": [{"key": key, "name": name} for key, name in game_choices()],
        "periods": periods,
        "person": person,
        "review": person and made.players.get(person.pk),
    }


# Putting a review into its shape costs more than finding it again.
_group_figures = lru_cache(maxsize=REVIEWS_KEPT)(GroupFiguresShape.of)


class GroupReview(ClubView):
    @club_route("get_review", Role.VIEWER, query=ReviewQuery, answer=ReviewShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """A year or a season in review: its numbers, months, race, events and awards."""
        found = _asked_for(request, caller.club)
        return Response(ReviewHeadShape.of(found) | _group_figures(found["made"]))


class OwnReview(ClubView):
    @club_route("get_player_review", Role.VIEWER, query=ReviewQuery, answer=PlayerReviewShape)
    def get(self, request: Request, caller: Caller, player_id: int) -> Response:
        """One person's year or season, aliases included."""
        return Response(PlayerReviewShape.of(_asked_for(request, caller.club, player_id)))


urlpatterns = [path("review/", GroupReview.as_view()), path("players/<int:player_id>/review/", OwnReview.as_view())]
