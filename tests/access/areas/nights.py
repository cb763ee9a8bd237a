from ledger.nights.codes import board_url, change_link, link_secret, table_url
from ledger.nights.models import Attendance, NightAdjustment, NightTable, Seating, SignUp, TableSession
from ledger.play.adjustments import adjust_in_club
from tests.access.table import ADMIN, ANYONE, MARK, SCORER, VIEWER, Row, admin_model, admin_page, api
from tests.ledger.nights.room import Evening, named

RECORDS = (Attendance, NightAdjustment, NightTable, Seating, SignUp, TableSession)


def furnish(cast, ids):
    """`night_id` is in the first of two seatings, at one table, with two who came late."""
    evening = Evening(cast.owner, named(3, MARK), "niuniu", seatings=2, title=MARK, tables=[MARK])
    evening.start(1)
    players = evening.do("check-in", players=named(5, MARK))["players"]
    ids.update(night_id=evening.id, night_players=players, night_player=players[0], next_seating=2)
    SignUp.objects.create(night_id=evening.id, name=MARK, key_digest="none")
    penalty = adjust_in_club(cast.owner.caller, "niuniu", players[4], -1, MARK)
    NightAdjustment.objects.create(night_id=evening.id, adjustment=penalty)
    ids.update({model.__name__: model.objects.first().pk for model in RECORDS})
    # Under the names of their security schemes, for tests/contract.
    table = NightTable.objects.filter(night=evening.id).first()
    ids.update(boardLink=board_url(table.night, "")[1:], tableCode=table_url(table, "")[1:])
    ahead = Evening(cast.owner, None, title=MARK)
    ids["signUpLink"] = link_secret(change_link(cast.owner.caller, ahead.id, "signup", renew=True), "signup")
    ids["night_results"] = link_secret(change_link(cast.owner.caller, evening.id, "results", renew=True), "results")
    ids.update(first_table=1, night_slip=[{"player": each, "total": 0} for each in players[:3]])


NIGHT = "nights/{night_id}/"
SEATING = NIGHT + "seatings/{number}/"
PAGES = (
    "plan",
    "settings",
    "rules",
    "check_in",
    "pasted",
    "end",
    "replan",
    "board_link",
    "revoke_board",
    "renew_board",
)
EVENT_PAGES = ("signups", "renew_signup", "revoke_signup", "resume", "results", "workbook", "certificates")
LINK_PAGES = ("codes", "renew_codes", "results_link", "renew_results", "revoke_results")
KEY = "0" * 32

ROWS = [
    api("GET", "nights/", VIEWER),
    api("POST", "nights/", ADMIN, 201, {"game": "niugui"}),
    *(api("GET", NIGHT + part, VIEWER) for part in ("", "standings/", "board/", "result/", "signups/")),
    api("GET", "sessions/{session_id}/night/", VIEWER, at_table=True),
    api("PATCH", NIGHT, ADMIN, 200, {"rounds": 3}),
    api("POST", NIGHT + "check-in/", SCORER, 200, lambda ids: {"players": [ids["night_player"]]}),
    api("POST", NIGHT + "check-in/read/", SCORER, 200, {"text": MARK}),
    api(
        "POST",
        NIGHT + "players/{player_id}/substitute/",
        ADMIN,
        200,
        {"player": {"name": "substitute"}},
        ids={"player_id": "night_player"},
    ),
    Row("GET", "pad/{slug}/nights/{night_id}/", ANYONE),
    api("POST", NIGHT + "check-out/", SCORER, 200, {"players": []}),
    api("GET", NIGHT + "links/", ADMIN),
    *(api("POST", f"{NIGHT}{verb}/", ADMIN) for verb in ("replan", "end", "resume", "links/tables/renew")),
    *(
        api("POST", f"{NIGHT}links/{link}/{verb}/", ADMIN)
        for link in ("board", "signup", "results")
        for verb in ("renew", "revoke")
    ),
    api("PATCH", NIGHT + "players/{player_id}/", ADMIN, 200, {"team": MARK}, ids={"player_id": "night_player"}),
    api("POST", NIGHT + "signups/check-in/", SCORER, 200, lambda ids: {"signups": [ids["SignUp"]]}),
    api("POST", NIGHT + "signups/remove/", ADMIN, 200, lambda ids: {"signups": [ids["SignUp"]]}),
    api(
        "POST",
        NIGHT + "adjustments/",
        ADMIN,
        201,
        lambda ids: {"player": ids["night_players"][4], "amount": -1, "reason": MARK},
    ),
    api(
        "PUT",
        SEATING + "tables/{table}/slip/",
        SCORER,
        200,
        lambda ids: {"totals": ids["night_slip"]},
        ids={"table": "first_table"},
    ),
    api("PUT", SEATING, ADMIN, 200, lambda ids: {"tables": [ids["night_players"]]}),
    api("POST", SEATING + "move/", ADMIN, 200, lambda ids: {"player": ids["night_player"]}),
    api("POST", SEATING + "seat-waiting/", ADMIN),
    api("POST", SEATING + "end/", ADMIN),
    api("POST", SEATING + "start/", ADMIN, ids={"number": "next_seating"}),
    # These take a night's own links and nothing else; tests/ledger/nights has what each link opens.
    Row("GET", "api/v1/night-board/", ANYONE, 401),
    Row("GET", "api/v1/night-table/", ANYONE, 401),
    Row("POST", "api/v1/night-table/", ANYONE, 401),
    Row("GET", "api/v1/night-signup/", ANYONE, 401),
    Row("POST", "api/v1/night-signup/", ANYONE, 401, {"key": KEY, "name": MARK}),
    Row("POST", "api/v1/night-signup/withdraw/", ANYONE, 401, {"key": KEY}),
    *(Row("GET", f"night/{page}/", ANYONE) for page in ("board", "table", "me", "signup")),
    Row("GET", "night/results/{secret}", ANYONE, ids={"secret": "night_results"}),
    *admin_model(
        "nights/night", "night_id", list_pages=["add", "add_tournament"], row_pages=[*PAGES, *EVENT_PAGES, *LINK_PAGES]
    ),
    *(
        admin_page(
            f"nights/night/{{object_id}}/{page}/",
            query="seating=1&player={night_player}",
            ids={"object_id": "night_id"},
        )
        for page in (
            "start",
            "end_seating",
            "move",
            "seat_waiting",
            "desk",
            "slips",
            "penalty",
            "entrant",
            "substitute",
        )
    ),
    *(row for model in RECORDS for row in admin_model(f"nights/{model.__name__.lower()}", model.__name__)),
]
