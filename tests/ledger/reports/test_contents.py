import re
from datetime import date
from urllib.parse import unquote

import pytest
from django.apps import apps

from ledger.clubs.founding import change_club
from ledger.clubs.models import User
from ledger.deals.models import Deal
from ledger.sharing.links import share_session
from ledger.stats.seasons import add_season
from ledger.webhooks.models import Webhook
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN
from tests.ledger.play.club_share import record_with_club_share
from tests.ledger.reports.reading import csv_rows, members, page_rows, tabs

MARCH = {"played_at": "2026-03-21T00:30"}


def id_of(session):
    return int(session.split("/")[1])


@pytest.fixture
def evening(api, cast):
    """Five friends, a void round, points for the club, and a penalty."""
    session = api.open(names=["=1+1", *FOUR], opened_at="2026-03-20T20:00")
    api.create(f"{session}rounds/", {"scores": [3, -3, 0, 0, None], "sitting_out": [4], **MARCH})
    api.create(f"{session}rounds/", {"scores": [50, -50, 0, 0, None], "sitting_out": [4], **MARCH})
    api.post(f"{session}rounds/2/void/", {"reason": "typo"})
    entered = {"scores": [None, 4, -2, -2, -1], "sitting_out": [0]}
    record_with_club_share(cast.owner.caller, id_of(session), entered, 1, date(2026, 3, 20))
    api.create(f"{session}adjustments/", {"player": api.ids()["Mei"], "amount": -5, "reason": "@late"})
    return id_of(session)


def test_a_session_sheet_in_each_format(exported, evening):
    day = date(2026, 3, 20)
    assert tabs(exported("session", "xlsx", session=evening))["Session sheet"][2:] == [
        ["Round", "Date", "=1+1", *FOUR, "Club account", "Notes"],
        [1, day, 3, -3, 0, 0, "", "", ""],
        [2, day, "", 4, -2, -2, -1, 1, ""],
        ["Penalty or bonus", day, "", "", "", "", -5, 5, "@late"],
        ["Total", "", 3, 1, -2, -2, -6, 6, ""],
    ]
    rows = csv_rows(exported("session", session=evening, language="zh-hans"))
    assert rows[0] == ["局", "日期", "'=1+1", *FOUR, "俱乐部账户", "备注"]
    assert rows[3] == ["奖罚", "2026-03-20", "", "", "", "", "-5", "5", "'@late"]
    page = page_rows(exported("session", "html", session=evening, language="zh-hant"))
    assert page[-1] == ["合計", "", "+3", "+1", "−2", "−2", "−6", "+6", ""]


def test_a_sheet_folds_merges_and_keeps_someone_whose_points_cancel_out(api, exported):
    session = api.open()
    ids = api.ids()
    for amount in (5, -5):
        api.create(f"{session}adjustments/", {"player": ids["Mei"], "amount": amount, "reason": "x"})
    api.patch(session, {"players": [{"name": name} for name in [*FOUR[:3], "李"]]})
    api.create(f"{session}rounds/", BLACK_SWEEP)
    api.post(f"players/{ids['王']}/merge/", {"into": api.create("players/", {"name": "老王"})["id"]})

    rows = csv_rows(exported("session", session=id_of(session)))

    assert [row[2:-1] for row in rows] == [
        ["老王", "张三", "阿强", "李", "Mei", "Club account"],
        ["2", "-2", "2", "-2", "", ""],
        ["", "", "", "", "5", "-5"],
        ["", "", "", "", "-5", "5"],
        ["2", "-2", "2", "-2", "0", "0"],
    ]
    assert rows[1][-1]


@pytest.fixture
def two_months(api):
    session = api.open()
    api.create(f"{session}rounds/", {**SOLO_WIN, "played_at": "2026-03-01T05:59"})
    api.create(f"{session}rounds/", {**BLACK_SWEEP, "played_at": "2026-03-01T06:00"})
    niuniu = api.open("niuniu", ["王", "李"])
    api.create(f"{niuniu}rounds/", {"scores": [-7, 7], **MARCH})
    return session


def test_standings_keep_the_games_apart_and_share_places(exported, two_months):
    march = {"from": "2026-03-01", "to": "2026-03-31"}

    assert csv_rows(exported("standings", **march)) == [
        ["Game", "Place", "Player", "Total", "Rounds", "Per round"],
        ["Niugui", "1", "王", "2", "1", "2.0"],
        ["Niugui", "1", "阿强", "2", "1", "2.0"],
        ["Niugui", "3", "张三", "-2", "1", "-2.0"],
        ["Niugui", "3", "Mei", "-2", "1", "-2.0"],
        ["Niuniu", "1", "李", "7", "1", "7.0"],
        ["Niuniu", "2", "王", "-7", "1", "-7.0"],
    ]
    [tab] = tabs(exported("standings", "xlsx", game="niugui")).values()
    assert (tab[1][0], tab[3]) == ("Niugui · All time · Sessions: 1, rounds: 2", [1, "王", 11, 2, 5.5])


def test_a_season_gives_its_days_name_and_minimum(cast, exported, two_months):
    season = add_season(cast.owner.caller, "春季赛", date(2026, 3, 1), None, 2)

    tab = tabs(exported("standings", "xlsx", season=season.pk))["Niugui"]

    assert tab[0][0] == "河池牌友会 · Standings · 春季赛"
    assert tab[3][:4] == ["", "王", 2, 1]


def test_a_statement_brings_the_balance_forward_and_shows_corrections(api, exported, two_months):
    api.post(f"{two_months}rounds/2/void/", {"reason": "-wrong table"})
    session = str(id_of(two_months))

    rows = csv_rows(exported("statement", player=api.ids()["王"], game="niugui", **{"from": "2026-03-01"}))

    assert [row[1:] for row in rows[1:]] == [
        ["2026-03-01", "Brought forward", "", "", "", "9", ""],
        ["2026-03-01", "Round", session, "2", "2", "11", ""],
        ["2026-03-01", "Reversal", session, "2", "-2", "9", "'-wrong table"],
        ["", "Total", "", "", "0", "9", ""],
    ]


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
@pytest.mark.parametrize("format", ["xlsx", "csv", "html"])
def test_every_kind_can_be_made_of_a_club_that_has_not_played(api, exported, format, language):
    session = id_of(api.open())
    for kind, more in [("session", {"session": session}), ("statement", {"player": api.ids()["王"]})]:
        assert exported(kind, format, language=language, **more)
    for kind in ("standings", "club"):
        assert exported(kind, format, language=language)


def test_all_data_has_the_whole_journal_of_this_club_alone(api, cast, exported, evening):
    cast.outsider.create(f"{cast.outsider.open(names=['外人', *FOUR[1:]])}rounds/", SOLO_WIN)
    posted = [(each["id"], entry["amount"]) for each in api.all("journal/") for entry in each["entries"]]

    files = members(exported("club"))
    book = tabs(exported("club", "xlsx"))

    assert [(int(row[0]), int(row[-1])) for row in csv_rows(files["Entries.csv"])[1:]] == posted
    assert [(row[0], row[-1]) for row in book["Entries"][3:]] == posted
    assert book["Entries"][3][1:] == [date(2026, 3, 20), "Niugui", api.ids()["=1+1"], "=1+1", 3]
    assert "2026-03-21 00:30:00" in csv_rows(files["Rounds.csv"])[1]
    assert len(csv_rows(files["Earlier versions of rounds.csv"])) == 2
    everything = b"".join(files.values()).decode()
    assert not any(theirs in everything for theirs in ("外人", "outsider", "Another club"))


def test_all_data_holds_no_secret_and_no_card_of_a_round_in_play(api, cast, exported):
    session = api.open()
    seat_tokens = api.create(f"{session}deals/")["tokens"]
    share_session(cast.owner.caller, id_of(session), "scorer")
    api.create("invitations/", {"role": "viewer"})
    api.create("nights/", {"game": "niugui", "players": [{"name": name} for name in "甲乙丙丁"], "seatings": 1})
    Webhook.objects.create(club=cast.club, url="https://hooks.example/key", kinds=[], seed="s" * 48, cursor=0)
    User.objects.update(password="a password's hash")
    stored = [
        value
        for model in apps.get_models()
        for field in model._meta.fields
        if re.search("digest|seed|password|url", field.name)
        for value in model.objects.values_list(field.name, flat=True)
        if value and isinstance(value, str)
    ]

    files = members(exported("club"))

    everything = b"".join(files.values()).decode()
    assert len(stored) > 10
    assert [secret for secret in (*stored, *seat_tokens, api.token) if secret in everything] == []
    assert [len(csv_rows(files[name])) for name in ("Refereed rounds.csv", "Check-ins.csv")] == [2, 5]
    card = r"\b[2-9TJQKA][SHCD]\b"
    assert re.search(card, str(Deal.objects.get().hidden))
    assert not re.search(card, everything)


@pytest.mark.parametrize(
    ("club", "stem"),
    [("河池牌友会", "河池牌友会"), ('../a\\b:"c" 牛', "a_b_c_牛"), ("牛" * 64, "牛" * 30)],
)
def test_the_clubs_name_is_the_files_name(api, cast, made, club, stem):
    change_club(cast.club, name=club)
    report = made("standings", "xlsx", language="zh-hans", **{"from": "2026-02-01", "to": "2026-02-28"})

    answer = api.client.get(report["download_url"], headers={"Authorization": f"Bearer {api.token}"})

    assert len(answer.getvalue()) == report["size"]
    assert answer["Content-Disposition"].isascii()
    assert unquote(answer["Content-Disposition"]) == (
        f"attachment; filename=\"hechi-standings-{report['id']}.xlsx\"; filename*=UTF-8''{stem}_排行榜_2026-02.xlsx"
    )


def test_all_data_for_printing_has_names_beside_scores_and_no_json(api, exported):
    api.create(f"{api.open()}rounds/", BLACK_SWEEP)
    page = exported("club", "html")
    assert any("王\xa0+2 · 张三\xa0-2 · 阿强\xa0+2 · Mei\xa0-2" in row for row in page_rows(page))
    assert b"{&quot;" not in page
    assert b"Top-ups" not in page


def test_a_leagues_standings_go_by_its_own_points(api, exported):
    api.create(f"{api.open()}rounds/", {"scores": [9, -3, -3, -3]})
    season = api.create("seasons/", {"name": "联赛", "first_day": "2020-01-01", "placing_points": [25, 18]})["id"]
    headings, first, *_rest = csv_rows(exported("standings", season=season))
    assert (headings[3], first[2:5]) == ("League points", ["王", "25", "9"])
