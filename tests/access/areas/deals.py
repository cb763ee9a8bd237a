from ledger.deals.models import SeatKey
from tests.access.table import ANYONE, SCORER, VIEWER, Row, admin_model, api
from tests.refereed import Dealt


def furnish(cast, ids):
    """In the shared session: a settled deal, and one with real cards that is running."""
    session = f"sessions/{ids['session_id']}/"
    settled = Dealt(cast.owner, session)
    while settled.do("default-move")["round"] is None:
        pass
    running = Dealt(cast.owner, session, {"real_cards": True})
    ids.update(
        deal_id=running.started["id"],
        settled_deal_id=settled.started["id"],
        seat=0,
        seat_key_id=SeatKey.objects.latest("id").pk,
    )


DEAL = "deals/{deal_id}/"
SETTLED = {"deal_id": "settled_deal_id"}

ROWS = [
    api("GET", "sessions/{session_id}/deals/", VIEWER, at_table=True),
    # Past the door, and refused because a deal is running.
    api("POST", "sessions/{session_id}/deals/", SCORER, 409, at_table=True),
    api("GET", DEAL, VIEWER, at_table=True),
    api("POST", DEAL + "actions/", SCORER, body={"seat": 0, "bid": 1}, at_table=True),
    api("POST", DEAL + "default-move/", SCORER, at_table=True),
    api("POST", DEAL + "abandon/", SCORER, at_table=True),
    api("GET", DEAL + "replay/", VIEWER, ids=SETTLED, at_table=True),
    api("GET", DEAL + "download/", VIEWER, ids=SETTLED, at_table=True),
    api("GET", DEAL + "seats/{seat}/link/", SCORER, at_table=True),
    api("POST", DEAL + "seats/{seat}/reset/", SCORER, at_table=True),
    # No role will do: these take a seat's own token, which tests/ledger/deals/test_seats.py tries on every route.
    api("POST", DEAL + "claim/", VIEWER, 403, at_table=True),
    api("POST", DEAL + "follow/", VIEWER, 403, at_table=True),
    Row("GET", "pad/{slug}/{session_id}/deals/", ANYONE),
    Row("GET", "pad/{slug}/{session_id}/deals/{deal_id}/", ANYONE),
    *admin_model("deals/deal", "deal_id"),
    *admin_model("deals/seatkey", "seat_key_id"),
]
