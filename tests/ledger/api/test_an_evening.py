"""Recording rounds and reading them back."""

import pytest

from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN

JOKER_ROUND = {
    "seats": [
        {"bid": 3, "cards": "3S 7H TC 4D 5S"},
        {"bid": 1, "bet": 2, "cards": "大王 红桃2 红桃5 红桃8 红桃K"},
        {"bet": 1, "type": "niu_8"},
    ]
}


def test_niugui_rounds_reach_the_totals_the_standings_and_the_journal(api):
    session = api.open()
    first = api.create(session + "rounds/", BLACK_SWEEP)
    second = api.create(session + "rounds/", SOLO_WIN)
    ids = [api.ids()[name] for name in FOUR]

    assert (first["number"], first["scores"], first["outcome"]) == (1, [2, -2, 2, -2], "black_sweep")
    assert (second["number"], second["scores"], second["outcome"]) == (2, [9, -3, -3, -3], "solo_win")
    assert (first["players"], first["voided"]) == (ids, False)
    assert api.all(session + "rounds/") == [first, second]
    totals = api.get(session)["totals"]
    assert [(line["name"], line["total"], line["place"]) for line in totals] == [
        ("王", 11, 1),
        ("张三", -5, 3),
        ("阿强", -1, 2),
        ("Mei", -5, 3),
    ]
    standings = api.all("standings/?game=niugui")
    assert [(line["name"], line["place"], line["rounds"]) for line in standings] == [
        ("王", 1, 2),
        ("阿强", 2, 2),
        ("张三", 3, 2),
        ("Mei", 3, 2),
    ]
    journal = api.all("journal/")
    assert [[(entry["player"], entry["amount"]) for entry in each["entries"]] for each in journal] == [
        list(zip(ids, played["scores"], strict=True)) for played in (first, second)
    ]
    assert [(each["kind"], each["round"], each["by"]) for each in journal] == [
        ("round", 1, "owner's token"),
        ("round", 2, "owner's token"),
    ]


def test_the_two_games_are_never_added(api):
    api.create(api.open() + "rounds/", BLACK_SWEEP)
    played = api.create(api.open("niuniu", FOUR[:3]) + "rounds/", JOKER_ROUND)

    assert played["scores"] == [-24 + 6, 24, -6]
    assert api.standings("niuniu") == {"张三": 24, "阿强": -6, "王": -18}
    assert api.standings("niugui") == {"王": 2, "阿强": 2, "张三": -2, "Mei": -2}
    assert api.get("standings/", expect=400)["errors"][0]["pointer"] == "/game"


def test_a_stored_round_explains_itself_with_the_players_names(api):
    session = api.open("niuniu", FOUR[:3])
    api.create(session + "rounds/", JOKER_ROUND)

    for language, word in (("zh-CN", "同花牛"), ("zh-TW", "同花牛"), ("en", "lush")):
        texts = [
            item["text"]
            for item in api.get(session + "rounds/1/", headers={"Accept-Language": language})["explanation"]
        ]
        assert any(word in text and "张三" in text for text in texts), texts


def test_a_draw_posts_zeros_and_counts_as_a_round(api):
    api.create(api.open() + "rounds/", {"spade_2": 1, "spade_3": 2, "finish": [0, 1, 2]})

    assert [entry["amount"] for entry in api.all("journal/")[0]["entries"]] == [0, 0, 0, 0]
    assert [(line["place"], line["rounds"]) for line in api.all("standings/?game=niugui")] == [(1, 1)] * 4


def test_whoever_sits_out_is_null_and_gets_no_round(api):
    session = api.open(names=[*FOUR, "李"])
    played = api.create(session + "rounds/", {"sitting_out": [1], "spade_2": 0, "spade_3": 4, "finish": [4, 0]})

    assert played["scores"] == [2, None, -2, -2, 2]
    assert played["players"][1] is None
    assert "张三" not in api.standings()
    assert [line["rounds"] for line in api.get(session)["totals"]] == [1, 0, 1, 1, 1]


def test_a_dry_run_explains_and_stores_nothing(api):
    session = api.open()
    preview = api.post(session + "rounds/", {**SOLO_WIN, "dry_run": True})

    assert (preview["number"], preview["scores"]) == (1, [9, -3, -3, -3])
    assert preview["explanation"]
    assert (api.get(session)["next_round"], api.all("journal/")) == (1, [])


def test_house_rules_lie_over_the_clubs_defaults(api):
    api.patch("", {"default_rules": {"niugui": {"base": 5, "points": {"solo": 4}}}})

    assert api.create(api.open() + "rounds/", SOLO_WIN)["scores"] == [60, -20, -20, -20]
    assert api.create(api.open(rules={"base": 2}) + "rounds/", SOLO_WIN)["scores"] == [24, -8, -8, -8]


def test_the_bank_rotates_from_round_to_round_and_an_undo_takes_it_back(api):
    session = api.open("niuniu", FOUR[:3], rules={"banker": "rotate"})
    called = {"seats": [{"type": "niu_1"}, {"type": "niu_2"}, {"type": "niu_3"}]}

    assert [api.create(session + "rounds/", called)["facts"]["banker"] for _ in range(4)] == [0, 1, 2, 0]
    api.post(session + "rounds/4/void/", {"reason": "misdeal"})
    assert api.create(session + "rounds/", called)["facts"]["banker"] == 0


def test_a_closed_session_takes_no_round_until_it_is_reopened(cast):
    session = cast.scorer.open()
    assert cast.scorer.post(session + "close/")["closed"] is True

    assert cast.owner.post(session + "rounds/", BLACK_SWEEP, expect=409)["code"] == "session_closed"
    assert cast.admin.post(session + "reopen/")["closed"] is False
    assert cast.scorer.create(session + "rounds/", BLACK_SWEEP)["number"] == 1


@pytest.mark.parametrize("order", ["oldest", "newest"])
def test_paging_gives_each_row_once(api, order):
    session = api.open()
    for _ in range(5):
        api.create(session + "rounds/", BLACK_SWEEP)
    expected = [1, 2, 3, 4, 5] if order == "oldest" else [5, 4, 3, 2, 1]

    assert len(api.get(f"{session}rounds/?limit=2")["results"]) == 2
    assert [each["number"] for each in api.all(f"{session}rounds/?limit=2&order={order}")] == expected
    assert [each["round"] for each in api.all(f"journal/?limit=2&order={order}")] == expected


def test_routes_answer_without_their_slash(api):
    session = api.open()

    assert api.create(session + "rounds", BLACK_SWEEP)["number"] == 1
    assert api.get("/api/v1/me")["club"] == "hechi"


def test_the_sheet_runs_totals_down_each_column(api):
    session = api.open()
    for played in (BLACK_SWEEP, SOLO_WIN, BLACK_SWEEP):
        api.create(session + "rounds/", played)
    api.create(session + "adjustments/", {"player": api.ids()["王"], "amount": -1, "reason": "misdeal"})

    sheet = api.get(session + "sheet/?last=2")
    assert [(row["ordinal"], row["changes"], row["running"]) for row in sheet["rows"]] == [
        (2, [9, -3, -3, -3], [11, -5, -1, -5]),
        (3, [2, -2, 2, -2], [13, -7, 1, -7]),
    ]
    assert (sheet["adjusted"], sheet["round_count"]) == ([-1, 0, 0, 0], 3)
    assert [line["total"] for line in sheet["session"]["totals"]] == [12, -7, 1, -7]
