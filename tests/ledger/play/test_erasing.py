"""What erasing a name spares, and whose names it takes out of history."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.clubs.models import Membership, User
from ledger.play.erasing import search_before_erasing
from ledger.play.people import erase_player
from tests.cast import Member


def erase(api, name):
    api.post(f"players/{api.ids()[name]}/erase/")


def scorer_called(cast, name, session, claims=None):
    """A member who has just recorded a round."""
    member = Member(cast.club, f"user{User.objects.count()}", "scorer")
    User.objects.filter(pk=member.user.pk).update(name=name)
    Membership.objects.filter(pk=member.membership.pk).update(player=claims)
    url = f"/api/v1/clubs/hechi/{session}rounds/"
    assert member.browser.post(url, {"scores": [1, -1]}, content_type="application/json").status_code == 201
    return member.user


def test_a_name_that_may_mean_something_else_goes_only_from_their_own_sessions(api):
    one, other = (api.create("players/", {"name": "张三", "label": label})["id"] for label in ("大", "小"))
    api.create("players/", {"name": "1"})
    sessions = [
        api.create("sessions/", {"game": "niuniu", "title": "张三 1", "players": [{"id": each}, {"name": name}]})["id"]
        for each, name in ((one, "1"), (other, "李"))
    ]

    api.post(f"players/{one}/erase/")
    erase(api, "1")

    assert [api.get(f"sessions/{each}/")["title"] for each in sessions] == ["■ ■", "张三 1"]


def test_another_club_keeps_the_name_and_its_member(cast, api):
    ours, theirs = (each.open("niuniu", ["张三", "李"], title="张三请客") for each in (api, cast.outsider))
    user = scorer_called(cast, "张三", ours)
    Membership.objects.create(club=cast.outsider.membership.club, user=user, role="scorer")

    erase(api, "张三")

    assert api.get(ours + "rounds/1/")["history"][0]["by"] == f"Member {user.pk}"
    assert cast.outsider.get(theirs)["title"] == "张三请客"
    assert "张三" in [each["user"] for each in cast.outsider.all("members/")]


def test_history_loses_whoever_claimed_the_player_and_keeps_a_namesake_who_claimed_another(cast, api):
    session = api.open("niuniu", ["张三", "李"])
    them = scorer_called(cast, "老张", session, claims=api.ids()["张三"])
    scorer_called(cast, "张三", session, claims=api.ids()["李"])

    erase(api, "张三")

    by = [api.get(f"{session}rounds/{number}/")["history"][0]["by"] for number in (1, 2)]
    assert by == [f"Member {them.pk}", "张三"]


def test_names_that_must_differ_still_do(api):
    for month, name in enumerate(["张三", "李四"], 1):
        api.create("players/", {"name": name})
        api.create("players/", {"name": "小明", "label": f"{name}的弟弟"})
        api.create("seasons/", {"name": f"{name}杯", "first_day": f"2001-0{month}-01", "last_day": f"2001-0{month}-09"})

    erase(api, "张三")
    erase(api, "李四")

    first, second = sorted(api.all("seasons/"), key=lambda each: each["id"])
    assert (first["name"], second["name"]) == ("■杯", f"■杯 {second['id']}")
    assert len({each["label"] for each in api.all("players/?name=小明") if each["label"].startswith("■的弟弟")}) == 2


def test_under_the_lock_only_new_rows_are_searched_unless_the_names_have_changed(api):
    person = api.create("players/", {"name": "张三"})["id"]
    session = api.open("niuniu", ["王", "李"], title="张三, 老三")
    api.create(session + "rounds/", {"scores": [1, -1]})
    api.put(session + "rounds/1/", {"scores": [2, -2], "reason": "张三 saw it"})
    searched = search_before_erasing(api.caller.club, person)
    # This moves the reason to a new row.
    api.put(session + "rounds/1/", {"scores": [3, -3], "reason": "again"})

    with CaptureQueriesContext(connection) as queries:
        erase_player(api.caller, person, searched)

    searches = [each["sql"] for each in queries if re.search(r'NOT.{1,4}"play_round"."reason"', each["sql"])]
    assert searches and not any('"play_round"."id" > 0' in each for each in searches)
    assert [each["reason"] for each in api.get(session + "rounds/1/")["history"]] == ["", "■ saw it", "again"]

    person = api.create("players/", {"name": "someone"})["id"]
    searched = search_before_erasing(api.caller.club, person)
    api.patch(f"players/{person}/", {"name": "老三"})
    erase_player(api.caller, person, searched)
    assert api.get(session)["title"] == "■, ■"
