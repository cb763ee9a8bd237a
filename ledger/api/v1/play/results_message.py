"""A session's results message (战报)."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, texts
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.play.sessions import get_session
from ledger.stats.broken_records import broken_records
from ledger.stats.results_message import results_message


class ResultsMessageShape(Shape):
    text = serializers.CharField(help_text="Plain text with line breaks, to paste into a chat.")
    records = texts(help_text="A line for each record that someone at the table broke that day. `text` ends with them.")


class ResultsMessage(ClubView):
    @club_route("get_results_message", Role.VIEWER, at_table=True, answer=ResultsMessageShape)
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The pad's 战报, in the language of `Accept-Language`. An open session gives its results so far."""
        session = get_session(caller, session_id)
        records = broken_records(session)
        return Response(ResultsMessageShape.of({"text": results_message(session, records), "records": records}))


urlpatterns = [path("sessions/<int:session_id>/results/", ResultsMessage.as_view())]
