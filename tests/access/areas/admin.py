from django.utils import timezone

from ledger.clubs.models import Membership
from ledger.events.models import Event
from ledger.journal.models import Account, DailyTotal, Entry, Transaction
from ledger.play.models import EarlierVersion, Round, SessionTotal
from ledger.upkeep.models import LedgerCheck
from tests.access.table import ADMIN, ANYONE, MARK, SIGNED_IN, Row, admin_model, admin_page

READ_ONLY = (
    Account,
    DailyTotal,
    Entry,
    Event,
    SessionTotal,
    Transaction,
    LedgerCheck,
)


def furnish(cast, ids):
    LedgerCheck.objects.update_or_create(club=cast.club, defaults={"started_at": timezone.now(), "faults": [MARK]})
    ids.update({f"first_{model.__name__}": model.objects.earliest("pk").pk for model in (*READ_ONLY, EarlierVersion)})
    ids.update(
        club_id=cast.club.pk,
        round_id=Round.objects.get(session=ids["session_id"], number=ids["number"]).pk,
        user_id=Membership.objects.get(pk=ids["member_id"]).user_id,
        url="no/such/page/",
    )


ROWS = [
    Row("GET", "signin/", ANYONE),
    Row("POST", "signout/", ANYONE, 302),
    Row("POST", "language/", ANYONE, 302, {"language": "en"}),
    Row("GET", "link/{secret}/", ANYONE, ids={"secret": "invitation_secret"}),
    Row("GET", "password/", SIGNED_IN),
    Row("GET", "admin/login/", ANYONE, 302),
    admin_page("{url}", 404),
    admin_page("jsi18n/"),
    admin_page("autocomplete/", query="app_label=play&model_name=adjustment&field_name=player"),
    admin_page("settings/"),
    admin_page("house-rules/"),
    *admin_model(
        "play/session",
        "session_id",
        list_pages=["open"],
        row_pages=["record", "seats", "rules", "rename", "swap", "adjust", "top-up", "close", "reopen"],
    ),
    *admin_model("play/round", "round_id", row_pages=["correct", "players", "rules", "insert", "void", "restore"]),
    admin_page("play/earlierversion/"),
    admin_page("play/earlierversion/{object_id}/change/", 302, ids={"object_id": "first_EarlierVersion"}),
    *admin_model("play/adjustment", "adjustment_id", list_pages=["give"], row_pages=["reverse"]),
    *admin_model("play/topup", "top_up_id", row_pages=["reverse"]),
    *admin_model(
        "clubs/player",
        "player_id",
        list_pages=["add"],
        row_pages=["rename", "retire", "bring-back", "merge", "unmerge", "erase"],
    ),
    *admin_model("clubs/membership", "member_id", list_pages=["invite"], row_pages=["role", "password-link", "remove"]),
    *admin_model("clubs/onetimelink", "invitation_id", row_pages=["cancel"]),
    *admin_model("clubs/apitoken", "token_id", list_pages=["issue"], row_pages=["revoke"]),
    *admin_model("clubs/user", "user_id"),
    *admin_model("clubs/club", "club_id"),
    *(
        row
        for model in READ_ONLY
        for row in admin_model(model._meta.label_lower.replace(".", "/"), f"first_{model.__name__}")
    ),
    Row("POST", "admin/clubs/player/add/", ADMIN, 302, {"name": "new"}),
]
