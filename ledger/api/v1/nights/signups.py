"""Signing up for a night by its link, and the organiser's view of the list."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access import limits
from ledger.access.askers import address_of
from ledger.api.authentication import BearerAuthentication
from ledger.api.bodies import Body, Integer, Text
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, PublicView, club_route, route
from ledger.api.shapes import SecretText, Shape, TypedText, integers, texts
from ledger.api.v1.nights.link_holders import BoardScheme, LinkHolder, holder_of
from ledger.api.v1.nights.shapes import NightShape, NightSummaryShape, night_written
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.nights import codes, signups
from ledger.nights.attendance import MAX_PLAYERS
from ledger.nights.door import Door
from ledger.nights.expected import signups_of
from ledger.nights.models import Night
from ledger.nights.remembering import remembered
from ledger.nights.state import NightState, get_night

# From one address, which may be a whole room's.


class NightSignUpShape(Shape):
    id = serializers.IntegerField(source="signup.id")
    name = TypedText(source="signup.shown_name")
    team = TypedText(source="signup.team")
    waiting = serializers.IntegerField(allow_null=True, help_text="The place on the waiting list; null if in.")
    checked_in = serializers.BooleanField(help_text="Whether they are here now, however their name came in.")


class SignUpSheetShape(NightSummaryShape):
    title = TypedText(source="night.shown_title")
    club_name = TypedText(source="night.club.name")
    game_name = serializers.CharField(source="night.get_game_display")
    limit = serializers.IntegerField(source="night.signup_limit", allow_null=True)
    open = serializers.BooleanField(help_text="Until the first seating starts.")
    signups = NightSignUpShape(many=True)
    board_token = SecretText(allow_null=True, help_text="For `night-board/`. Null once that link is renewed.")


class NightSignedUpShape(Shape):
    id = serializers.IntegerField()


class OwnKey(Body):
    key = serializers.RegexField(
        r"\A[0-9a-f]{32}\Z",
        help_text="32 random hex digits, kept by the phone. The same key gives the same sign-up, and withdraws it.",
    )


class NewNightSignUp(OwnKey):
    name = Text()
    team = Text(required=False)


class SomeSignUps(Body):
    signups = serializers.ListField(child=Integer(), max_length=MAX_PLAYERS)


class PastedText(Body):
    text = Text(help_text="As pasted from a chat.")


class PastedPersonShape(Shape):
    name = serializers.CharField()
    team = serializers.CharField(allow_blank=True, help_text="As pasted, or else as they signed up.")
    player = serializers.IntegerField(source="player.id", default=None, allow_null=True, help_text="Null if new.")
    candidates = integers(help_text="The players whom the name fits, if several. `player` is then null.")
    signup = serializers.IntegerField(source="listed.signup.id", default=None, allow_null=True)
    waiting = serializers.IntegerField(
        source="listed.waiting", default=None, allow_null=True, help_text="Their place on the waiting list."
    )
    present = serializers.BooleanField(help_text="Whether they are checked in already.")
    line = serializers.CharField(source="read.line")
    remark = serializers.CharField(source="read.remark", allow_blank=True, help_text="What followed the name.")


class PastedListShape(Shape):
    people = PastedPersonShape(many=True)
    skipped = texts(help_text="The lines that weren't taken for anyone.")


def _signup_holder(secret: str) -> LinkHolder | None:
    night = codes.night_with_link("signup", secret)
    return LinkHolder(night.club, Role.VIEWER, f"signup:{night.pk}", night=night) if night else None


class SignUpAuthentication(BearerAuthentication):
    find = staticmethod(_signup_holder)


class SignUpScheme(BoardScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.SignUpAuthentication"
    name = "signUpLink"
    description = "What follows the # in a night's sign-up link (`ns_…`)."


def _sheet_of(state: NightState) -> dict[str, Any]:
    night = state.night
    listed = {"open": signups.is_open(night), "signups": signups_of(state)}
    board_token = codes.board_secret_for(night, codes.kind_of("signup"))
    return SignUpSheetShape.of({"night": night, "board_token": board_token, **listed})


class LinkedSignUp(PublicView):
    authentication_classes = [SignUpAuthentication]

    @route("get_signup_sheet", answer=SignUpSheetShape, tags=["nights"])
    def get(self, request: Request) -> Response:
        """The event whose sign-up link is the bearer token, and who has signed up."""
        return Response(remembered(holder_of(request).night, _sheet_of))

    @route("sign_up_for_night", body=NewNightSignUp, answer=NightSignedUpShape, tags=["nights"])
    def post(self, request: Request) -> Response:
        """Takes a place, or joins the waiting list. No player is added to the club until check-in."""
        holder = holder_of(request)
        limits.NIGHT_SIGN_UPS.spend(address_of(request))
        return Response(NightSignedUpShape.of(signups.sign_up(holder, holder.night.pk, **NewNightSignUp.read(request))))


class LinkedWithdrawal(PublicView):
    authentication_classes = [SignUpAuthentication]

    @route("withdraw_from_night", body=OwnKey, answer=SignUpSheetShape, tags=["nights"])
    def post(self, request: Request) -> Response:
        """Gives up the sign-up that was made with this key. The waiting list moves up."""
        holder = holder_of(request)
        signups.withdraw(holder, holder.night.pk, **OwnKey.read(request))
        return Response(remembered(holder.night, _sheet_of))


def _listed(night: Night) -> Response:
    return Response({"results": NightSignUpShape.each(signups_of(NightState(night))), "next": None})


class SignUps(ClubView):
    @club_route("list_night_signups", Role.VIEWER, answer=page_of(NightSignUpShape))
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """The night's sign-ups, in the order of signing up, on one page."""
        return _listed(get_night(caller, night_id))


class CheckInSignUps(ClubView):
    @club_route("check_in_signups", Role.SCORER, body=SomeSignUps, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Checks in these sign-ups with their teams. A name that is new becomes a player."""
        signups.check_in_signups(caller, night_id, SomeSignUps.read(request)["signups"])
        return night_written(caller, night_id)


class ReadNames(ClubView):
    @club_route("read_pasted_names", Role.SCORER, prepares=True, body=PastedText, answer=PastedListShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, night_id: int) -> Response:
        """Matches a pasted list to the sign-ups and the club's players, to be looked over. It stores nothing."""
        text = PastedText.read(request)["text"]
        with one_snapshot():
            door = Door(NightState(get_night(caller, night_id)))
        read = door.read(text)
        people, skipped = [each for each in read if each.name], [each.read.line for each in read if not each.name]
        return Response(PastedListShape.of({"people": people, "skipped": skipped}))


class RemoveSignUps(ClubView):
    @club_route("remove_signups", Role.ADMIN, body=SomeSignUps, answer=page_of(NightSignUpShape))
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Takes these off the list, and gives those that remain."""
        signups.remove_signups(caller, night_id, SomeSignUps.read(request)["signups"])
        return _listed(get_night(caller, night_id))


urlpatterns = [
    path("nights/<int:night_id>/check-in/read/", ReadNames.as_view()),
    path("nights/<int:night_id>/signups/", SignUps.as_view()),
    path("nights/<int:night_id>/signups/check-in/", CheckInSignUps.as_view()),
    path("nights/<int:night_id>/signups/remove/", RemoveSignUps.as_view()),
]
site_urlpatterns = [
    path("night-signup/", LinkedSignUp.as_view()),
    path("night-signup/withdraw/", LinkedWithdrawal.as_view()),
]
