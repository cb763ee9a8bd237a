"""What was paused when its maker went."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access.outlets import paused_outlets, settle_outlet
from ledger.api.bodies import Body
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role


class SettledShape(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField(
        source="origin.kind",
        help_text="`webhook`, `schedule`, `publiclink` or `joinlink`; "
        "or a night's `tablecodes`, `boardlink`, `signuplink` or `resultslink`.",
    )
    target = serializers.IntegerField(source="row.pk", help_text="The id of the webhook, the schedule or the night.")
    paused_at = serializers.DateTimeField()


class PausedShape(SettledShape):
    label = serializers.CharField(required=False, help_text="Its kind, in words.")  # type: ignore[assignment]
    destination = serializers.CharField(allow_blank=True, help_text="Where it sent the club's data, or what it opens.")
    admin = serializers.CharField(help_text="The name of the admin who made it.")


class AllPaused(ClubView):
    @club_route("list_paused", Role.ADMIN, answer=page_of(PausedShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The webhooks, scheduled reports, links and codes whose makers have gone, each to be kept or dropped."""
        return Response({"results": PausedShape.each(paused_outlets(caller.club)), "next": None})


class KeepPaused(ClubView):
    @club_route("keep_paused", Role.ADMIN, answer=SettledShape)
    def post(self, request: Request, caller: Caller, paused_id: int) -> Response:
        """Turns it on again. You answer for it from now on."""
        Body.read(request)
        return Response(SettledShape.of(settle_outlet(caller, paused_id, keep=True)))


class DropPaused(ClubView):
    @club_route("drop_paused", Role.ADMIN, answer=SettledShape)
    def post(self, request: Request, caller: Caller, paused_id: int) -> Response:
        """Removes it. The schedule that every club has only loses its recipients, and table codes are replaced."""
        Body.read(request)
        return Response(SettledShape.of(settle_outlet(caller, paused_id, keep=False)))


urlpatterns = [
    path("paused/", AllPaused.as_view()),
    path("paused/<int:paused_id>/keep/", KeepPaused.as_view()),
    path("paused/<int:paused_id>/drop/", DropPaused.as_view()),
]
