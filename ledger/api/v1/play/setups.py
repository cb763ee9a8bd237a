"""When a session's seats and rules changed, for a phone that was out of touch."""

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.events.models import Event
from ledger.play.sessions import get_session
from ledger.refusals import Missing


class SetupShape(Shape):
    setup = serializers.IntegerField()
    since = serializers.DateTimeField(help_text="A round begun earlier was played under an earlier `setup`.")


class OneSetup(ClubView):
    @club_route("get_setup", Role.VIEWER, at_table=True, answer=SetupShape)
    def get(self, request: Request, caller: Caller, session_id: int, setup: int) -> Response:
        """When the session's `setup` reached this number."""
        session = get_session(caller, session_id)
        if setup > session.setup:
            raise Missing("setup_not_found", _("This session has no setup %(setup)s.") % {"setup": setup})
        events = Event.objects.filter(club=caller.club, session_id=session.pk, kind="session.changed")
        changes = events.order_by("pk").values_list("created_at", "data") if setup else []
        since = next((at for at, data in changes if data["setup"] >= setup), session.opened_at)
        return Response(SetupShape.of({"setup": setup, "since": since}))


urlpatterns = [path("sessions/<int:session_id>/setups/<int:setup>/", OneSetup.as_view())]
