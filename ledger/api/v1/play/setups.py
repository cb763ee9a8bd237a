"""What a phone needs after being out of touch: dated changes of seats and rules, and resuming a session."""

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Integer, Moment, Rules
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, integers
from ledger.api.v1.clubs.players import named_players
from ledger.api.v1.play.sessions import SessionShape, present_session
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.play.abandoned import resume_session
from ledger.play.late_setups import change_setup_as_of, changes_since
from ledger.play.sessions import get_session
from ledger.refusals import Missing


class SetupShape(Shape):
    setup = serializers.IntegerField()
    since = serializers.DateTimeField(help_text="A round begun earlier was played under an earlier `setup`.")


class DatedSetup(Body):
    made_at = Moment(help_text="When the change was made at the table.")
    setup = Integer(help_text="The session's `setup` as you saw it then.")
    players = named_players(required=False, help_text="The whole new seating.")
    resting = serializers.ListField(
        child=Integer(),
        max_length=1000,
        required=False,
        help_text="Who sits out: with `players`, their places in it, and without, their ids.",
    )
    rules = Rules(required=False, help_text="Only those that changed.")


class SeatedPlayersShape(Shape):
    players = integers(help_text="The ids of the `players` given, whom rounds may now name.")


class Setups(ClubView):
    @club_route("change_setup", Role.SCORER, at_table=True, body=DatedSetup, answer=SeatedPlayersShape)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Changes the seats or rules as of an earlier time. Whatever was changed after that time stays as it is."""
        players = change_setup_as_of(caller, session_id, **DatedSetup.read(request))
        return Response(SeatedPlayersShape.of({"players": players}))


class ResumeSession(ClubView):
    @club_route("resume_session", Role.SCORER, answer=SessionShape)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Reopens a session that the server closed as abandoned in the last 30 days. Any other closed one gets 409."""
        Body.read(request)
        return Response(present_session(resume_session(caller, session_id), caller))


class OneSetup(ClubView):
    @club_route("get_setup", Role.VIEWER, at_table=True, answer=SetupShape)
    def get(self, request: Request, caller: Caller, session_id: int, setup: int) -> Response:
        """When the first change was made that took the session's `setup` to this number or beyond."""
        session = get_session(caller, session_id)
        if setup > session.setup:
            raise Missing("setup_not_found", _("This session has no setup %(setup)s.") % {"setup": setup})
        changes = changes_since(session, setup - 1) if setup else []
        since = min((change.made_at for change in changes), default=session.opened_at)
        return Response(SetupShape.of({"setup": setup, "since": since}))


urlpatterns = [
    path("sessions/<int:session_id>/resume/", ResumeSession.as_view()),
    path("sessions/<int:session_id>/setups/", Setups.as_view()),
    path("sessions/<int:session_id>/setups/<int:setup>/", OneSetup.as_view()),
]
