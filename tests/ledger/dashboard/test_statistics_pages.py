import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.clubs.models import Club
from ledger.dashboard.navigation import EVERYDAY
from ledger.play.drafts import Draft
from ledger.play.recording import record_rounds
from ledger.stats.catching_up import catch_up
from ledger.stats.models import PublicLink, Season
from ledger.upkeep.models import LedgerCheck
from ledger.upkeep.verifying import check_club
from tests.cast import BLACK_SWEEP, SOLO_WIN

NAMES = ["<i>王</i>", "张三", "阿强", "Mei"]
HANDS = {"banker": 0, "seats": [{"cards": "9S 9H 9C RJ 2S"}, *[{"type": "niu_1"}] * 3]}


@pytest.fixture
def sessions(cast, api):
    opened = {game: api.open(game, NAMES) for game in ("niugui", "niuniu")}
    api.create(opened["niugui"] + "rounds/", BLACK_SWEEP)
    api.put(opened["niugui"] + "rounds/1/", {**SOLO_WIN, "reason": "<u>misheard</u>"})
    api.create(opened["niuniu"] + "rounds/", HANDS)
    return opened


@pytest.fixture
def page(cast):
    def text_of(path, status=200):
        response = cast.owner.browser.get(f"/admin/{path}")
        html = response.content.decode()
        assert response.status_code == status
        assert "<i>王" not in html
        assert "<u>" not in html
        return " ".join(re.sub(r"<[^>]*>", " ", html).split())

    return text_of


def test_a_new_club_has_pages_that_say_what_is_missing(api, page):
    home = page("")
    for words in ("No table is open", "Nobody has played", "No round has been corrected", "Not run yet"):
        assert words in home
    assert "Nobody has played" in page("standings/")


def test_the_home_page_is_right_at_once_and_says_what_is_behind(cast, api, sessions, page):
    home = page("")
    assert "catching up" in home
    assert "1 &lt;i&gt;王&lt;/i&gt; +9 1 2 张三 −3 1 2 阿强 −3" in home
    assert "&lt;u&gt;misheard&lt;/u&gt; &lt;i&gt;王&lt;/i&gt; +7 张三 −1 阿强 −5 Mei −1" in home
    catch_up(cast.club.pk)
    check_club(cast.club, [])
    home = page("")
    assert "catching up" not in home
    assert "Tables in play 2" in home
    assert "Rounds this week 2" in home
    assert "All in order" in home
    LedgerCheck.objects.update(faults=["round 3 is off"])
    assert "Faults found" in page("")
    assert api.get("overview/")["ledger_check"]["faults"] == ["round 3 is off"]
    assert "张三" not in cast.outsider.browser.get("/admin/").content.decode()


def test_each_change_to_a_round_is_told_with_its_own_reason(api, sessions):
    api.post(sessions["niugui"] + "rounds/1/void/", {"reason": "misdeal"})
    told = [
        (each["action"], each["reason"], each["shifts"][0]["points"]) for each in api.get("overview/")["corrections"]
    ]
    assert told == [("voided", "misdeal", -9), ("corrected", "<u>misheard</u>", 7)]


def test_a_players_figures_are_on_the_pad_and_their_statement_in_the_admin(cast, api, sessions, page):
    player, browser = api.ids()[NAMES[0]], cast.owner.browser
    on_the_pad, path = f"/pad/hechi/players/{player}/", f"standings/players/{player}/statement/"
    managing = browser.get(f"/admin/clubs/player/{player}/change/").content.decode()
    assert on_the_pad in managing and path in managing
    standings = browser.get("/admin/standings/?period=days&first_day=2020-01-01").content.decode()
    assert f"{on_the_pad}?game=niugui&amp;period=2020-01-01.." in standings
    period = api.get("ranking/?period=2020-01-01..")["period"]
    assert (period["name"], period["first_day"], period["last_day"]) == ("Since 2020-01-01", "2020-01-01", None)
    assert {api.get(f"ranking/?period={bad}")["period"]["key"] for bad in ("..", "x..y", "2021-01-01..2020-01-01")} == {
        "all"
    }
    assert re.search(r"\+9 \+9 .* Taken back .* −2 0 .* \+2 \+2", page(path))
    assert cast.outsider.browser.get(f"/admin/{path}").status_code == 404
    for bad in ("?game=chess", "?before=x", f"?before={10**30}"):
        page(path + bad, 404)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("min_rounds=2", "Too few rounds to be ranked –"),
        ("period=days&last_day=2020-01-01", "Nobody has played"),
        ("period=days&first_day=2026-02-02&last_day=2026-01-01", "The first day is after the last."),
        ("period=days&first_day=soon", "Enter a valid date."),
        ("period=season-99", "Select a valid choice."),
        ("min_rounds=-1", "greater than or equal to 0"),
    ],
)
def test_choices_on_the_standings_page(sessions, page, query, said):
    assert said in page(f"standings/?{query}")
    page(f"?{query}")


def test_seasons_are_added_changed_and_removed(cast, sessions, page):
    browser, form = cast.owner.browser, {"name": "Winter", "first_day": cast.club.today(), "min_rounds": 3}
    assert browser.post("/admin/stats/season/add/", form).status_code == 302
    assert "already a season" in browser.post("/admin/stats/season/add/", form).context["form"].errors["name"][0]
    assert "Rounds needed to be ranked: 3" in page("")
    path = f"/admin/stats/season/{Season.objects.get().pk}/"
    assert cast.outsider.browser.post(path + "remove/").status_code == 404
    browser.post(path + "change/", {**form, "min_rounds": 1})
    assert "Rounds needed to be ranked: 1" in page("standings/")
    assert "Winter" in page("stats/season/")
    browser.post(path + "remove/")
    assert not Season.objects.exists()


def test_the_public_link_is_turned_on_and_off(cast):
    browser = cast.owner.browser
    address = browser.post("/admin/stats/publiclink/make/", follow=True).context["address"]
    assert cast.nobody.client.get(address).status_code == 200
    browser.post("/admin/stats/publiclink/revoke/")
    assert not PublicLink.objects.exists()


def sqlite_steps(read):
    """How much work SQLite does, in tens of its own instructions: a measure of cost that needs no clock."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        read()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


ONE_YEAR = re.compile(r'FROM "stats_clubday" .*"day" < .* DESC LIMIT 1$')


def test_no_page_costs_more_with_a_longer_history(cast, api, sessions, page):
    club, caller, player = Club.objects.get(), cast.owner.caller, api.ids()["Mei"]
    season = api.create("seasons/", {"name": "Ever", "first_day": "2000-01-01"})["id"]
    page("")  # Signs in.
    pinned = {
        "": 27,
        "standings/": 11,
        f"standings/players/{player}/statement/": 16,
    }
    reads = [lambda path=path: page(path) for path in pinned]
    # By cookie, since a token's use is noted only now and then.
    in_the_api = f"/api/v1/clubs/hechi/standings/?game=niugui&season={season}"
    reads.append(lambda: cast.owner.browser.get(in_the_api).json()["results"])
    for game in ("niugui", "niuniu"):
        figures = f"/api/v1/clubs/hechi/players/{player}/stats/?game={game}"
        reads.append(lambda figures=figures: cast.owner.browser.get(figures).json()["record"])

    def cost_after(days_ago):
        for game, entered in (("niugui", BLACK_SWEEP), ("niuniu", HANDS)):
            drafts = [Draft(entered, played_at=club.today() - timedelta(ago)) for ago in days_ago]
            record_rounds(caller, int(sessions[game].split("/")[1]), drafts)
        catch_up(club.pk)
        counts = []
        for read in reads:
            with CaptureQueriesContext(connection) as queries:
                read()
            # The years on offer take one look in an index each.
            counts.append(sum(not ONE_YEAR.search(each["sql"]) for each in queries))
        assert counts == [*pinned.values(), 10, 17, 17]
        return [sqlite_steps(read) for read in reads] if connection.vendor == "sqlite" else counts

    short, long = cost_after(range(190)), cost_after(range(190, 580))
    assert max(after / before for before, after in zip(short, long, strict=True)) < 1.2, (short, long)


def test_the_menu_shows_the_everyday_jobs_and_folds_the_rest(cast):
    *shown, advanced = cast.owner.browser.get("/admin/").context["sidebar_navigation"]
    assert sum(len(group["items"]) for group in shown) == len(EVERYDAY) <= 12
    assert (advanced["title"], advanced["collapsible"]) == ("Advanced", True)
    assert "/admin/journal/transaction/" in [item["link"] for item in advanced["items"]]


def test_a_typed_minimum_of_rounds_stays_with_its_period(cast):
    def minimum(period):
        asked = {"shown": "all", "period": period, "min_rounds": 7}
        return cast.owner.browser.get("/admin/standings/", asked).context["period"].min_rounds

    assert (minimum("all"), minimum("month")) == (7, 0)
