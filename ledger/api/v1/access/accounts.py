"""Accounts: making one, signing in and out, and its devices and codes."""

from typing import Any

from django.contrib.auth import logout
from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access.browsers import sign_browser_in, sign_in_of
from ledger.access.codes import digits_in, make_device_code, make_recovery_code, redeem_code
from ledger.access.devices import add_device, devices_of, sign_out_device
from ledger.access.models import Device
from ledger.access.passwords import NotRecognised, check_password
from ledger.access.signup import may_start_group, sign_up
from ledger.allowances import address_of
from ledger.api.authentication import BearerAuthentication, signed_in_device, signed_in_user
from ledger.api.bodies import Body, Flag, Text
from ledger.api.openapi.operations import BearerScheme
from ledger.api.paging import page_of
from ledger.api.routes import PublicView, route
from ledger.api.shapes import Shape
from ledger.clubs.accounts import rename_user
from ledger.clubs.models import User
from ledger.sharing.addresses import reachable_url
from ledger.sharing.qr import qr_svg

UNCACHED = {"Cache-Control": "no-store"}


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


class AccountChange(Body):
    name = Text()


class UserTokenShape(Shape):
    token = serializers.CharField(help_text="Acts as the user in each of their clubs. Shown only now.")


class AccountShape(Shape):
    name = serializers.CharField(source="user.shown_name")
    username = serializers.CharField(source="user.chosen_username", allow_blank=True, help_text="Empty until chosen.")
    has_password = serializers.BooleanField(source="user.has_usable_password")
    has_recovery_code = serializers.BooleanField()
    may_start_group = serializers.BooleanField()


class DeviceShape(Shape):
    id = serializers.IntegerField(source="device.id")
    name = serializers.CharField(source="device.name", allow_blank=True, help_text="Its system and browser, if known.")
    current = serializers.BooleanField(help_text="Whether this request came from it.")
    created_at = serializers.DateTimeField(source="device.created_at")
    last_used_at = serializers.DateTimeField(source="device.last_used_at", help_text="To ten minutes.")


class CodeShape(Shape):
    code = serializers.CharField(help_text="Shown only now.")
    url = serializers.CharField(help_text="The page that takes the code, with it filled in.")
    qr = serializers.CharField(help_text="`url` as a QR code, in SVG.")


class DeviceCodeShape(CodeShape):
    expires_at = serializers.DateTimeField()


def token_answer(request: Request, user: User) -> Response:
    return Response({"token": add_device(user, request._request)[1]}, 201, headers=UNCACHED)


def account_answer(user: User) -> Response:
    facts = {"has_recovery_code": bool(user.recovery_digest), "may_start_group": may_start_group(user)}
    return Response(AccountShape.of({"user": user, **facts}))


def code_answer(request: Request, shape: type[CodeShape], code: str, **more: Any) -> Response:
    url = f"{reachable_url(request, reverse('signin_code'))}#{digits_in(code)}"
    return Response(shape.of({"code": code, "url": url, "qr": qr_svg(url), **more}), 201, headers=UNCACHED)


def present_device(device: Device, current: Device) -> dict[str, Any]:
    return DeviceShape.of({"device": device, "current": device == current})


class Users(PublicView):
    @route("sign_up", body=NewUser, answer=UserTokenShape, status=201)
    def post(self, request: Request) -> Response:
        """An account that needs only a name. On a closed server it needs `join`; a dead one is 404."""
        body = NewUser.read(request)
        if body.get("cookie"):
            SessionAuthentication().enforce_csrf(request)
        user = sign_up(body["name"], address_of(request), body.get("join"))
        if not body.get("cookie"):
            return token_answer(request, user)
        sign_browser_in(request._request, user)
        return Response({"token": sign_in_of(request._request).cookie}, 201, headers=UNCACHED)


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
        return token_answer(request, check_password(request._request, body["username"], body["password"]))


class SignInByCode(SigningIn):
    @route("sign_in_by_code", body=TypedCode, answer=UserTokenShape, status=201)
    def post(self, request: Request) -> Response:
        """A user token for a code from another device, or for the recovery code. 401 if it is wrong."""
        return token_answer(request, redeem_code(TypedCode.read(request)["code"], address_of(request)))


class SignOut(AccountView):
    @route("sign_out", answer=DeviceShape)
    def post(self, request: Request) -> Response:
        """Ends the user token that it is sent with."""
        device = signed_in_device(request)
        Body.read(request)
        sign_out_device(device.user, device.pk)
        if request.auth is None:
            logout(request._request)
        return Response(present_device(device, device))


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
        return Response({"results": [present_device(each, current) for each in devices_of(current.user)], "next": None})


class OneDevice(AccountView):
    @route("sign_out_device", answer=DeviceShape)
    def delete(self, request: Request, device_id: int) -> Response:
        """Signs one of your devices out at once."""
        current = signed_in_device(request)
        return Response(present_device(sign_out_device(current.user, device_id), current))


class DeviceCode(AccountView):
    @route("make_device_code", answer=DeviceCodeShape, status=201)
    def post(self, request: Request) -> Response:
        """A code with which another device signs in as you: once, within ten minutes."""
        device = signed_in_device(request)
        Body.read(request)
        code = make_device_code(device)
        return code_answer(request, DeviceCodeShape, code, expires_at=device.code_expires_at)


class RecoveryCode(AccountView):
    @route("make_recovery_code", answer=CodeShape, status=201)
    def post(self, request: Request) -> Response:
        """A code that signs you in until it is replaced or your password is changed. The earlier one ends."""
        user = signed_in_user(request)
        Body.read(request)
        return code_answer(request, CodeShape, make_recovery_code(user))


site_urlpatterns = [
    path("users/", Users.as_view()),
    path("signin/", SignIn.as_view()),
    path("signin/code/", SignInByCode.as_view()),
    path("signout/", SignOut.as_view()),
    path("account/", OwnAccount.as_view()),
    path("account/devices/", Devices.as_view()),
    path("account/devices/<int:device_id>/", OneDevice.as_view()),
    path("account/device-code/", DeviceCode.as_view()),
    path("account/recovery-code/", RecoveryCode.as_view()),
]
