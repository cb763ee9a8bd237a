import json
from datetime import UTC, datetime
from random import Random

import pytest

from ledger.dashboard.navigation import url_of
from ledger.play.models import Round, Session
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN
from tests.games.niugui.simulation import play_out
from tests.html_forms import Form, text_of
from tests.ledger.play.club_share import record_with_club_share

SWEEP_TYPED = {"spade_2": "王", "spade_3": "阿强", "finish_0": "王", "finish_1": "阿强"}


@pytest.fixture
def browser(cast):
    return cast.admin.browser


def table(api, *rounds, game="niugui", names=FOUR, **more):
    path = api.open(game, names, **more)
    for each in rounds:
        api.create(path + "rounds/", each)
    return path, Session.objects.latest("id")


def page_of(number, name=""):
    return url_of(Round.objects.get(number=number), name)


def test_a_niugui_round_is_recorded_by_result_and_explained(api, browser):
    path, session = table(api)

    sheet = Form(browser, url_of(session, "record")).save(**SWEEP_TYPED)

    assert api.totals(path) == {"王": 2, "张三": -2, "阿强": 2, "Mei": -2}
    assert "Total +2 −2 +2 −2 Place 1 3 1 3" in text_of(sheet)
    explanation = api.get(path + "rounds/1/")["explanation"]
    assert explanation and all(step["text"] in text_of(browser.get(page_of(1))) for step in explanation)


def test_a_niuniu_round_mixes_cards_and_called_hands(api, browser):
    path, session = table(api, game="niuniu", names=FOUR[:3])
    typed = {"seats_0_bid": 2, "seats_0_cards": "3S 7H 10C 4D 大王", "seats_1_type": "Niu 8", "seats_1_bet": "２"}

    tie = Form(browser, url_of(session, "record")).refused(**typed, seats_2_type="Niu niu")
    tie.save(seats_2_beats_banker="Beats the banker")

    assert "阿强" in tie.errors["seats_2_beats_banker"]
    assert api.totals(path) == {"王": 6, "张三": -12, "阿强": 6}


def test_scores_are_typed_with_any_minus_sign_one_blank_and_someone_sitting_out(api, browser):
    path, session = table(api, names=[*FOUR, "老五"])
    form = Form(browser, url_of(session, "record") + "?by=scores")

    form.save(sitting_out=["1"], scores_0="+9", scores_2="−3", scores_3="－３")

    assert api.get(path + "rounds/1/")["scores"] == [9, None, -3, -3, -3]


@pytest.mark.parametrize(
    ("way", "typed", "field", "words"),
    [
        ("game", {**SWEEP_TYPED, "finish_1": ""}, "__all__", "finishing order"),
        ("game", {**SWEEP_TYPED, "finish_1": "王"}, "finish_1", "twice"),
        ("game", {**SWEEP_TYPED, "finish_3": "Mei"}, "finish_2", "no gap"),
        ("game", {**SWEEP_TYPED, "played_at": "0001-01-01T00:00"}, "played_at", "1970"),
        ("scores", {"scores_0": 1, "scores_1": 1, "scores_2": 1, "scores_3": 1}, "__all__", "off by +4"),
        ("scores", {"scores_0": 1, "scores_1": -1}, "scores_3", "阿强"),
        ("scores", {"scores_0": "1.5"}, "scores_0", "whole number"),
        ("scores", {"scores_0": "9" * 30, "scores_1": 0, "scores_2": 0}, "scores_0", "1000000000000"),
        ("json", {"json": "[" * 40_000}, "json", "JSON object"),
        ("json", {"json": '{"\\ud800": 1}'}, "json", "JSON object"),
        ("json", {"json": '{"scores": [NaN, 0, 0, 0]}'}, "__all__", "whole number"),
    ],
)
def test_a_bad_round_is_refused_beside_its_field(api, browser, way, typed, field, words):
    _, session = table(api)

    errors = Form(browser, url_of(session, "record") + f"?by={way}").refused(**typed).errors

    assert words in errors[field]
    assert not Round.objects.exists()


def test_a_form_sent_twice_acts_once(api, browser):
    _, session = table(api, BLACK_SWEEP)
    form = Form(browser, page_of(1, "insert"))

    form.save(**SWEEP_TYPED)
    again = form.save(**SWEEP_TYPED)

    assert session.rounds.count() == 2
    assert "already been sent" in text_of(again)


def test_a_round_that_a_phone_recorded_first_is_not_doubled_unless_confirmed(api, browser):
    path, session = table(api)
    form = Form(browser, url_of(session, "record"))
    api.create(path + "rounds/", SOLO_WIN)

    warned = form.refused(**SWEEP_TYPED)
    assert "Round 1 has already been recorded" in warned.errors["__all__"]
    assert session.rounds.count() == 1

    warned.save()
    assert api.get(path + "rounds/2/")["scores"] == [2, -2, 2, -2]


def test_a_round_typed_for_other_seats_is_refused(api, browser):
    path, session = table(api)
    form = Form(browser, url_of(session, "record"))
    api.patch(path, {"players": [{"name": name} for name in reversed(FOUR)]})

    assert "Start again" in text_of(form.refused(spade_2="0", spade_3="0", finish_0="0").page)
    assert not Round.objects.exists()


def test_a_closed_sessions_round_is_corrected_and_the_history_shows_who_and_why(cast, api, browser):
    path, _ = table(api, SOLO_WIN)
    api.post(path + "close/")
    played_at = Round.objects.get().played_at

    page = Form(browser, page_of(1, "correct")).save(**SWEEP_TYPED, reason="<b>看错了</b>")

    assert api.totals(path)["王"] == 2
    assert Round.objects.get().played_at == played_at
    history = text_of(page).partition("History")[2]
    newer, older = history.split("Recorded")
    assert "Corrected admin" in newer and "<b>看错了</b>" in newer and "王 +2" in newer
    assert "owner's token" in older and "王 +9" in older
    listed = text_of(browser.get("/admin/play/earlierversion/"))
    assert "Corrected 王 +9 张三 −3 阿强 −3 Mei −3 王 +2 张三 −2 阿强 +2 Mei −2 <b>看错了</b> admin" in listed
    assert club_findings(cast.club) == []


@pytest.mark.parametrize(
    ("game", "entered"),
    [
        ("niugui", SOLO_WIN),
        ("niugui", {"scores": [9, -3, -3, None]}),
        ("niuniu", {"seats": [{"cards": "3S 7H TC 4D RJ"}, {"type": "niu_2"}, {"type": "niu_1", "bet": 3}, None]}),
    ],
)
@pytest.mark.parametrize("page", ["correct", "players", "rules"])
def test_saving_a_round_unchanged_changes_nothing(api, browser, game, entered, page):
    table(api, entered | ({"sitting_out": [3]} if game == "niuniu" else {}), game=game)

    saved = Form(browser, page_of(1, page)).save(reason="checking")

    assert Round.objects.get().version == 1
    assert "Nothing was changed." in text_of(saved)


def test_a_round_of_moves_keeps_them_when_only_its_time_is_corrected(api, browser):
    _, session = table(api)
    Form(browser, url_of(session, "record") + "?by=json").save(json=json.dumps(play_out(Random(1), session.rules)[0]))

    Form(browser, page_of(1, "correct")).save(played_at="2024-03-02T00:10", reason="wrong day")

    played = Round.objects.get()
    assert (played.played_at, str(played.day)) == (datetime(2024, 3, 1, 16, 10, tzinfo=UTC), "2024-03-01")
    assert played.entered["moves"]


@pytest.mark.parametrize("page", ["correct", "players", "rules", "void", "insert"])
def test_a_stale_form_is_refused(api, browser, page):
    path, _ = table(api, SOLO_WIN)
    form = Form(browser, page_of(1, page))
    api.put(path + "rounds/1/", {**BLACK_SWEEP, "reason": "first"})

    refused = form.refused(reason="second", **(SWEEP_TYPED if page == "insert" else {}))

    assert "Someone has changed round 1" in refused.errors["__all__"]
    assert refused.refused().errors == refused.errors
    assert (Round.objects.get().version, Round.objects.get().reason) == (2, "first")


def test_who_played_and_the_rules_of_one_round_are_corrected(api, browser):
    path, _ = table(api, SOLO_WIN, SOLO_WIN)
    api.create("players/", {"name": "替补"})

    Form(browser, page_of(1, "players")).save(players_0="替补", reason="he stood in")
    Form(browser, page_of(2, "rules")).save(rules_base=10, reason="we had agreed")

    assert api.totals(path) == {"王": 90, "张三": -33, "阿强": -33, "Mei": -33, "替补": 9}


def test_void_restore_and_insert_keep_the_sheet_in_order_of_play(cast, api, browser):
    path, session = table(api, SOLO_WIN, SOLO_WIN)

    assert "reason" in Form(browser, page_of(1, "void")).refused().errors
    Form(browser, page_of(1, "void")).save(reason="never played")
    assert api.totals(path)["王"] == 9
    assert "Void rounds Round 1 never played" in text_of(browser.get(url_of(session)))

    Form(browser, page_of(1, "restore")).save(reason="it was")
    sheet = Form(browser, page_of(2, "insert")).save(**SWEEP_TYPED)
    assert list(session.rounds.order_by("position").values_list("number", flat=True)) == [1, 3, 2]
    assert "2 #3 +2 −2 +2 −2" in text_of(sheet)
    assert club_findings(cast.club) == []


def test_a_closed_session_says_so_before_a_round_is_typed(api, browser):
    path, session = table(api, SOLO_WIN)
    api.post(path + "close/")

    for url in (url_of(session, "record"), url_of(session, "seats")):
        page = browser.get(url)
        assert (page.status_code, "This session is closed" in text_of(page)) == (409, True)


def test_what_is_typed_for_someone_ticked_as_sitting_out_is_not_dropped(api, browser):
    path, _ = table(api, {"scores": [3, -3, 0, 0, None], "sitting_out": [4]}, names=[*FOUR, "老五"])

    errors = Form(browser, page_of(1, "correct")).refused(scores_4=5, reason="漏了").errors
    assert errors == {"scores_4": "老五 is sitting this round out."}

    Form(browser, page_of(1, "correct")).save(sitting_out=["3"], scores_3="", scores_4=0, reason="轮空错了")
    assert api.get(path + "rounds/1/")["scores"] == [3, -3, 0, None, 0]


def test_an_imported_rounds_club_share_is_shown_wherever_its_scores_are(api, browser):
    _, session = table(api)
    record_with_club_share(api.caller, session.pk, {"scores": [5, -3, -3, -3]}, 4)

    for url in (url_of(session), page_of(1), url_of(Round)):
        assert "The club +4" in text_of(browser.get(url))
    assert "has +4 in this round, so the scores add up to -4" in text_of(browser.get(page_of(1, "correct")))


def test_forgotten_rounds_go_into_a_closed_session_and_the_sheet_marks_them(api, browser):
    path, session = table(api, {**SOLO_WIN, "played_at": "2020-03-14T21:00"}, opened_at="2020-03-14")
    api.post(path + "close/")

    Form(browser, page_of(1, "insert")).save(**SWEEP_TYPED)
    sheet = text_of(Form(browser, url_of(session, "last-round")).save(**SWEEP_TYPED))

    assert [row["round"]["number"] for row in api.get(path + "sheet/")["rows"]] == [2, 1, 3]
    assert (sheet.count("Added later"), api.get(path)["closed"]) == (2, True)
    moved = Form(browser, page_of(1, "correct")).save(played_at="2162-01-02T20:00", reason="x")
    assert "dated in the future" in text_of(moved)
    assert "2162-01-02 20:00" in text_of(browser.get(url_of(session)))


def test_a_swap_is_asked_for_by_the_rows_of_the_sheet_and_a_session_is_voided(api, browser):
    path, session = table(api, SOLO_WIN, SOLO_WIN, BLACK_SWEEP)
    api.post(path + "rounds/1/void/", {"reason": "misdeal"})

    Form(browser, url_of(session, "swap")).save(players_0="王", players_1="Mei", first="Round 2", reason="换了座")
    assert api.totals(path) == {"王": 7, "张三": -5, "阿强": -1, "Mei": -1}

    assert "Voided" in text_of(Form(browser, url_of(session, "void")).save(reason="试玩"))
    assert not any(api.totals(path).values())
