"""“That's me, on another phone”: the phone's request, and an admin's answer."""

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access import new_phones
from ledger.access.askers import address_of
from ledger.access.browsers import sign_browser_in
from ledger.access.coming_back import come_back
from ledger.access.devices import add_device_once, device_name
from ledger.api.authentication import signed_in_user
from ledger.api.bodies import Body, Flag, Integer, Text
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, club_route, route
from ledger.api.shapes import Shape
from ledger.api.v1.access.accounts import UNCACHED, AccountView
from ledger.api.v1.access.members import MemberShape, Renewal
from ledger.clubs.callers import Caller
from ledger.clubs.links import used_link
from ledger.clubs.models import User
from ledger.clubs.roles import Role
from ledger.refusals import Missing


class PhoneKey(Body):
    key = serializers.RegexField(r"\A[0-9a-f]{32}\Z", help_text="32 random hex digits, which the phone keeps secret.")


class NewPhoneRequest(PhoneKey):
    secret = Text(help_text="What follows the # in the join link.")
    player = Integer(help_text="The claimed player whom this phone's owner says they are.")


class NewPhoneQuestion(PhoneKey):
    cookie = Flag(required=False, help_text="For this server's own pages: signs the browser in. Needs `X-CSRFToken`.")


class NewPhoneStateShape(Shape):
    digits = serializers.CharField(allow_null=True, help_text="To show to an admin. Null once approved.")
    club = serializers.CharField(allow_null=True, help_text="Once approved: the slug of the club that you are in.")
    token = serializers.CharField(allow_null=True, help_text="Then a user token, unless you were signed in.")


class AnsweredPhoneShape(Shape):
    id = serializers.IntegerField()
    digits = serializers.CharField(help_text="Approve only if the member's own phone shows the same.")
    created_at = serializers.DateTimeField()


class WaitingPhoneShape(AnsweredPhoneShape):
    member = MemberShape()
    device = serializers.CharField(allow_blank=True, help_text="Its system and browser, if known.")


def _user_if_any(request: Request) -> User | None:
    return signed_in_user(request) if request.auth or request.user.is_authenticated else None


class AskToComeBack(AccountView):
    @route("ask_to_come_back", body=NewPhoneRequest, answer=NewPhoneStateShape, status=201, auth=[])
    def post(self, request: Request) -> Response:
        """Says "that's me, on another phone" of a claimed player. It waits a day for an admin."""
        body = NewPhoneRequest.read(request)
        sender = {"device": device_name(request._request), "address": address_of(request)}
        asked = new_phones.ask_to_come_back(
            body["secret"], body["player"], body["key"], user=_user_if_any(request), **sender
        )
        return Response(NewPhoneStateShape.of({"digits": asked.digits}), 201, headers=UNCACHED)


class ComeBack(AccountView):
    @route("come_back", body=NewPhoneQuestion, answer=NewPhoneStateShape, auth=[])
    def post(self, request: Request) -> Response:
        """Ask every few seconds. Once approved, it moves the membership to this phone. 404 if refused or too late."""
        body, user = NewPhoneQuestion.read(request), _user_if_any(request)
        if body.get("cookie"):
            SessionAuthentication().enforce_csrf(request)
        if asked := new_phones.find_request(body["key"]):
            return Response(NewPhoneStateShape.of({"digits": asked.digits}))
        secret, token = new_phones.way_back_secret(body["key"]), None
        try:
            if user is None:
                device, token = add_device_once(request._request, secret, lambda: come_back(secret, None).user)
                if body.get("cookie"):
                    sign_browser_in(request._request, device, token)
            elif getattr(used_link(secret), "used_by", None) != user:
                come_back(secret, user)
        except Missing:
            raise Missing("request_not_found", _("This wasn't approved. You can ask again.")) from None
        link = used_link(secret)
        assert link and link.club
        return Response(NewPhoneStateShape.of({"club": link.club.slug, "token": token}), headers=UNCACHED)


class WaitingPhones(ClubView):
    @club_route("list_new_phones", Role.ADMIN, answer=page_of(WaitingPhoneShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The phones that you may let in: those that say they are a member's who doesn't outrank you."""
        return Response({"results": WaitingPhoneShape.each(new_phones.requests_for(caller)), "next": None})


class ApprovePhone(ClubView):
    @club_route("approve_new_phone", Role.ADMIN, body=Renewal, answer=AnsweredPhoneShape)
    def post(self, request: Request, caller: Caller, phone_id: int) -> Response:
        """Gives that phone the member's role and player in this club, as a way-back link would."""
        renew = Renewal.read(request)["renew_join_link"]
        return Response(AnsweredPhoneShape.of(new_phones.answer_request(caller, phone_id, approve=True, renew=renew)))


class RefusePhone(ClubView):
    @club_route("refuse_new_phone", Role.ADMIN, answer=AnsweredPhoneShape)
    def post(self, request: Request, caller: Caller, phone_id: int) -> Response:
        """Turns that phone away."""
        Body.read(request)
        return Response(AnsweredPhoneShape.of(new_phones.answer_request(caller, phone_id, approve=False)))


urlpatterns = [
    path("new-phones/", WaitingPhones.as_view()),
    path("new-phones/<int:phone_id>/approve/", ApprovePhone.as_view()),
    path("new-phones/<int:phone_id>/refuse/", RefusePhone.as_view()),
]
site_urlpatterns = [path("join/new-phone/", AskToComeBack.as_view()), path("join/new-phone/check/", ComeBack.as_view())]
