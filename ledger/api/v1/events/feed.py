from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Choice, JsonObject
from ledger.api.filters import IdParameter, matching
from ledger.api.live.channels import Stream
from ledger.api.live.frames import Audience
from ledger.api.live.open_requests import Hold
from ledger.api.openapi import component
from ledger.api.openapi.event_data import EVENT_KINDS
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape
from ledger.api.v1.events.streams import credential_of
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.events.feed import event_document, latest_id
from ledger.events.models import Event

LONGEST_WAIT_SECONDS = 60


class EventShape(Shape):
    id = serializers.IntegerField(help_text="Within a club, ids rise in the order that things happened, with gaps.")
    kind = serializers.CharField(help_text="Such as `round.recorded`. New kinds may be added.")
    session = serializers.IntegerField(allow_null=True)
    created_at = serializers.DateTimeField()
    data = JsonObject(component("EventData"))  # type: ignore[assignment]


class EventQuery(PageQuery):
    cursor = IdParameter(help_text="The id of the last event that you have; `next` carries it too.")
    kind = serializers.CharField(required=False, max_length=500, help_text="One kind, or several with commas between.")
    session = IdParameter()
    wait = serializers.IntegerField(
        default=0,
        min_value=0,
        max_value=LONGEST_WAIT_SECONDS,
        help_text="With nothing to list, waits up to this many seconds for an event.",
    )

    def validate_kind(self, typed: str) -> list[str]:
        one_kind = Choice(choices=EVENT_KINDS)
        return [one_kind.to_internal_value(kind.strip()) for kind in typed.split(",")]


class Events(ClubView):
    @club_route("list_events", Role.VIEWER, query=EventQuery, answer=page_of(EventShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """What has happened in the club, in order. Reading on from the last id you saw never skips an event."""
        query, zone = EventQuery.read(request), caller.club.zone
        events = Event.objects.filter(club=caller.club, **matching(query, session="session_id"))
        if "kind" in query:
            events = events.filter(kind__in=query["kind"])
        # A list that runs back from a cursor can gain nothing by waiting.
        may_wait = query["wait"] and not (query["order"] == "newest" and "cursor" in query)
        # Read before the page, so that no event can fall between the page and the wait.
        latest = latest_id(caller.club.pk) if may_wait else 0
        answer = page(request, query, events, lambda some: [event_document(each, zone) for each in some])
        if may_wait and not answer.data["results"] and (hold := Hold.offered_to(request)):
            audience = Audience(caller.club.pk, zone, query.get("session"), kinds=frozenset(query.get("kind", ())))
            after = max(latest, query.get("cursor", 0))
            hold.ask_again_on_event(Stream(audience, after, latest, *credential_of(request, caller)), query["wait"])
        return answer


urlpatterns = [path("events/", Events.as_view())]
