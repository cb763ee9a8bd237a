"""Bigger events: cuts, teams, substitutes, byes, and what the results sheet shows of them."""

import pytest

from ledger.upkeep.verifying import club_findings
from tests.html_forms import Form, text_of
from tests.ledger.nights.room import Evening, at, named

SWISS = {"ranking": "match_points", "pairing": "swiss", "seed": 1}
ONE_TO_FOUR = {"scores": [9, 1, -4, -6]}


def order(evening):
    return [line["player"] for line in evening.standings()]


def played(evening, number):
    tables = evening.start(number)["plan"][number - 1]
    evening.play(number, ONE_TO_FOUR)
    return tables


def in_teams(count, teams):
    return [{**each, "team": f"T{at % teams}"} for at, each in enumerate(named(count))]


@pytest.mark.parametrize("pairing", ["swiss", "mixed"])
def test_those_cut_follow_all_who_went_further_in_their_order_at_the_cut(cast, api, pairing):
    cuts = [{"after": 1, "keep": 12}, {"after": 2, "keep": 8}]
    evening = Evening(api, 16, seatings=4, cuts=cuts, final=4, **SWISS | {"pairing": pairing})
    assert evening.get()["cuts"] == cuts and evening.get()["plan"][1:] == [[], [], []]
    played(evening, 1)
    out = []
    for number, keep in ((2, 12), (3, 8), (4, 4)):
        standing = [each for each in order(evening) if each not in out]
        assert set(at(played(evening, number))) == set(standing[:keep])
        assert evening.get()["sitting_out"][number - 1] == [] or number == 4
        out = standing[keep:] + out
        assert order(evening)[keep:] == out
    assert evening.do("check-in", players=[{"name": "迟到"}])["sitting_out"][3] == evening.get()["sitting_out"][3]
    evening.do("end")
    lines = evening.standings()[:16]
    assert [line["cut_after"] for line in lines] == [None] * 4 + [3] * 4 + [2] * 4 + [1] * 4
    assert {line["byes"] for line in lines} == {0} and club_findings(cast.club) == []
    assert text_of(cast.admin.browser.get(evening.page("results/"))).count("Cut after seating") == 3


def test_a_cut_follows_corrections_and_leavers_until_its_seating_starts(api):
    evening = Evening(api, 8, seatings=3, cuts=[{"after": 1, "keep": 4}], **SWISS)
    played(evening, 1)
    evening.do("seatings/1/end")
    api.put(f"{evening.sessions(1)[0]}rounds/1/", {"scores": [-6, -4, 1, 9], "reason": "upside down"})
    leader, *others = order(evening)
    evening.do("check-out", players=[leader])
    assert set(at(played(evening, 2))) == set(others[:4])
    evening.do("check-in", players=[leader])
    assert set(at(played(evening, 3))) == set(others[:4]) and order(evening)[4] == leader
    assert api.patch(evening.path, {"cuts": []}, 422)["code"] == "bad_cuts"


@pytest.mark.parametrize(
    "asked",
    [
        {"cuts": [{"after": 0, "keep": 8}]},
        {"cuts": [{"after": 5, "keep": 8}]},
        {"cuts": [{"after": 1, "keep": 3}]},
        {"cuts": [{"after": 1, "keep": 8}, {"after": 2, "keep": 8}]},
        {"cuts": [{"after": 1, "keep": 8}, {"after": 1, "keep": 4}]},
        {"cuts": [{"after": 1, "keep": 4}], "final": 8},
    ],
)
def test_cuts_that_cannot_be_played_are_refused(api, asked):
    assert api.post("nights/", {"game": "niugui", **asked}, 422)["code"] == "bad_cuts"


def test_cuts_are_typed_in_the_admin(cast, api):
    evening = Evening(api, 4)
    form = Form(cast.admin.browser, evening.page("settings/"))
    assert "two numbers" in form.refused(cuts="16").errors["cuts"] and "cuts" in form.refused(cuts="9: 8").errors
    form.save(cuts="第３轮后 16，4：8")
    assert evening.get()["cuts"] == [{"after": 3, "keep": 16}, {"after": 4, "keep": 8}]
    again = Form(cast.admin.browser, form.url)
    assert again.values["cuts"] == ["3: 16, 4: 8"]
    again.save(cuts="")
    assert evening.get()["cuts"] == []


@pytest.mark.parametrize("ending", [{"final": 8}, {"cuts": [{"after": 2, "keep": 8}]}])
@pytest.mark.parametrize("pairing", ["swiss", "mixed"])
def test_teams_count_the_seatings_open_to_all_and_stay_apart_afterwards(api, ending, pairing):
    evening = Evening(api, in_teams(16, 8), seatings=3, **SWISS | {"pairing": pairing}, **ending)
    for number in (1, 2):
        played(evening, number)
    teams, team_of = api.get(f"{evening.path}result/")["teams"], evening.by_player("team")
    tables = played(evening, 3)
    assert len({team_of[each] for each in at(tables)}) < 8
    assert [len({team_of[each] for each in table}) for table in tables] == [4, 4]
    result = api.get(f"{evening.path}result/")
    assert [each | {"members": 0} for each in result["teams"]] == [each | {"members": 0} for each in teams]
    assert result["team_seatings"] == 2


def test_a_substitute_takes_over_a_place_and_its_points(cast, api):
    evening = Evening(api, in_teams(8, 4), seatings=3, **SWISS)
    (first, *_), (other, *_) = played(evening, 1)
    paired, before = evening.do("seatings/1/end")["plan"][1], evening.standings()
    path = f"{evening.path}players/{first}/substitute/"
    assert api.post(path, {"player": other}, 409)["code"] == "already_entered"
    Form(cast.admin.browser, evening.page(f"substitute/?player={first}")).save(player="替补")
    new = api.ids()["替补"]
    taken_over = {"player": new, "name": "替补", "substitute_for": [first]}
    assert evening.standings() == [each | taken_over if each["player"] == first else each for each in before]
    assert "has been corrected" not in text_of(cast.admin.browser.get(evening.page("change/")))
    assert evening.do("check-in", 409, players=[first])["code"] == "place_given_up"
    assert played(evening, 2) == [[new if each == first else each for each in table] for table in paired]
    assert "in place of" in text_of(cast.admin.browser.get(evening.page("results/")))
    # And back again, in the middle of a seating.
    figures = evening.by_player("total", "match_points", "draw", "team")[new]
    api.post(f"{evening.path}players/{new}/substitute/", {"player": first})
    assert (
        first in at(evening.seated(2)) and evening.by_player("total", "match_points", "draw", "team")[first] == figures
    )
    ledger = {line["player"]: line for line in api.all("standings/?game=niugui")}
    assert (ledger[first]["total"], ledger[first]["rounds"], ledger[new]["rounds"]) == (9, 1, 1)
    api.post(f"players/{new}/merge/", {"into": first})
    assert len(evening.standings()) == 8 and club_findings(cast.club) == []


def test_the_leader_checked_out_by_mistake_finds_the_pairing_as_it_was(api):
    evening = Evening(api, 17, seatings=3, **SWISS)
    played(evening, 1)
    paired, leader = evening.do("seatings/1/end")["plan"][1], order(evening)[0]
    evening.do("check-out", players=[leader])
    assert evening.do("check-in", players=[leader])["plan"][1] == paired


def test_every_bye_goes_to_the_lowest_placed_of_those_who_have_had_fewest(api):
    evening = Evening(api, 6, seatings=6, **SWISS)
    played(evening, 1)
    for number in range(2, 7):
        due = sorted(evening.standings(), key=lambda line: (line["byes"], -line["place"]))[:2]
        assert set(order(evening)) - set(at(played(evening, number))) == {line["player"] for line in due}


def test_the_organiser_is_shown_a_rematch_that_is_left(cast, api):
    evening = Evening(api, 8, seatings=2, **SWISS)
    played(evening, 1)
    night = evening.do("seatings/1/end")
    assert night["warning_codes"] == ["rematch"] and len(night["rematches"]) == 4
    assert text_of(cast.admin.browser.get(evening.page("change/"))).count("have met.") == 4


@pytest.mark.parametrize(("scores", "shown"), [([9, 1, -4, -6], 0), ([9, 1, -5, -5], 2)])
def test_the_sheet_shows_a_draw_only_where_it_decided(cast, api, scores, shown):
    evening = Evening(api, 4, seatings=1, **SWISS)
    evening.start(1)
    evening.play(1, {"scores": scores})
    sheet = text_of(cast.admin.browser.get(evening.page("results/"))).partition("Ranked by")[0]
    assert sum(f" {line['draw']} " in sheet for line in evening.standings()) == shown
    assert ("Draw" in sheet) == bool(shown) and "6 ( +9 )" in sheet
