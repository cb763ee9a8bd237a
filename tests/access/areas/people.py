from django.contrib.auth.hashers import MD5PasswordHasher, make_password
from django.test import RequestFactory
from django.utils import timezone

from ledger.access.codes import make_recovery_code
from ledger.access.devices import add_device
from ledger.clubs.models import Origin, User
from ledger.clubs.players import add_player
from ledger.webhooks.models import Webhook
from tests.access.table import ADMIN, ANYONE, MARK, OWNER, SIGNED_IN, VIEWER, Row, admin_page, api
from tests.cast import Member

PASSWORD = "one deck of 54"
PHONE_KEY = "54" * 16


def furnish(cast, ids):
    """The second owner is there so that the first may leave."""
    second = Member(cast.club, f"second owner {MARK}", OWNER).user
    lost = Member(cast.club, f"lost {MARK}", VIEWER).membership
    lost.player = add_player(cast.club, f"lost {MARK}")
    lost.save()
    user = User.objects.create(username="returning", password=make_password(PASSWORD, hasher=MD5PasswordHasher()))
    webhook = Webhook.objects.create(
        club=cast.club, url=f"https://bot.test/{MARK}", kinds=[], cursor=0, off_because="by_hand"
    )
    paused = {"kind": "webhook", "row_id": webhook.pk, "user": second, "role": ADMIN, "paused_at": timezone.now()}
    ids.update(
        join_secret=cast.owner.create("join-link/", {"role": VIEWER})["secret"],
        recovery_code=make_recovery_code(add_device(user, RequestFactory().get("/"))[0]),
        paused_id=Origin.objects.create(club=cast.club, **paused).pk,
        lost_player=lost.player_id,
    )
    cast.nobody.create("/api/v1/join/new-phone/", new_phone(ids))
    ids["phone_id"] = cast.owner.all("new-phones/")[0]["id"]


def account(method, route, status=200, body=None, who=SIGNED_IN):
    return Row(method, f"api/v1/{route}", who, status, body, account_only=True)


def join_secret(ids):
    return {"secret": ids["join_secret"]}


def new_phone(ids):
    return {**join_secret(ids), "player": ids["lost_player"], "key": PHONE_KEY}


ROWS = [
    Row("POST", "api/v1/users/", ANYONE, 201, lambda ids: {"name": "三妹", "join": ids["join_secret"]}),
    Row("POST", "api/v1/signin/", ANYONE, 201, {"username": "returning", "password": PASSWORD}),
    Row("POST", "api/v1/signin/code/", ANYONE, 201, lambda ids: {"code": ids["recovery_code"]}),
    Row("POST", "api/v1/join/preview/", ANYONE, 200, join_secret),
    Row("POST", "api/v1/join/new-phone/", ANYONE, 201, new_phone),
    Row("POST", "api/v1/join/new-phone/check/", ANYONE, 200, {"key": PHONE_KEY}),
    api("GET", "new-phones/", ADMIN),
    api("POST", "new-phones/{phone_id}/approve/", ADMIN),
    api("POST", "new-phones/{phone_id}/refuse/", ADMIN),
    account("POST", "account/tokens/", 201, {"club": "hechi", "role": VIEWER}),
    account("POST", "signout/"),
    account("GET", "account/"),
    account("PATCH", "account/", 200, {"name": "三妹"}),
    account("GET", "account/devices/"),
    account("DELETE", "account/devices/{device_id}/"),
    account("POST", "account/device-code/", 201),
    account("POST", "account/recovery-code/", 201),
    account("GET", "clubs/"),
    account("POST", "clubs/", 201, {"name": "another"}, who=OWNER),
    account("POST", "join/", 200, join_secret),
    api("POST", "leave/", VIEWER, account_only=True),
    api("GET", "claims/", VIEWER),
    api("POST", "players/{player_id}/claim/", VIEWER, account_only=True),
    api("DELETE", "players/{player_id}/claim/", VIEWER),
    api("GET", "join-link/", ADMIN),
    api("POST", "join-link/", ADMIN, 201, {"role": "scorer"}),
    api("DELETE", "join-link/", ADMIN),
    api("GET", "join-link/qr/", ADMIN),
    api("POST", "members/{member_id}/way-back/", ADMIN, 201),
    api("GET", "paused/", ADMIN),
    api("POST", "paused/{paused_id}/keep/", ADMIN),
    api("POST", "paused/{paused_id}/drop/", ADMIN),
    *(admin_page(f"clubs/membership/{page}/") for page in ("join-link", "paused")),
    *(
        admin_page(f"clubs/membership/{{object_id}}/{page}/", ids={"object_id": "member_id"})
        for page in ("way-back", "undo-claim")
    ),
    # These pages hold nothing of a club's. Their scripts ask the API.
    *(Row("GET", route, ANYONE) for route in ("join/", "signin/code/")),
    *(Row("GET", route, ANYONE, 302) for route in ("start/", "pad/{slug}/members/")),
    Row("GET", "account/", SIGNED_IN),
]
