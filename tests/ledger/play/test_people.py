import pytest
from django.apps import apps

from ledger.clubs.models import Player
from ledger.clubs.players import MatchedPlayers, resolve_players
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN

WHY = {"reason": "a mistake"}


@pytest.mark.parametrize("typed", ["josé li", " JOSÉ　 LI ", "Jose\u0301 Li", "Ｊｏｓé Ｌｉ", "José\u200b Li"])
def test_a_name_is_matched_however_it_is_typed(api, typed):
    jose = api.create("players/", {"name": "José Li"})

    assert api.post("players/", {"name": typed}, 409)["player"] == jose
    assert api.get(api.open("niuniu", [typed, "🐮"]))["players"][0] == jose["id"]


def test_two_people_share_a_name_if_a_label_tells_them_apart(api):
    elder, younger = (api.create("players/", {"name": "王", "label": label}) for label in "大小")
    unclear = {"game": "niuniu", "players": [{"name": "李"}, {"name": "王"}]}
    clear = {"game": "niuniu", "players": [{"name": "王", "label": "小"}, {"id": elder["id"]}]}

    assert api.post("sessions/", unclear, 409)["candidates"] == [elder, younger]
    assert api.create("sessions/", clear)["players"] == [younger["id"], elder["id"]]


def test_external_ids_are_unique_in_a_club_and_can_be_looked_up(cast):
    api, player = cast.owner, {"name": "王", "external_id": "wx-1"}
    made = api.create("players/", player)
    api.open(external_id="night-1")

    assert api.post("players/", {**player, "name": "李"}, 409)["code"] == "external_id_taken"
    assert api.all("players/?external_id=wx-1") == [made]
    again = {"game": "niuniu", "players": [{"name": "a"}, {"name": "b"}], "external_id": "night-1"}
    assert api.post("sessions/", again, 409)["session"] == api.all("sessions/?external_id=night-1")[0]["id"]
    cast.outsider.create("players/", player)


@pytest.fixture
def twice(api):
    """One person who has played as 王 and as 老王."""
    sessions = api.open(), api.open(names=["老王", *FOUR[1:]])
    api.create(sessions[0] + "rounds/", SOLO_WIN)
    api.create(sessions[1] + "rounds/", BLACK_SWEEP)
    return sessions, api.ids()


def test_a_merge_moves_no_entry_keeps_the_old_name_as_an_alias_and_can_be_undone(api, twice):
    (_, second), ids = twice
    journal, standings = api.all("journal/"), api.all("standings/?game=niugui")

    kept = api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})
    assert kept["aliases"] == [{"id": ids["老王"], "name": "老王"}]
    top = api.all("standings/?game=niugui")[0]
    assert (top["name"], top["total"], top["rounds"]) == ("王", 11, 2)
    assert (api.totals(second)["王"], api.all(second + "rounds/")[0]["players"][0]) == (2, ids["王"])
    assert api.get(api.open("niuniu", ["老王", "李"]))["players"][0] == ids["王"]
    assert ("老王" in api.ids(), api.all("journal/")) == (False, journal)

    api.post(f"players/{ids['老王']}/unmerge/")
    assert api.all("standings/?game=niugui") == standings


def test_merges_chain_and_never_go_round(api, twice):
    _, ids = twice
    third = api.create("players/", {"name": "Wang"})["id"]
    api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})
    api.post(f"players/{ids['王']}/merge/", {"into": third})

    assert api.standings()["Wang"] == 11
    assert api.post(f"players/{third}/merge/", {"into": ids["老王"]}, 422)["code"] == "merge_into_self"
    assert api.post(f"players/{third}/merge/", {"into": ids["Mei"]}, 409)["code"] == "played_together"
    api.post(f"players/{ids['王']}/unmerge/")
    assert api.standings()["王"] == 11


def test_nobody_comes_to_play_against_themselves(api, twice):
    (first, _), ids = twice
    assert api.post(f"players/{ids['Mei']}/merge/", {"into": ids["王"]}, 409)["code"] == "played_together"
    api.post(first + "rounds/1/void/", WHY)
    assert api.post(f"players/{ids['Mei']}/merge/", {"into": ids["王"]}, 409)["code"] == "both_seated"
    api.post(first + "close/")
    api.post(f"players/{ids['Mei']}/merge/", {"into": ids["王"]})
    api.post(first + "reopen/")

    assert api.post(first + "rounds/1/restore/", WHY, 409)["code"] == "same_person_twice"
    assert api.post(first + "rounds/", SOLO_WIN, 409)["code"] == "same_person_twice"


def test_renaming_and_retiring(api, twice):
    (first, _), ids = twice
    assert api.patch(f"players/{ids['王']}/", {"name": "mei"}, 409)["code"] == "name_taken"
    api.patch(f"players/{ids['王']}/", {"name": "王一", "retired": True})

    assert api.standings()["王一"] == 9
    seating = {"game": "niuniu", "players": [{"name": "王一"}, {"name": "李"}]}
    assert api.post("sessions/", seating, 409)["code"] == "player_retired"
    assert api.create(first + "rounds/", SOLO_WIN)["number"] == 2
    api.patch(f"players/{ids['王']}/", {"retired": False})
    api.create("sessions/", seating)


def test_erasing_leaves_the_name_nowhere_and_the_numbers_as_they_were(api):
    key = {"Idempotency-Key": "k"}
    body = {"game": "niuniu", "players": [{"name": "覃小明"}, {"name": "李"}], "title": "覃小明的生日"}
    session = f"sessions/{api.create('sessions/', body, headers=key)['id']}/"
    person, alias = api.ids()["覃小明"], api.create("players/", {"name": "Al", "external_id": "wx-ming"})["id"]
    api.post(f"players/{alias}/merge/", {"into": person})
    api.create(session + "rounds/", {"scores": [1, -1]})
    api.put(session + "rounds/1/", {"scores": [5, -5], "reason": "覃小明 won, al also says"})
    api.put(session + "rounds/1/", {"scores": [7, -7], "reason": "again"})
    api.create(session + "adjustments/", {"player": api.ids()["李"], "amount": -1, "reason": "看了覃小明的牌"})

    api.post(f"players/{person}/erase/")
    everything = str([list(model.objects.values_list()) for model in apps.get_models()])
    assert [text for text in ("覃小明", "wx-ming", "'Al'") if text in everything] == []
    assert api.get(session + "rounds/1/")["history"][1]["reason"] == "■ won, ■ also says"
    assert api.standings("niuniu") == {f"Player {person}": 7, "李": -8}
    assert api.create("sessions/", body, headers=key)["totals"][0]["name"] == f"Player {person}"
    assert api.create("players/", {"name": "覃小明"})["id"] != person


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("王", "王建国生日局", "王建国生日局"),
        ("王", "大王算错了", "大王算错了"),
        ("王", "王的生日，给王加分，王", "■的生日，给■加分，■"),
        ("张三", "张三丰替张三记的", "张三丰替■记的"),
        ("José", "josé, not Josée", "■, not Josée"),
        ("Ann", "Ann Lee and Ann", "Ann Lee and ■"),
    ],
)
def test_erasing_leaves_other_words_and_other_peoples_names(api, name, typed, left):
    session = api.open("niuniu", [name, "张三丰", "Ann Lee"], title=typed)

    api.post(f"players/{api.ids()[name]}/erase/")

    assert api.get(session)["title"] == left


@pytest.mark.parametrize("resting", [0, 4])
def test_two_seats_that_are_merged_become_one_and_the_table_plays_on(api, resting):
    session = api.open(names=[*FOUR, "老王"])
    before, ids = api.patch(session, {"sitting_out": [resting]}), api.ids()

    api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})

    after = api.get(session)
    assert (sorted(after["players"]), after["sitting_out"]) == (sorted(ids[name] for name in FOUR), [])
    api.post(session + "rounds/", {**SOLO_WIN, "setup": before["setup"]}, 409)
    assert api.create(session + "rounds/", SOLO_WIN)["players"] == after["players"]


def test_what_is_given_during_a_merge_goes_back_with_its_player(api, twice):
    (_, second), ids = twice
    before = api.standings()
    api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})
    api.patch(second, {"players": api.get(second)["players"][::-1]})

    assert api.create(second + "adjustments/", {"player": ids["王"], "amount": -50, **WHY})["player"] == ids["王"]
    api.create("adjustments/", {"game": "niugui", "player": ids["老王"], "amount": -100, **WHY})
    api.create(second + "rounds/", {"scores": [-1, 0, 0, 1], "players": api.get(second)["players"]})
    api.post(f"players/{ids['老王']}/unmerge/")

    assert (api.standings()["王"], api.standings()["老王"]) == (before["王"], before["老王"] - 149)


def test_a_thousand_names_take_a_handful_of_statements(cast, django_assert_max_num_queries):
    references = [{"name": f"客人{index // 2}", "label": "大小"[index % 2]} for index in range(1000)]

    with django_assert_max_num_queries(16):
        made = resolve_players(cast.club, references)
    with django_assert_max_num_queries(2):
        assert resolve_players(cast.club, references) == made
    assert list(Player.objects.order_by("id").values("name", "label")) == references


def test_names_matched_before_the_lock_follow_what_changed_meanwhile(api, cast):
    alias, person = (api.create("players/", {"name": name})["id"] for name in ("老王", "王"))
    for_a_namesake, for_a_merge = (MatchedPlayers(cast.club, [{"name": name}]) for name in ("李", "老王"))
    namesake = api.create("players/", {"name": "李"})["id"]
    assert [each.pk for each in for_a_namesake.store()] == [namesake]
    api.post(f"players/{alias}/merge/", {"into": person})
    assert [each.pk for each in for_a_merge.store()] == [person]
    assert Player.objects.count() == 3


def test_a_table_in_play_follows_a_merge_and_its_undoing_between_two_rounds(api):
    session = api.open()
    seats, twin = api.get(session)["players"], api.create("players/", {"name": "老王"})["id"]
    as_twin = {**SOLO_WIN, "players": [twin, *seats[1:]]}
    api.create(session + "rounds/", SOLO_WIN)

    api.post(f"players/{twin}/merge/", {"into": seats[0]})
    assert api.create(session + "rounds/", as_twin)["players"] == seats
    api.post(f"players/{twin}/unmerge/")
    assert api.post(session + "rounds/", as_twin, 422)["code"] == "not_seated"
