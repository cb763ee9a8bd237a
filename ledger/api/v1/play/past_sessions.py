"""A club's history as people look through it: by the day played, not by when it was entered."""

from django.db.models import F, Q
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ledger.api.bodies import GameKey
from ledger.api.filters import DaysQuery, IdParameter, matching, within_days
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.v1.play.sessions import SessionSummaryShape, present_sessions
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.play.models import SessionTotal
from ledger.play.sessions import get_session


class PastSessionQuery(DaysQuery):
    game = GameKey(required=False)
    player = IdParameter(help_text="Only those in which this person played a round.")
    at_night = serializers.BooleanField(required=False, help_text="Only the tables of club nights, or only the others.")
    cursor = IdParameter(help_text="From `next`.")
    limit = serializers.IntegerField(default=20, min_value=1, max_value=1000)


class PastSessions(ClubView):
    @club_route("list_past_sessions", Role.VIEWER, query=PastSessionQuery, answer=page_of(SessionSummaryShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Closed sessions but for voided ones, the latest day first. An imported sheet lies at its own date."""
        query = PastSessionQuery.read(request)
        with one_snapshot():
            merges = Merges.of(caller.club.pk)
            sessions = caller.club.sessions.filter(
                closed_at__isnull=False, voided_at=None, **matching(query, game="game"), **within_days(query)
            )
            if "player" in query:
                played = SessionTotal.objects.filter(player__in=merges.ids_of(query["player"]), rounds__gt=0)
                sessions = sessions.filter(pk__in=played.values("session"))
            if "at_night" in query:
                sessions = sessions.filter(at_night__isnull=not query["at_night"])
            if "cursor" in query:
                last = get_session(caller, query["cursor"])
                sessions = sessions.filter(Q(day__lt=last.day) | Q(pk__lt=last.pk), day__lte=last.day)
            night = {"night_id": F("at_night__seating__night"), "night_title": F("at_night__seating__night__title")}
            found = list(sessions.annotate(**night).order_by("-day", "-pk")[: query["limit"] + 1])
            shown, following = found[: query["limit"]], None
            rows = present_sessions(shown, merges)
        if len(found) > len(shown):
            following = replace_query_param(request.build_absolute_uri(), "cursor", shown[-1].pk)
        return Response({"results": rows, "next": following})


urlpatterns = [path("sessions/past/", PastSessions.as_view())]
