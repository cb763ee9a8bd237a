"""People by a chat's ids, names on rounds, who reported one, and undoing the last."""

import json
import zlib
from base64 import b64decode

import pytest

from ledger.api.models import StoredAnswer
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api

WHY = {"reason": "a slip"}


def person(external_id, name, **more):
    return {"external_id": external_id, "name": name, **more}


def key(text):
    return {"Idempotency-Key": text}


def seat(api, *players, expect=201):
    return api.post("sessions/", {"game": "niuniu", "players": players}, expect)


def called(session):
    return [(row["name"], row["label"]) for row in session["totals"]]


def reporters(api, session, number):
    return [each["reported_by_name"] for each in api.get(f"{session}rounds/{number}/")["history"]]


def test_an_external_id_with_a_name_gets_or_makes_a_player_and_never_renames(api):
    first = seat(api, person("a", "王"), person("b", "阿强"))
    again = seat(api, person("a", "Another"), person("b", " "))

    assert (again["players"], called(again)) == (first["players"], [("王", ""), ("阿强", "")])
    assert [each["external_id"] for each in api.all("players/")] == ["a", "b"]


def test_a_name_that_is_taken_gets_a_label(api):
    api.create("players/", {"name": "Mei", "label": "3"})
    namesakes = [
        person("a", "mei"),
        person("b", "Mei"),
        person("c", "Mei", label="3"),
        person("d", "Mei", label="tall"),
    ]

    assert called(seat(api, *namesakes)) == [("mei", "2"), ("Mei", "4"), ("Mei", "5"), ("Mei", "tall")]


def test_a_crowd_keeps_its_external_ids(api):
    crowd = [person(f"id-{number}", "王") for number in range(60)]

    assert seat(api, *crowd)["players"] == seat(api, *crowd)["players"]
    assert len({each["label"] for each in api.all("players/")}) == 60


def test_a_chat_id_follows_a_merge_and_is_new_again_once_erased(api):
    old = api.create("players/", {"name": "王"})["id"]
    namesake, other = seat(api, person("a", "王"), person("b", "张三"))["players"]
    api.post(f"players/{namesake}/merge/", {"into": old})
    api.post(f"players/{other}/erase/")

    now = seat(api, person("a", "王"), person("b", "张三"))["players"]
    assert now[0] == old
    assert now[1] not in (old, namesake, other)


@pytest.mark.parametrize(
    ("second", "code"),
    [(person("a", "again"), "player_twice"), (person("b", ""), "blank"), (person("", "张三"), "blank")],
)
def test_a_refused_table_makes_nobody(api, second, code):
    assert seat(api, person("a", "王"), second, expect=422)["code"] == code
    assert api.all("players/") == []


def test_a_newcomer_is_made_for_a_penalty_that_stands_and_no_other(api):
    penalty = {"game": "niugui", "player": person("a", "王"), "amount": -5}
    api.post("adjustments/", {**penalty, "reason": " "}, 422)
    assert api.all("players/") == []

    assert api.create("adjustments/", {**penalty, **WHY})["player"] == api.ids()["王"]


def test_a_round_has_names_by_seat_wherever_it_is_shown(api):
    session = api.open(names=["rests", *FOUR])
    api.patch(f"players/{api.ids()['Mei']}/", {"label": "tall"})
    played = api.create(session + "rounds/", {"scores": [None, 3, -1, -1, -1], "sitting_out": [0]})

    shown = [played, *api.all(session + "rounds/"), api.get(session + "sheet/")["rows"][0]["round"]]
    shown += [api.get(session + "rounds/1/"), api.post(session + "undo/")]
    assert [each["names"] for each in shown] == [[None, "王", "张三", "阿强", "Mei (tall)"]] * 5


def test_stored_rounds_hold_no_names_and_are_repeated_with_todays(api):
    session, ids = api.open(), api.ids()
    writes = [
        ("rounds/", BLACK_SWEEP),
        ("rounds/batch/", {"rounds": [SOLO_WIN]}),
        ("swap/", {"players": [ids["王"], ids["张三"]], "first": 1, "last": 2, **WHY}),
        ("undo/", {}),
    ]

    def send():
        return [api.request("POST", session + path, body, headers=key(path)).content.decode() for path, body in writes]

    first = send()
    assert all('"Mei"' in each for each in first)
    for stored in StoredAnswer.objects.all():
        packed = json.loads(stored.body).get("results", {}).get("$packed")
        assert "Mei" not in (zlib.decompress(b64decode(packed)).decode() if packed else stored.body)

    api.post(f"players/{ids['Mei']}/erase/")
    assert send() == [each.replace('"Mei"', f'"Player {ids["Mei"]}"') for each in first]


def test_the_history_shows_who_reported_each_version_and_no_other(cast, api):
    session, ids = api.open(), api.ids()
    api.create(session + "rounds/", {**BLACK_SWEEP, "reported_by": person("w", "watcher")})
    batch = [{**SOLO_WIN, "reported_by": ids["王"]}, SOLO_WIN, {**SOLO_WIN, "reported_by": {"name": "mei"}}]
    api.create(session + "rounds/batch/", {"rounds": batch})
    api.put(session + "rounds/1/", {**SOLO_WIN, **WHY})
    api.post(session + "swap/", {"players": [ids["王"], ids["张三"]], "first": 2, "last": 2, **WHY})
    api.post(session + "undo/", {"reported_by": {"external_id": "w"}})
    api.post(session + "rounds/4/restore/", WHY)
    api.create(session + "rounds/", {**SOLO_WIN, "before": 1, "reported_by": ids["阿强"]})
    api.post(session + "void/", WHY)

    assert [reporters(api, session, number) for number in range(1, 6)] == [
        ["watcher", None, None],
        ["王", None, None],
        [None, None],
        ["Mei", "watcher", None, None],
        ["阿强", None],
    ]
    assert list(club_findings(cast.club)) == []


def test_a_reporter_follows_a_merge_and_an_erasure_in_the_api_and_the_admin(cast, api):
    session = api.open()
    api.create(session + "rounds/", {**BLACK_SWEEP, "reported_by": person("w", "watcher")})
    page = f"/admin/play/round/{cast.club.sessions.get().rounds.get().pk}/change/"
    assert "watcher" in cast.owner.browser.get(page).content.decode()

    ids = api.ids()
    api.post(f"players/{ids['watcher']}/merge/", {"into": ids["Mei"]})
    assert api.get(session + "rounds/1/")["history"][0]["reported_by"] == ids["Mei"]
    api.post(f"players/{ids['Mei']}/erase/")
    assert reporters(api, session, 1) == [f"Player {ids['Mei']}"]


def test_a_reporter_is_made_only_with_the_round(api):
    session, by = api.open(), {"reported_by": person("w", "watcher")}
    api.post(session + "rounds/", {**BLACK_SWEEP, **by, "dry_run": True})
    api.post(session + "rounds/", {**BLACK_SWEEP, **by, "finish": []}, 422)
    api.post(session + "undo/", by, 409)
    batch = [{**BLACK_SWEEP, **by}, {**BLACK_SWEEP, "reported_by": {"name": "nobody"}}]

    refusal = api.post(session + "rounds/batch/", {"rounds": batch}, 422)
    assert (refusal["code"], refusal["errors"][0]["pointer"]) == ("unknown_player", "/rounds/1/reported_by")
    assert (sorted(api.ids()), api.all(session + "rounds/")) == (sorted(FOUR), [])


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_reporter_is_of_this_club_and_for_a_link_of_this_table(cast, api, dry_run):
    session, body = api.open(), {**BLACK_SWEEP, "dry_run": dry_run}
    stranger, absent = (each.create("players/", {"name": "absent"})["id"] for each in (cast.outsider, api))
    link = Api(api.create(session + "links/", {"role": "scorer"})["token"])

    assert api.post(session + "rounds/", {**body, "reported_by": stranger}, 422)["code"] == "unknown_player"
    for reporter in (absent, person("w", "watcher")):
        assert link.post(session + "rounds/", {**body, "reported_by": reporter}, 422)["code"] == "not_at_this_table"


def test_undo_goes_back_in_order_of_play_and_a_retry_voids_no_other(api):
    session = api.open()
    api.create(session + "rounds/batch/", {"rounds": [BLACK_SWEEP, SOLO_WIN]})
    api.create(session + "rounds/", {**SOLO_WIN, "before": 1})

    undone = [api.post(session + "undo/", headers=key(message)) for message in "aabcb"]
    assert [(each["number"], each["voided"]) for each in undone] == [(number, True) for number in (2, 2, 1, 3, 1)]
    assert api.post(session + "undo/", expect=409)["code"] == "nothing_to_undo"
    assert set(api.totals(session).values()) == {0}


def test_undo_in_a_closed_session_takes_an_admin(cast):
    session = cast.scorer.open()
    cast.scorer.create(session + "rounds/", BLACK_SWEEP)
    cast.scorer.post(session + "close/")

    assert cast.scorer.post(session + "undo/", expect=403)["code"] == "closed_needs_admin"
    assert cast.admin.post(session + "undo/", WHY)["voided"]


def test_sessions_are_found_by_the_start_of_their_external_id(api):
    for external_id in ("a_/1", "A_/2", "ab/3", "a_/4", ""):
        api.open(external_id=external_id)

    assert [each["external_id"] for each in api.all("sessions/?external_id_prefix=a_/")] == ["a_/1", "a_/4"]
