import pytest

from ledger.play import swapping
from ledger.upkeep.verifying import club_findings
from tests.cast import FOUR, SOLO_WIN

WHY = {"reason": "a mistake"}
KEY = {"Idempotency-Key": "k"}


@pytest.fixture
def session(api):
    """Five rounds that 王 won, of which the second is void."""
    path = api.open()
    api.create(path + "rounds/batch/", {"rounds": [SOLO_WIN] * 5})
    api.post(path + "rounds/2/void/", WHY)
    return path


def a_swap(api):
    return {"players": [api.ids()["王"], api.ids()["Mei"]], "first": 1, "last": 5, **WHY}


def test_a_session_is_voided_whole_and_comes_back_round_by_round(cast, session):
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


def test_a_swap_answers_with_every_round_and_again_on_a_retry(api, session):
    swapped = api.post(session + "swap/", a_swap(api), headers=KEY)

    assert [each["players"][0] for each in swapped["results"]] == [api.ids()["Mei"]] * 5
    assert api.post(session + "swap/", a_swap(api), headers=KEY) == swapped
    assert api.totals(session) == {"王": -12, "张三": -12, "阿强": -12, "Mei": 36}


def test_a_swap_is_planned_again_if_a_round_is_corrected_before_it_has_the_lock(cast, api, session, monkeypatch):
    def plan_and_be_overtaken(*arguments):
        monkeypatch.undo()
        swap = swapping.plan_swap(*arguments)
        api.put(session + "rounds/1/", {"scores": [1, 0, 0, -1], **WHY})
        return swap

    monkeypatch.setattr(swapping, "plan_swap", plan_and_be_overtaken)
    swapped = api.post(session + "swap/", a_swap(api))["results"]

    assert (swapped[0]["scores"], swapped[0]["version"], swapped) == ([1, 0, 0, -1], 3, api.all(session + "rounds/"))
    assert (api.totals(session), club_findings(cast.club)) == ({"王": -10, "张三": -9, "阿强": -9, "Mei": 28}, [])


def test_a_swap_that_is_refused_names_the_row_of_the_sheet(api, session):
    swap = {**a_swap(api), "last": 6}
    api.patch(session, {"players": [{"name": name} for name in [*FOUR[:3], "老五"]]})
    api.create(session + "rounds/", SOLO_WIN)

    problem = api.post(session + "swap/", swap, 422)
    assert (problem["detail"], problem["number"]) == ("These two didn't both have a seat in round 5.", 6)
    api.post(session + "rounds/6/void/", WHY)
    assert "the void round after round 4" in api.post(session + "swap/", swap, 422)["detail"]
