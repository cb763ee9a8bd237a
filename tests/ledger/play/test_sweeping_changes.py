import pytest

from ledger.clubs.locking import club_write
from ledger.play import sweeping_changes
from ledger.play.corrections import swap_players
from ledger.play.models import Session
from ledger.play.tasks import finish_changes
from ledger.upkeep.verifying import club_findings
from tests.cast import FOUR, SOLO_WIN

WHY = {"reason": "a mistake"}
KEY = {"Idempotency-Key": "k"}


@pytest.fixture(params=[60, 2], ids=["at once", "in turns"])
def turns(request, monkeypatch):
    monkeypatch.setattr(sweeping_changes, "AT_ONCE", request.param)
    monkeypatch.setattr(sweeping_changes, "IN_A_TURN", 2)


@pytest.fixture
def session(api):
    """Five rounds that 王 won, of which the second is void."""
    path = api.open()
    api.create(path + "rounds/batch/", {"rounds": [SOLO_WIN] * 5})
    api.post(path + "rounds/2/void/", WHY)
    return path


def a_swap(api):
    return {"players": [api.ids()["王"], api.ids()["Mei"]], "first": 1, "last": 5, **WHY}


def test_a_session_is_voided_whole_and_comes_back_round_by_round(cast, session, turns):
    api = cast.scorer
    api.create(session + "adjustments/", {"player": api.ids()["王"], "amount": -5, **WHY})

    voided = api.post(session + "void/", WHY, headers=KEY)

    assert (voided["closed"], voided["voided"], {line["total"] for line in voided["totals"]}) == (True, True, {0})
    assert api.post(session + "void/", WHY, headers=KEY) == voided
    assert (any(api.standings().values()), api.all(session + "rounds/?voided=false")) == (False, [])
    assert api.post(session + "void/", WHY, 403)["code"] == "closed_needs_admin"
    journal = cast.admin.all("journal/")
    assert cast.admin.post(session + "void/", WHY)["voided"] and cast.admin.all("journal/") == journal
    cast.admin.post(session + "rounds/3/restore/", WHY)
    assert (api.get(session)["voided"], api.totals(session)["王"]) == (False, 9)


def test_a_swap_answers_with_every_round_and_again_on_a_retry(api, session, turns):
    swapped = api.post(session + "swap/", a_swap(api), headers=KEY)

    assert [each["players"][0] for each in swapped["results"]] == [api.ids()["Mei"]] * 5
    assert api.post(session + "swap/", a_swap(api), headers=KEY) == swapped
    assert api.totals(session) == {"王": -12, "张三": -12, "阿强": -12, "Mei": 36}


def test_the_service_function_gives_the_swapped_rounds(api, session, turns):
    rounds = swap_players(api.caller, Session.objects.get().pk, a_swap(api)["players"], 3, 5, "why")

    assert [(each.number, each.seats[0]) for each in rounds] == [(number, api.ids()["Mei"]) for number in (3, 4, 5)]


@pytest.mark.parametrize("turns", [2], indirect=True)
def test_a_long_swap_that_is_cut_short_is_finished_once_by_beat(cast, api, session, turns, monkeypatch):
    class Killed(BaseException):
        pass

    def kill(seconds):
        raise Killed

    twin = api.create("players/", {"name": "老王"})["id"]
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(sweeping_changes.time, "sleep", kill)
        api.post(session + "swap/", a_swap(api), headers=KEY)
    assert (api.totals(session)["Mei"], club_findings(cast.club)) == (0, [])

    api.post(session + "swap/", a_swap(api), headers=KEY)
    api.create(session + "rounds/", SOLO_WIN)
    assert api.request("POST", session + "rounds/5/void/", WHY, expect=503)["Retry-After"] == "2"
    api.post(session + "rounds/", {**SOLO_WIN, "before": 1}, 503)
    api.post(f"players/{api.ids()['王']}/merge/", {"into": twin}, 503)
    finish_changes()

    assert api.totals(session) == {"王": -3, "张三": -15, "阿强": -15, "Mei": 33}
    api.post(session + "rounds/5/void/", WHY)


@pytest.mark.parametrize("turns", [2], indirect=True)
def test_beat_gives_way_to_a_request_that_is_still_making_the_change(api, session, turns, monkeypatch):
    monkeypatch.setattr(sweeping_changes, "IN_A_TURN", 1)
    with monkeypatch.context() as patch:
        patch.setattr(sweeping_changes, "after_write", lambda callback: None)
        api.post(session + "swap/", a_swap(api))

    def the_request_takes_a_turn(seconds):
        row = Session.objects.get()
        with club_write(row.club_id):
            sweeping_changes._take_turn(api.caller, row, row.unfinished, 1)

    monkeypatch.setattr(sweeping_changes.time, "sleep", the_request_takes_a_turn)
    finish_changes()

    assert Session.objects.get().unfinished["start"] == 3


def test_a_swap_that_is_refused_names_the_row_of_the_sheet(api, session):
    swap = {**a_swap(api), "last": 6}
    api.patch(session, {"players": [{"name": name} for name in [*FOUR[:3], "老五"]]})
    api.create(session + "rounds/", SOLO_WIN)

    problem = api.post(session + "swap/", swap, 422)
    assert (problem["detail"], problem["number"]) == ("These two didn't both have a seat in round 5.", 6)
    api.post(session + "rounds/6/void/", WHY)
    assert "the void round after round 4" in api.post(session + "swap/", swap, 422)["detail"]
