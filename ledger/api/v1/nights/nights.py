"""Club nights. Every write answers with the whole night, since one change can move every seating to come."""

from datetime import time
from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Choice, Day, Flag, GameKey, Integer, Rules, Text
from ledger.api.filters import DaysQuery, matching, within_days
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.v1.clubs.players import NamedPlayer, PlayerReference
from ledger.api.v1.nights.shapes import (
    ListedNightShape,
    NightShape,
    NightStandingShape,
    night_written,
    present_listed,
    present_night,
)
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.nights.attendance import (
    MAX_PLAYERS,
    MAX_TABLES,
    change_entrant,
    check_in,
    check_out,
    match_arrivals,
    refuse_crowd,
)
from ledger.nights.models import Night
from ledger.nights.organising import MAX_SEATINGS, change_night, open_night, plan_afresh
from ledger.nights.overview import standings_view
from ledger.nights.ranking import TIE_BREAKS
from ledger.nights.remembering import remembered
from ledger.nights.running import end_night, resume_night
from ledger.nights.state import NightState, get_night, require_unended
from ledger.nights.substitutes import substitute


class Entrant(PlayerReference):
    """A player, as anywhere else, with their team at this night."""

    team = Text(required=False)


class Crowd(serializers.ListField):
    """A list of entrants. Too many are refused as `too_many_players`, before any is read."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=NamedPlayer(Entrant), max_length=MAX_PLAYERS, **options)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list):
            refuse_crowd(len(data))
            data = [{"id": each} if type(each) is int else each for each in data]
        return super().to_internal_value(data)


class TimeOfDay(serializers.TimeField):
    def to_internal_value(self, value: Any) -> time:
        try:
            return time.fromisoformat(value).replace(second=0, microsecond=0, tzinfo=None)
        except (TypeError, ValueError):
            raise ValidationError(_("Expected a time of day such as 19:30."), "bad_format") from None


class NewCut(Body):
    after = Integer(help_text="The number of the last seating before the cut.")
    keep = Integer(help_text="How many leaders play on.")


class NightChange(Body):
    title = Text(required=False)
    rules = Rules(required=False, help_text="Over the club's defaults, or the night's rules so far.")
    seatings = Integer(required=False, help_text="1 to 50; a new night has 5.")
    rounds = Integer(required=False, allow_null=True, help_text="How many each table plays in a seating.")
    minutes = Integer(required=False, allow_null=True, help_text="How long a seating lasts.")
    table_size = Integer(required=False, help_text="The most at a table: Niugui 4; Niuniu 2 to 10, at first 6.")
    max_tables = Integer(required=False, allow_null=True, help_text="As many as the room has; the rest sit out.")
    by_standing_from = Integer(required=False, allow_null=True, help_text="The first seating to group by standing.")
    tables = serializers.ListField(
        child=Text(), max_length=MAX_TABLES, required=False, help_text="The names of table 1, 2, 3…"
    )
    ranking = Choice(Night.Ranking.values, required=False, help_text="At first `total`.")
    tie_breaks = serializers.ListField(
        child=Choice(TIE_BREAKS),
        max_length=len(TIE_BREAKS),
        required=False,
        allow_null=True,
        help_text="In order, after `ranking`. Null is none after `total`, and all the rest after `match_points`.",
    )
    bye_points = Integer(required=False, allow_null=True, help_text="Match points for a bye. Null: as a level table.")
    pairing = Choice(Night.Pairing.values, required=False, help_text="At first `mixed`.")
    cuts = serializers.ListField(
        child=NewCut(), max_length=MAX_SEATINGS, required=False, allow_null=True, help_text="Null or empty for none."
    )
    final = Integer(required=False, allow_null=True, help_text="This many leaders play the last seating.")
    final_decides = Flag(required=False, help_text="Place the finalists by the final alone.")
    official = Flag(required=False, help_text="At first true with `match_points`, `swiss`, `cuts` or a `final`.")
    day = Day(required=False, help_text="It becomes the day on which the first seating starts.")
    start_time = TimeOfDay(required=False, allow_null=True)
    place = Text(required=False)
    signup_limit = Integer(required=False, allow_null=True, help_text="Those who sign up after this many wait.")


class NewDraw(Body):
    seed = Integer(required=False, help_text="The same players, settings and seed give the same plan.")


class NewNight(NightChange, NewDraw):
    game = GameKey()
    players = Crowd(required=False, help_text="Leave out to check them in later.")


class Attendees(Body):
    players = Crowd()


class EntrantChange(Body):
    team = Text(required=False, help_text="Blank for none.")
    table = Integer(required=False, allow_null=True, help_text="The table to pin them to. Null for any.")


class Substitution(Body):
    player = NamedPlayer(help_text="The substitute. A new name becomes a player.")


class Ending(Body):
    force = Flag(required=False, help_text="End the running seating though some tables haven't finished.")


class NightQuery(DaysQuery, PageQuery):
    game = GameKey(required=False)
    ended = serializers.BooleanField(required=False)


class Nights(ClubView):
    @club_route("list_nights", Role.VIEWER, query=NightQuery, answer=page_of(ListedNightShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Club nights, without their plans. One that has ended has its first three places."""
        query = NightQuery.read(request)
        nights = caller.club.nights.filter(**matching(query, game="game"), **within_days(query))
        if "ended" in query:
            nights = nights.filter(ended_at__isnull=not query["ended"])
        return page(request, query, nights, lambda some: present_listed(caller, some))

    @club_route("open_night", Role.ADMIN, prepares=True, body=NewNight, answer=NightShape, status=201)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey) -> Response:
        """Checks the players in and plans every seating, with as few repeat opponents as it can. None starts yet."""
        asked = NewNight.read(request)
        players = match_arrivals(caller, asked.pop("players")) if "players" in asked else None
        with club_write(caller.club.pk):
            key.require_unused()
            return key.store(night_written(caller, open_night(caller, players=players, **asked).pk, 201))


class OneNight(ClubView):
    @club_route("get_night", Role.VIEWER, answer=NightShape)
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """The settings, the plan, and each seating's sessions."""
        return Response(present_night(caller, night_id))

    @club_route("change_night", Role.ADMIN, body=NightChange, answer=NightShape)
    def patch(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Changes a night's settings.

        `rounds` and `minutes` apply at once, to the running seating too. Null lifts a limit.
        """
        change_night(caller, night_id, **NightChange.read(request))
        return night_written(caller, night_id)


class CheckIn(ClubView):
    @club_route("check_in", Role.SCORER, prepares=True, body=Attendees, answer=NightShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, night_id: int) -> Response:
        """Players arrive or come back. The seatings to come are planned again, counting who has met."""
        references = Attendees.read(request)["players"]
        require_unended(get_night(caller, night_id))
        arriving = match_arrivals(caller, references)
        with club_write(caller.club.pk):
            key.require_unused()
            check_in(caller, night_id, arriving)
            return key.store(night_written(caller, night_id))


class CheckOut(ClubView):
    @club_route("check_out", Role.SCORER, body=Attendees, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Players leave. Those sitting out take their seats, and a table that is still short breaks up."""
        check_out(caller, night_id, **Attendees.read(request))
        return night_written(caller, night_id)


class OneEntrant(ClubView):
    @club_route("change_night_player", Role.ADMIN, body=EntrantChange, answer=NightShape)
    def patch(self, request: Request, caller: Caller, night_id: int, player_id: int) -> Response:
        """Sets a player's team, or the table that they are pinned to, from the next seating on."""
        change_entrant(caller, night_id, player_id, **EntrantChange.read(request))
        return night_written(caller, night_id)


class Substitute(ClubView):
    @club_route("substitute_night_player", Role.ADMIN, body=Substitution, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int, player_id: int) -> Response:
        """A substitute takes over this player's place, points, seat and team. Each keeps their own rounds."""
        substitute(caller, night_id, player_id, Substitution.read(request)["player"])
        return night_written(caller, night_id)


class Replan(ClubView):
    @club_route("replan_night", Role.ADMIN, body=NewDraw, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Plans the seatings to come afresh, forgetting moves made by hand in them."""
        plan_afresh(caller, night_id, **NewDraw.read(request))
        return night_written(caller, night_id)


class EndNight(ClubView):
    @club_route("end_night", Role.ADMIN, body=Ending, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Ends the running seating, drops those to come, and closes the night's sessions."""
        end_night(caller, night_id, **Ending.read(request))
        return night_written(caller, night_id)


class ResumeNight(ClubView):
    @club_route("resume_night", Role.ADMIN, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Takes back the end: the dropped seatings return, and one that was cut short goes on."""
        Body.read(request)
        resume_night(caller, night_id)
        return night_written(caller, night_id)


class NightStandings(ClubView):
    @club_route("get_night_standings", Role.VIEWER, answer=page_of(NightStandingShape))
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """The standings, best first, on one page. They follow corrections, also after the night has ended."""
        return Response({"results": remembered(get_night(caller, night_id), _standings), "next": None})


def _standings(state: NightState) -> list[dict[str, Any]]:
    return NightStandingShape.each(standings_view(state))


urlpatterns = [
    path("nights/", Nights.as_view()),
    path("nights/<int:night_id>/", OneNight.as_view()),
    path("nights/<int:night_id>/check-in/", CheckIn.as_view()),
    path("nights/<int:night_id>/check-out/", CheckOut.as_view()),
    path("nights/<int:night_id>/replan/", Replan.as_view()),
    path("nights/<int:night_id>/end/", EndNight.as_view()),
    path("nights/<int:night_id>/resume/", ResumeNight.as_view()),
    path("nights/<int:night_id>/players/<int:player_id>/", OneEntrant.as_view()),
    path("nights/<int:night_id>/players/<int:player_id>/substitute/", Substitute.as_view()),
    path("nights/<int:night_id>/standings/", NightStandings.as_view()),
]
