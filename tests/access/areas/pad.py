from ledger.sharing.links import share_session
from tests.access.table import ANYONE, SCORER, VIEWER, Row, admin_model, api

LINKS = "sessions/{session_id}/links/"
LINK = {"link_id": "table_link_id"}


def furnish(cast, ids):
    link, _made = share_session(cast.owner.caller, ids["session_id"], VIEWER)
    ids.update(table_link_id=link.pk, pad_game="niugui", pad_language="en", first_setup=0)


ROWS = [
    api("GET", LINKS, SCORER, at_table=True),
    api("POST", LINKS, SCORER, 200, {"role": VIEWER}, at_table=True),
    api("GET", LINKS + "{link_id}/qr/", SCORER, ids=LINK, at_table=True),
    api("POST", LINKS + "{link_id}/revoke/", SCORER, ids=LINK),
    api("GET", "sessions/{session_id}/setups/{setup}/", VIEWER, ids={"setup": "first_setup"}, at_table=True),
    api("POST", "sessions/{session_id}/setups/", SCORER, body={"made_at": "2026-01-01", "setup": 0}, at_table=True),
    api("POST", "sessions/{session_id}/resume/", SCORER),
    *admin_model("sharing/tablelink", "table_link_id", row_pages=["revoke"]),
    # These pages hold nothing of a club's. Their scripts ask the API.
    *(Row("GET", route, ANYONE) for route in ("", "pad/{slug}/{session_id}/", "check/")),
    *(Row("GET", route, ANYONE) for route in ("service-worker.js", "manifest.webmanifest")),
    *(Row("GET", route, ANYONE, 302) for route in ("rules/", "pad/{slug}/new/")),
    Row("GET", "rules/{game}/", ANYONE, ids={"game": "pad_game"}),
    Row("GET", "pad/words/{language}.js", ANYONE, ids={"language": "pad_language"}),
    Row("GET", "pad/words/review/{language}.js", ANYONE, ids={"language": "pad_language"}),
    *(Row("GET", route, ANYONE) for route in ("pad/{slug}/review/", "pad/{slug}/players/{player_id}/review/")),
    Row("POST", "pad/language/", ANYONE, 302, {"language": "en"}),
]
