from tests.access.table import ADMIN, ANYONE, MARK, SCORER, SIGNED_IN, VIEWER, Row, admin_page, api
from tests.cast import BLACK_SWEEP, FOUR, Member

WHY = {"reason": f"because {MARK}"}
BY_HAND = {"scores": [1, -1, 0, 0]}


def furnish(cast, ids):
    """`session_id` is an open Niuniu session of `players`, with round 1 standing and round 2 void."""
    owner = cast.owner
    owner.patch("", {"name": f"河池{MARK}"})
    session = owner.open("niuniu", [name + MARK for name in FOUR], rules={"stack": 100}, title=MARK)
    for _ in range(2):
        owner.create(session + "rounds/", BY_HAND, headers={"Idempotency-Key": str(_)})
    owner.post(session + "rounds/2/void/", WHY)
    players = owner.get(session)["players"]
    spare, alias = (owner.create("players/", {"name": name + MARK})["id"] for name in ("spare", "alias"))
    owner.post(f"players/{alias}/merge/", {"into": players[0]})
    points = {"player": players[0], "amount": 1, **WHY}
    ids.update(
        slug=cast.club.slug,
        game="niugui",
        session_id=owner.get(session)["id"],
        number=1,
        void_number=2,
        players=players,
        player_id=players[0],
        spare_player_id=spare,
        alias_id=alias,
        adjustment_id=owner.create(session + "adjustments/", points)["id"],
        top_up_id=owner.create(session + "top-ups/", points)["id"],
        token_id=owner.create("tokens/", {"name": MARK, "role": "viewer"})["id"],
        member_id=Member(cast.club, f"member{MARK}", "viewer").membership.pk,
        invitation_id=(invitation := owner.create("invitations/", {"role": "viewer"}))["id"],
        invitation_secret=invitation["secret"],
    )


def points(ids):
    return {"player": ids["player_id"], "amount": 1, **WHY}


SESSION = "sessions/{session_id}/"
ROUND = SESSION + "rounds/{number}/"

ROWS = [
    Row("GET", "healthz", ANYONE),
    Row("GET", "readyz", ANYONE),
    Row("GET", "api/v1/schema/", ANYONE),
    Row("GET", "api/v1/docs/", ANYONE),
    Row("GET", "api/v1/games/", ANYONE),
    Row("POST", "api/v1/games/{game}/evaluate/", ANYONE, 200, {"hands": ["4D"]}),
    Row("POST", "api/v1/games/{game}/settle/", ANYONE, 200, BLACK_SWEEP),
    Row("GET", "api/v1/me/", SIGNED_IN),
    api("GET", "", VIEWER, at_table=True),
    api("PATCH", "", ADMIN, 200, {"day_turns_at": 5}),
    api("GET", "players/", VIEWER),
    api("POST", "players/", SCORER, 201, {"name": "new"}),
    api("GET", "players/{player_id}/", VIEWER),
    api("PATCH", "players/{player_id}/", ADMIN, 200, {"retired": True}),
    api("POST", "players/{player_id}/merge/", ADMIN, 200, lambda ids: {"into": ids["spare_player_id"]}),
    api("POST", "players/{player_id}/unmerge/", ADMIN, ids={"player_id": "alias_id"}),
    api("POST", "players/{player_id}/erase/", ADMIN),
    api("GET", "sessions/", VIEWER),
    api("POST", "sessions/", SCORER, 201, {"game": "niuniu", "players": [{"name": "a"}, {"name": "b"}]}),
    api("GET", SESSION, VIEWER, at_table=True),
    api("PATCH", SESSION, SCORER, 200, {"title": "Friday"}, at_table=True),
    api("POST", SESSION + "close/", SCORER, at_table=True),
    api("POST", SESSION + "reopen/", ADMIN),
    api("POST", SESSION + "void/", SCORER, body={"reason": "a trial"}),
    api("GET", SESSION + "sheet/", VIEWER, at_table=True),
    api("GET", SESSION + "rounds/", VIEWER, at_table=True),
    api("POST", SESSION + "rounds/", SCORER, 201, BY_HAND, at_table=True),
    api("GET", ROUND, VIEWER, at_table=True),
    api("PUT", ROUND, SCORER, 200, {"scores": [2, -2, 0, 0], **WHY}, at_table=True),
    api("POST", ROUND + "void/", SCORER, 200, WHY, at_table=True),
    api("POST", SESSION + "undo/", SCORER, at_table=True),
    api("POST", ROUND + "restore/", SCORER, 200, WHY, ids={"number": "void_number"}, at_table=True),
    api(
        "POST",
        SESSION + "swap/",
        SCORER,
        200,
        lambda ids: {"players": ids["players"][:2], "first": 1, "last": 1, **WHY},
        at_table=True,
    ),
    api("GET", SESSION + "adjustments/", VIEWER, at_table=True),
    api("POST", SESSION + "adjustments/", SCORER, 201, points, at_table=True),
    api("GET", "adjustments/", VIEWER),
    api("POST", "adjustments/", ADMIN, 201, lambda ids: {"game": "niugui", **points(ids)}),
    api("POST", "adjustments/{adjustment_id}/reverse/", SCORER, 200, WHY, at_table=True),
    api("GET", SESSION + "top-ups/", VIEWER, at_table=True),
    api("POST", SESSION + "top-ups/", SCORER, 201, points, at_table=True),
    api("POST", SESSION + "top-ups/{top_up_id}/reverse/", SCORER, 200, WHY, at_table=True),
    api("GET", "standings/", VIEWER, query="game=niuniu"),
    *(
        admin_page(f"play/session/{{object_id}}/{page}/", ids={"object_id": "session_id"})
        for page in ("last-round", "void")
    ),
    api("GET", "journal/", VIEWER),
    api("GET", "tokens/", ADMIN),
    api("POST", "tokens/", ADMIN, 201, {"name": "an app", "role": "viewer"}),
    api("POST", "tokens/{token_id}/revoke/", ADMIN),
    api("GET", "members/", ADMIN),
    api("PATCH", "members/{member_id}/", ADMIN, 200, {"role": "scorer"}),
    api("DELETE", "members/{member_id}/", ADMIN),
    api("POST", "members/{member_id}/password-link/", ADMIN, 201),
    api("GET", "invitations/", ADMIN),
    api("POST", "invitations/", ADMIN, 201, {"role": "viewer"}),
    api("POST", "invitations/{invitation_id}/cancel/", ADMIN),
]
