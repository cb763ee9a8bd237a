"""Accounts: making one, signing in and out, and its devices and codes."""

from typing import Any

from django.conf import settings
from django.contrib.auth import logout
from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access.askers import address_of
from ledger.access.browsers import asked_by_browser, sign_browser_in
from ledger.access.codes import digits_in, make_device_code, make_recovery_code, sign_in_by_code
from ledger.access.devices import add_club_token, add_device, add_device_once, cut_off, devices_of, get_device, sign_out
from ledger.access.models import Device
from ledger.access.passwords import NotRecognised, check_password, confirm_password
from ledger.access.signup import may_start_group, sign_up
from ledger.api.authentication import BearerAuthentication, caller_in_club, signed_in_device, signed_in_user
from ledger.api.bodies import Body, Choice, Flag, Text
from ledger.api.openapi.operations import BearerScheme
from ledger.api.paging import page_of
from ledger.api.routes import IDEMPOTENCY_KEY, PublicView, route
from ledger.api.shapes import Shape
from ledger.clubs.accounts import rename_user
from ledger.clubs.callers import CLUB_DEVICE, Caller
from ledger.clubs.credentials import made_on
from ledger.clubs.models import User
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.sharing.addresses import reachable_url
from ledger.sharing.qr import qr_svg

UNCACHED = {"Cache-Control": "no-store"}
# A shorter key could be guessed, or be another sender's too.
RANDOM_KEY_LENGTH = 16


class UserTokenAuthentication(BearerAuthentication):
    """Bearer authentication, documented as taking a user token. `signed_in_user` refuses a club's."""


class UserTokenScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.UserTokenAuthentication"
    name = "userToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        description = "A user token (`nu_…`), from `users/` or `signin/`. It also serves wherever an API token does."
        return {**super().get_security_definition(auto_schema), "description": description}


class AccountView(PublicView):
    authentication_classes = [UserTokenAuthentication, SessionAuthentication]


class NewUser(Body):
    name = Text(help_text="It need not be unique.")
    join = Text(required=False, help_text="A join link's secret. A server that isn't open needs it.")
    cookie = Flag(required=False, help_text="For this server's own pages: signs the browser in. Needs `X-CSRFToken`.")


class Credentials(Body):
    username = Text(help_text="Case is ignored, unless that would fit several accounts.")
    password = Text()


class TypedCode(Body):
    code = Text(help_text="A device code or a recovery code. Only its digits count.")


class OwnPassword(Body):
    password = Text(required=False, help_text="Needed where the account has one.")


class NewClubToken(Body):
    club = Text(help_text="The slug of one of your clubs.")
    role = Choice(choices=Role.values, help_text="The most that it may do. No higher than your own.")
    name = Text(required=False, help_text="What your list of devices calls it.")


class AccountChange(Body):
    name = Text()


class UserTokenShape(Shape):
    token = serializers.CharField(help_text="Acts as the user in each of their clubs. Shown only now.")


class ClubTokenShape(Shape):
    id = serializers.IntegerField(help_text="Among your devices.")
    token = serializers.CharField(help_text="Acts as you in that club alone. Shown only now.")


class AccountShape(Shape):
    name = serializers.CharField(source="user.shown_name")
    username = serializers.CharField(source="user.chosen_username", allow_blank=True, help_text="Empty until chosen.")
    has_password = serializers.BooleanField(source="user.has_usable_password")
    has_recovery_code = serializers.BooleanField()
    may_start_group = serializers.BooleanField()
    deleted_days = serializers.IntegerField(
        required=False, help_text="For how long a deleted club can be brought back."
    )


class DeviceShape(Shape):
    id = serializers.IntegerField(source="device.id")
    name = serializers.CharField(source="device.name", allow_blank=True, help_text="Its system and browser, if known.")
    current = serializers.BooleanField(help_text="Whether this request came from it.")
    club = serializers.CharField(required=False, allow_null=True, help_text="Its slug, on a token for one club.")
    role = serializers.ChoiceField(Role.values, required=False, allow_null=True, help_text="Likewise.")
    made_recovery_code = serializers.BooleanField(
        source="device.made_recovery_code", required=False, help_text="If so, that ends if another device signs it out."
    )
    made = serializers.IntegerField(required=False, help_text="How many tokens, links and webhooks then stop too.")
    created_at = serializers.DateTimeField(source="device.created_at")
    last_used_at = serializers.DateTimeField(source="device.last_used_at", help_text="To ten minutes.")


class CodeShape(Shape):
    code = serializers.CharField(help_text="Shown only now.")
    url = serializers.CharField(help_text="The page that takes the code, with it filled in.")
    qr = serializers.CharField(help_text="`url` as a QR code, in SVG.")


class DeviceCodeShape(CodeShape):
    expires_at = serializers.DateTimeField()


def token_answer(secret: str) -> Response:
    return Response({"token": secret}, 201, headers=UNCACHED)


def asked_by_app(request: Request, what: str) -> str:
    """What `add_device_once` knows an app's repeat by: its Idempotency-Key, and for a short one its address too."""
    key = request.headers.get("Idempotency-Key", "").strip()
    return key and f"app {key} {address_of(request) if len(key) < RANDOM_KEY_LENGTH else ''} {what}"


def account_answer(user: User) -> Response:
    facts = {"has_recovery_code": bool(user.recovery_digest), "may_start_group": may_start_group(user)}
    return Response(AccountShape.of({"user": user, "deleted_days": settings.DELETED_DAYS, **facts}))


def code_answer(request: Request, shape: type[CodeShape], code: str, **more: Any) -> Response:
    url = f"{reachable_url(request, reverse('signin_code'))}#{digits_in(code)}"
    return Response(shape.of({"code": code, "url": url, "qr": qr_svg(url), **more}), 201, headers=UNCACHED)


def present_device(device: Device, current: Device) -> dict[str, Any]:
    limits = {"club": device.club and device.club.slug, "role": device.role or None}
    made = made_on(device.user, [device.credential]).count()
    return DeviceShape.of({"device": device, "current": device == current, "made": made, **limits})


class Users(PublicView):
    @route("sign_up", body=NewUser, answer=UserTokenShape, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """An account that needs only a name. On a closed server it needs `join`; a dead one is 404."""
        body = NewUser.read(request)
        name, join, page = body["name"], body.get("join"), request._request
        if body.get("cookie"):
            SessionAuthentication().enforce_csrf(request)
        what = f"sign up {join!r} {name!r}"
        asked = asked_by_browser(page, what) if body.get("cookie") else asked_by_app(request, what)
        device, secret = add_device_once(page, asked, lambda: sign_up(name, address_of(request), join))
        if body.get("cookie"):
            sign_browser_in(page, device, secret)
        return token_answer(secret)


class SigningIn(PublicView):
    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, NotRecognised):
            response["WWW-Authenticate"] = "Bearer"
        return response


class SignIn(SigningIn):
    @route("sign_in", body=Credentials, answer=UserTokenShape, status=201)
    def post(self, request: Request) -> Response:
        """A user token for a user name and password. 401 if either is wrong."""
        body = Credentials.read(request)
        user = check_password(request._request, body["username"], body["password"])
        return token_answer(add_device(user, request._request)[1])


class SignInByCode(SigningIn):
    @route("sign_in_by_code", body=TypedCode, answer=UserTokenShape, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """A user token for a code from another device, or for the recovery code. 401 if it is wrong."""
        code = TypedCode.read(request)["code"]
        return token_answer(sign_in_by_code(request._request, code, asked_by_app(request, digits_in(code)))[1])


class SignOut(AccountView):
    @route("sign_out", answer=DeviceShape)
    def post(self, request: Request) -> Response:
        """Ends the user token that it is sent with, be it for one club. A recovery code that it made stays."""
        kind, _colon, device_id = (
            request.auth.credential.partition(":") if isinstance(request.auth, Caller) else ("",) * 3
        )
        device = Device.objects.get(pk=device_id) if kind == CLUB_DEVICE else signed_in_device(request)
        Body.read(request)
        shown = present_device(device, device)
        sign_out(device)
        if request.auth is None:
            logout(request._request)
        return Response(shown)


class OwnAccount(AccountView):
    @route("get_account", answer=AccountShape)
    def get(self, request: Request) -> Response:
        """Your account. With neither a password nor a recovery code, it is lost with its last device."""
        return account_answer(signed_in_user(request))

    @route("change_account", body=AccountChange, answer=AccountShape)
    def patch(self, request: Request) -> Response:
        """Changes the name that your clubs see. No player is renamed."""
        return account_answer(rename_user(signed_in_user(request), **AccountChange.read(request)))


class Devices(AccountView):
    @route("list_devices", answer=page_of(DeviceShape))
    def get(self, request: Request) -> Response:
        """Every browser and app that is signed in as you, the last used first."""
        current = signed_in_device(request)
        devices = [each for each in devices_of(current.user) if not (each.club and each.club.hidden_at)]
        return Response({"results": [present_device(each, current) for each in devices], "next": None})


class OneDevice(AccountView):
    @route("sign_out_device", answer=DeviceShape)
    def delete(self, request: Request, device_id: int) -> Response:
        """Signs one of your devices out at once. If it is another, the codes, tokens and links that it made end too."""
        current = signed_in_device(request)
        device = get_device(current.user, device_id)
        shown = present_device(device, current)
        if device == current:
            sign_out(device)
        else:
            cut_off(current.user, [device])
        return Response(shown)


class ClubTokens(AccountView):
    @route("make_club_token", body=NewClubToken, answer=ClubTokenShape, status=201)
    def post(self, request: Request) -> Response:
        """A token for an app, which acts as you in one club, in at most one role, and can't reach `account/`."""
        user, body = signed_in_user(request), NewClubToken.read(request)
        caller = caller_in_club(request, clean_text(body["club"], "club"))
        device, secret = add_club_token(caller, user, body.get("name", ""), body["role"])
        return Response(ClubTokenShape.of({"id": device.pk, "token": secret}), 201, headers=UNCACHED)


class DeviceCode(AccountView):
    @route("make_device_code", answer=DeviceCodeShape, status=201)
    def post(self, request: Request) -> Response:
        """A code with which another device signs in as you: once, within ten minutes."""
        device = signed_in_device(request)
        Body.read(request)
        code = make_device_code(device)
        return code_answer(request, DeviceCodeShape, code, expires_at=device.code_expires_at)


class RecoveryCode(AccountView):
    @route("make_recovery_code", body=OwnPassword, answer=CodeShape, status=201)
    def post(self, request: Request) -> Response:
        """A code that signs you in. The earlier one ends. 403 without the account's `password`, if it has one.

        It lasts until it is replaced, your password is changed, or another device signs this one out.
        """
        device = signed_in_device(request)
        confirm_password(request._request, device.user, OwnPassword.read(request).get("password", ""))
        return code_answer(request, CodeShape, make_recovery_code(device))


site_urlpatterns = [
    path("users/", Users.as_view()),
    path("signin/", SignIn.as_view()),
    path("signin/code/", SignInByCode.as_view()),
    path("signout/", SignOut.as_view()),
    path("account/", OwnAccount.as_view()),
    path("account/devices/", Devices.as_view()),
    path("account/devices/<int:device_id>/", OneDevice.as_view()),
    path("account/tokens/", ClubTokens.as_view()),
    path("account/device-code/", DeviceCode.as_view()),
    path("account/recovery-code/", RecoveryCode.as_view()),
]
