import pytest

from ledger.clubs.models import Player
from ledger.dashboard.navigation import url_of
from ledger.play.models import Adjustment, Session, TopUp
from ledger.upkeep.verifying import club_findings
from tests.cast import FOUR, SOLO_WIN
from tests.html_forms import Form, text_of


@pytest.fixture
def browser(cast):
    return cast.admin.browser


def test_a_session_is_opened_with_known_and_new_names_then_closed_and_reopened(api, browser):
    labelled = [api.create("players/", {"name": "王", "label": label})["id"] for label in "大小"]
    form = Form(browser, url_of(Session, "open"))

    form.save(game="niuniu", players_0="王 (小)", players_2="新人", players_9="王 (大)", title="周五")

    session = Session.objects.get()
    assert (session.title, session.seats) == ("周五", [labelled[1], api.ids()["新人"], labelled[0]])
    assert "Finished" in text_of(Form(browser, url_of(session, "close")).save())
    assert "In play" in text_of(Form(browser, url_of(session, "reopen")).save())


def test_a_refused_seating_points_at_its_row_and_adds_no_player(browser):
    form = Form(browser, url_of(Session, "open"))

    errors = form.refused(game="niuniu", players_0="Mei", players_3="mei").errors

    assert errors == {"players_3": "“Mei” is listed twice."}
    assert not Player.objects.exists()


def test_seats_sitting_out_and_rules_change_from_the_next_round(api, browser):
    path, session = api.open(), Session.objects.get()
    api.create(path + "rounds/", SOLO_WIN)

    Form(browser, url_of(session, "seats")).save(players_1="替补", players_5="老五", out_3="on")
    Form(browser, url_of(session, "rules")).save(rules_base=2, rules_points_solo=5)
    Form(browser, url_of(session, "rename")).save(title="加时")
    api.create(path + "rounds/", SOLO_WIN)

    assert api.totals(path) == {"王": 39, "替补": -10, "阿强": -13, "Mei": -3, "老五": -10, "张三": -3}
    assert api.get(path)["title"] == "加时"


@pytest.mark.parametrize("page", ["seats", "rules"])
def test_a_setup_form_changes_nothing_untouched_and_is_refused_when_stale(api, browser, page):
    path, session = api.open("niuniu", rules={"specials": ["bomb", "flush"], "stack": 50}), Session.objects.get()
    Form(browser, url_of(session, page)).save()
    assert api.get(path)["setup"] == 0

    form = Form(browser, url_of(session, page))
    api.patch(path, {"rules": {"base": 2}})
    assert "have changed" in form.refused().errors["__all__"]


def test_swapped_seats_are_one_action(api, browser):
    path, session = api.open(), Session.objects.get()
    for _ in range(3):
        api.create(path + "rounds/", SOLO_WIN)

    Form(browser, url_of(session, "swap")).save(players_0="王", players_1="Mei", last=2, reason="换了座")

    assert api.totals(path) == {"王": 3, "张三": -9, "阿强": -9, "Mei": 15}


def test_penalties_and_bonuses_are_given_once_and_reversed(cast, api, browser):
    path, session = api.open(), Session.objects.get()
    penalty = Form(browser, url_of(session, "adjust"))
    for _ in range(2):
        penalty.save(player="王", kind="penalty", amount=5, reason="迟到")
    Form(browser, url_of(Adjustment, "give")).save(player="Mei", game="niugui", kind="bonus", amount=7, reason="茶")
    assert (api.totals(path)["王"], api.totals(path)["Mei"], api.standings()["Mei"]) == (-5, 0, 7)

    for adjustment in Adjustment.objects.all():
        Form(browser, url_of(adjustment, "reverse")).save(reason="弄错了")
        assert "Reversed by: admin Reason for reversing: 弄错了" in text_of(browser.get(url_of(adjustment)))
    assert not any(api.standings().values())
    assert "already been reversed" in Form(browser, url_of(adjustment, "reverse")).refused(reason="x").errors["__all__"]
    assert club_findings(cast.club) == []


def test_a_top_up_and_its_reversal_show_on_the_sheet(api, browser):
    api.open("niuniu", FOUR[:2], rules={"stack": 100})

    sheet = Form(browser, url_of(Session.objects.get(), "top-up")).save(player="张三", amount=50)
    assert "Holds 100 150" in text_of(sheet)

    assert "Holds 100 100" in text_of(Form(browser, url_of(TopUp.objects.get(), "reverse")).save(reason="no"))


def test_sessions_are_found_by_title_day_state_and_any_name_of_a_player(api, browser):
    api.open(title="甲场", opened_at="2024-03-14T20:00")
    api.post(api.open("niuniu", ["老王", "Li"], title="乙场") + "close/")
    ids = api.ids()
    api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})

    def found(query):
        return {row.title for row in browser.get(f"{url_of(Session)}?{query}").context_data["cl"].result_list}

    assert found("q=甲") == found("q=2024年3月14日") == found("state=open") == found("q=mei") == {"甲场"}
    assert found("game__exact=niuniu") == found(f"player={ids['Li']}") == {"乙场"}
    assert found("q=老王") == found(f"player={ids['王']}") == {"甲场", "乙场"}
    assert found("q=2024-13-45") == found("player=x") == set()
