"""The live streams' routes. ledger/api/live keeps their responses open."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from ledger.api.authentication import session_still_admits, token_still_admits
from ledger.api.bodies import LARGEST_INTEGER, Query
from ledger.api.filters import IdParameter
from ledger.api.live.channels import Stream
from ledger.api.live.frames import Audience, opening, read_frames, text_for
from ledger.api.live.open_requests import Hold
from ledger.api.openapi import component
from ledger.api.routes import ClubView, club_route
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.events.feed import latest_id
from ledger.play.sessions import get_session
from ledger.refusals import Malformed

CONTENT_TYPE = "text/event-stream"
# The second asks nginx to pass each event on at once.
UNBUFFERED = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


class StreamQuery(Query):
    after = IdParameter(help_text="Start after this event id; 0 is the beginning. By default, start from now.")


ONE_MESSAGE = {
    "type": "object",
    "description": "Each server-sent event.",
    "required": ["id", "event", "data"],
    "properties": {
        "id": {"type": "string", "description": "Send the last as `Last-Event-ID` to resume."},
        "event": {"type": "string", "description": "`ready`, or the event's kind."},
        "data": {
            "type": "string",
            "contentMediaType": "application/json",
            "contentSchema": {"anyOf": [component("Event"), {"type": "object", "required": ["after", "latest"]}]},
        },
    },
}
AS_A_STREAM: dict[str, Any] = {
    "query": StreamQuery,
    "answer": {(200, CONTENT_TYPE): ONE_MESSAGE},
    "tags": ["events"],
    "parameters": [
        OpenApiParameter(
            "Last-Event-ID",
            {"type": "integer", "minimum": 0, "maximum": LARGEST_INTEGER},
            OpenApiParameter.HEADER,
            description="As `after`, which it overrides. A browser's `EventSource` sends it when it reconnects.",
        )
    ],
}


def _resume_point(request: Request) -> int | None:
    after: int | None = StreamQuery.read(request).get("after")
    if not (last := request.headers.get("Last-Event-ID")):
        return after
    if not (last.isascii() and last.isdigit() and len(last) <= len(str(LARGEST_INTEGER))):
        raise Malformed("bad_format", _("Last-Event-ID must be the id of an event."))
    return int(last)


def credential_of(request: Request, caller: Caller) -> tuple[str, Callable[[], bool]]:
    """The request's credential, and how to ask later whether it still stands, without keeping the request in memory."""
    if request.auth:
        secret = request.headers["Authorization"].split()[-1]
        return secret, partial(token_still_admits, secret, caller.club.slug)
    session_key = request.session.session_key or ""
    return session_key, partial(session_still_admits, session_key, caller.club.slug)


def open_stream(request: Request, caller: Caller, session_id: int | None) -> HttpResponse:
    audience = Audience(caller.club.pk, caller.club.zone, session_id, at_table=caller.session_id is not None)
    asked, latest = _resume_point(request), latest_id(caller.club.pk)
    # An id from the future was seen before a backup was restored; waiting for it would skip events.
    after = latest if asked is None else min(asked, latest)
    text = opening(after, latest)
    if hold := Hold.offered_to(request):
        hold.keep_open(Stream(audience, after, latest, *credential_of(request, caller)))
    else:
        # A plain WSGI server can't hold it open. Clients reconnect, so they poll.
        text += text_for(audience, read_frames(audience, after))
    return HttpResponse(text, content_type=f"{CONTENT_TYPE}; charset=utf-8", headers=UNBUFFERED)


class ClubStream(ClubView):
    @club_route("stream_club", Role.VIEWER, **AS_A_STREAM)
    def get(self, request: Request, caller: Caller) -> HttpResponse:
        """The club's events as they happen, as server-sent events.

        The first is `ready`. In each after it, `id` is the event's id, `event` its kind, and `data` the `Event`.
        """
        return open_stream(request, caller, None)


class SessionStream(ClubView):
    @club_route("stream_session", Role.VIEWER, at_table=True, at_seat=True, **AS_A_STREAM)
    def get(self, request: Request, caller: Caller, session_id: int) -> HttpResponse:
        """One session's events as they happen, in the same form as the club's stream."""
        return open_stream(request, caller, get_session(caller, session_id).pk)


urlpatterns = [
    path("stream/", ClubStream.as_view()),
    path("sessions/<int:session_id>/stream/", SessionStream.as_view()),
]
