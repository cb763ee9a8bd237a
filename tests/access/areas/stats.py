from ledger.stats.catching_up import catch_up
from ledger.stats.models import PublicLink
from tests.access.table import ADMIN, ANYONE, MARK, VIEWER, Row, admin_model, admin_page, api

SEASON = {"name": f"spring {MARK}", "first_day": "2026-03-01"}
GAME = "game=niuniu"
PUBLIC = {"secret": "standings_secret", "player_id": "public_player_id"}


def furnish(cast, ids):
    owner = cast.owner
    session = owner.open("niuniu", [f"lucky {MARK}", f"unlucky {MARK}"])
    owner.create(session + "rounds/", {"banker": 0, "seats": [{"type": "bomb"}, {"type": "niu_1"}]})
    ids["season_id"] = owner.create("seasons/", SEASON)["id"]
    ids["standings_secret"] = owner.create("standings/link/")["url"].rpartition("/")[2]
    owner.patch("standings/link/", {"shows_players": True})
    ids["public_player_id"] = owner.get(session)["players"][0]
    catch_up(cast.club.pk)
    ids["public_link_id"] = PublicLink.objects.get(club=cast.club).pk


ROWS = [
    Row("GET", "standings/{secret}", ANYONE, ids={"secret": "standings_secret"}),
    Row("GET", "api/v1/standings/{secret}/", ANYONE, query=GAME, ids={"secret": "standings_secret"}),
    Row("GET", "standings/{secret}/players/{player_id}/", ANYONE, ids=PUBLIC),
    Row("GET", "api/v1/standings/{secret}/ranking/", ANYONE, ids=PUBLIC),
    Row("GET", "api/v1/standings/{secret}/players/{player_id}/stats/", ANYONE, query=GAME, ids=PUBLIC),
    # These pages hold nothing of a club's. Their scripts ask the API.
    *(Row("GET", route, ANYONE) for route in ("ranking/", "me/", "pad/{slug}/players/{player_id}/")),
    api("GET", "ranking/", VIEWER),
    api("GET", "sessions/past/", VIEWER),
    api("GET", "sessions/{session_id}/results/", VIEWER, at_table=True),
    api("PATCH", "standings/link/", ADMIN, 200, {"shows_players": False}),
    api("GET", "standings/link/", ADMIN),
    api("POST", "standings/link/", ADMIN, 201),
    api("DELETE", "standings/link/", ADMIN),
    api("GET", "seasons/", VIEWER),
    api("POST", "seasons/", ADMIN, 201, {**SEASON, "name": "summer"}),
    api("GET", "seasons/{season_id}/", VIEWER),
    api("PATCH", "seasons/{season_id}/", ADMIN, 200, {"min_rounds": 5}),
    api("DELETE", "seasons/{season_id}/", ADMIN),
    api("GET", "overview/", ADMIN),
    api("GET", "activity/", VIEWER, query=GAME),
    api("GET", "ratings/", VIEWER),
    *(api("GET", f"players/{{player_id}}/{part}/", VIEWER, query=GAME) for part in ("stats", "days", "statement")),
    admin_page(""),
    admin_page("standings/", query=GAME),
    admin_page("standings/players/{player_id}/statement/"),
    *admin_model("stats/season", "season_id", list_pages=["add"], row_pages=["remove"]),
    *admin_model("stats/publiclink", "public_link_id"),
    admin_page("stats/publiclink/keep/"),
    admin_page("stats/publiclink/make/"),
    admin_page("stats/publiclink/players/"),
    admin_page("stats/publiclink/revoke/"),
]
