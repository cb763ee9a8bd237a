"""A night's seatings, by number."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.contract import MAX_SEATS
from ledger.api.bodies import Body, Integer
from ledger.api.idempotency import IdempotencyKey
from ledger.api.routes import ClubView, club_route
from ledger.api.v1.clubs.players import NamedPlayer, id_of, named_players
from ledger.api.v1.nights.nights import Ending
from ledger.api.v1.nights.shapes import NightShape, SessionNightShape, night_written
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.nights.attendance import MAX_TABLES
from ledger.nights.moves import arrange, move_player, seat_those_waiting
from ledger.nights.overview import at_the_table
from ledger.nights.running import draw_seating, end_seating, start_seating
from ledger.play.sessions import get_session


class Arrangement(Body):
    tables = serializers.ListField(
        child=named_players(max_length=MAX_SEATS),
        max_length=MAX_TABLES,
        help_text="Players in seat order, for table 1, 2, 3… Whoever is at none sits out.",
    )


class PlayerMove(Body):
    player = NamedPlayer()
    table = Integer(required=False, help_text="The number of the table to join.")
    swap_with = NamedPlayer(required=False, help_text="A player at any table, or one who is sitting out.")


class OneSeating(ClubView):
    @club_route("arrange_seating", Role.ADMIN, body=Arrangement, answer=NightShape)
    def put(self, request: Request, caller: Caller, night_id: int, number: int) -> Response:
        """Sets every table by hand. In the running seating, sessions are opened, reseated and closed to match."""
        tables = [
            [id_of(caller, player, "tables", index, seat) for seat, player in enumerate(table)]
            for index, table in enumerate(Arrangement.read(request)["tables"])
        ]
        arrange(caller, night_id, number, tables)
        return night_written(caller, night_id)


class MovePlayer(ClubView):
    @club_route("move_night_player", Role.ADMIN, body=PlayerMove, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int, number: int) -> Response:
        """A player joins a `table`, changes places with `swap_with`, or with neither sits out."""
        move = PlayerMove.read(request)
        move |= {field: id_of(caller, move[field], field) for field in ("player", "swap_with") if field in move}
        move_player(caller, night_id, number, **move)
        return night_written(caller, night_id)


class SeatWaiting(ClubView):
    @club_route("seat_waiting_players", Role.ADMIN, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int, number: int) -> Response:
        """Opens more tables for those who are sitting out, such as late arrivals."""
        Body.read(request)
        seat_those_waiting(caller, night_id, number)
        return night_written(caller, night_id)


class StartSeating(ClubView):
    @club_route("start_seating", Role.ADMIN, prepares=True, body=Ending, answer=NightShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, night_id: int, number: int) -> Response:
        """Opens a session at each table and starts the clock. It first ends the seating before, if that is running."""
        drawn = draw_seating(caller, night_id, number, **Ending.read(request))
        with club_write(caller.club.pk):
            key.require_unused()
            start_seating(caller, drawn)
            return key.store(night_written(caller, night_id))


class EndSeating(ClubView):
    @club_route("end_seating", Role.ADMIN, body=Ending, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int, number: int) -> Response:
        """Closes its sessions. 409 names the `tables` that haven't reached the seating's limit."""
        end_seating(caller, night_id, number, **Ending.read(request))
        return night_written(caller, night_id)


class SessionAtNight(ClubView):
    @club_route("get_session_night", Role.VIEWER, at_table=True, answer=SessionNightShape)
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """A session's place in its club night: the limits, how far it has got, and where its players go next."""
        with one_snapshot():
            return Response(SessionNightShape.of({"at_night": at_the_table(get_session(caller, session_id))}))


SEATING = "nights/<int:night_id>/seatings/<int:number>/"

urlpatterns = [
    path("sessions/<int:session_id>/night/", SessionAtNight.as_view()),
    path(SEATING, OneSeating.as_view()),
    path(SEATING + "move/", MovePlayer.as_view()),
    path(SEATING + "seat-waiting/", SeatWaiting.as_view()),
    path(SEATING + "start/", StartSeating.as_view()),
    path(SEATING + "end/", EndSeating.as_view()),
]
