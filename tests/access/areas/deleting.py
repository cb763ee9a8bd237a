from ledger.clubs.claims import claim_player
from ledger.clubs.players import add_player
from ledger.deleting.leaving import leave_nameless
from tests.access.table import ADMIN, MARK, OWNER, SIGNED_IN, VIEWER, Row, admin_page, api
from tests.cast import Member


def furnish(cast, ids):
    leaver = Member(cast.club, f"leaver {MARK}", VIEWER)
    ids["erased_id"] = claim_player(leaver.caller, add_player(cast.club, f"erased {MARK}").pk).pk
    leave_nameless(leaver.caller, None)


ROWS = [
    api("POST", "delete/", OWNER, 200, {"name": f"河池{MARK}"}, account_only=True),
    api("POST", "undelete/", OWNER, account_only=True),
    api("GET", "erasures/", ADMIN),
    api("POST", "players/{player_id}/unerase/", ADMIN, ids={"player_id": "erased_id"}),
    admin_page("clubs/player/{object_id}/unerase/", ids={"object_id": "erased_id"}),
    Row("GET", "api/v1/account/deleted-clubs/", SIGNED_IN, account_only=True),
    Row("POST", "api/v1/account/delete/", SIGNED_IN, 200, {"erase_name": True}, account_only=True),
]
