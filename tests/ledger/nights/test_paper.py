"""Paper slips: who they can name, and what they count as."""

from datetime import timedelta

import pytest

from ledger.nights import stand_ins
from ledger.stats.catching_up import catch_up
from ledger.upkeep.verifying import club_findings
from tests.html_forms import Form, text_of
from tests.ledger.nights.room import Evening

TOURNAMENT = {"ranking": "match_points", "pairing": "swiss", "seed": 1, "rounds": 8}
FIGURES = ("total", "rounds", "match_points", "byes")


def started(api, count, **settings):
    evening = Evening(api, count, **TOURNAMENT | {"seatings": 2} | settings)
    night = evening.start(1)
    return evening, night["plan"][0][0], night["sitting_out"][0]


@pytest.mark.parametrize("meanwhile", ["nothing", "the next seating"])
def test_a_table_that_broke_up_hands_in_its_slip(cast, api, meanwhile):
    evening, table, _resting = started(api, 8)
    assert evening.do("check-out", players=table[:1])["warning_codes"] == ["slip_owed"]
    if meanwhile == "the next seating":
        evening.do("seatings/1/end", force=True)
    totals = dict(zip(table, [9, 1, -4, -6], strict=True))
    night = evening.slip(totals, api=cast.scorer if meanwhile == "nothing" else api, rounds=5)
    figures = evening.by_player(*FIGURES)
    assert [figures[each] for each in table] == [(9, 5, 6, 0), (1, 5, 4, 0), (-4, 5, 2, 0), (-6, 5, 0, 0)]
    assert "slip_owed" not in night["warning_codes"] and club_findings(cast.club) == []
    evening.slip(totals, 403, api=cast.scorer)


def test_a_slip_names_the_leaver_and_the_stand_in_as_a_phone_would(cast, api):
    evening, (a, b, c, d), (e,) = started(api, 5)
    evening.do("check-out", players=[a])
    stranger = api.create("players/", {"name": "路人"})["id"]
    assert evening.slip({stranger: 0, b: 0, c: 0, d: 0, e: 0}, 409)["code"] == "wrong_players"
    assert evening.slip({a: (1, 9), b: -1, c: 0, d: 0, e: 0}, 422)["errors"][0]["pointer"] == "/totals/0/rounds"
    night = evening.slip({a: 5, b: -1, c: -2, d: -2}, rounds=3)
    assert not night["schedule"][0]["sessions"][0]["finished"]
    assert evening.slip({b: 3, c: -1, d: -1, e: -1}, 409)["code"] == "seats_changed"
    evening.slip({e: (7, 5), a: (5, 3), b: 2, c: -6, d: -8}, api=cast.scorer)
    assert evening.by_player(*FIGURES) == {
        a: (5, 3, 6, 0),
        e: (7, 5, 6, 0),
        b: (2, 8, 4, 0),
        c: (-6, 8, 2, 0),
        d: (-8, 8, 0, 0),
    }
    assert club_findings(cast.club) == []


def test_a_table_that_forms_again_keeps_one_slip(api):
    evening, (a, b, c, d), _resting = started(api, 4)
    evening.do("check-out", players=[a])
    late = evening.do("check-in", players=[{"name": "迟到"}])["players"][-1]
    evening.do("seatings/1/seat-waiting")
    assert evening.slip({a: 4, b: 3, c: 2, d: 1, late: -10})["warning_codes"] == []
    assert evening.by_player("match_points") == {a: (6,), b: (6,), c: (4,), d: (2,), late: (0,)}


def test_checking_out_asks_for_the_slip(cast, api):
    evening, (a, b, c, d), (e,) = started(api, 5)
    move = Form(cast.admin.browser, evening.page(f"move/?seating=1&player={a}"))
    move.values["leave"] = ["on"]
    desk = Form(cast.admin.browser, move.send()["Location"])
    assert "take its slip before they go" in text_of(desk.page)
    typed = {f"total_{who}": total for who, total in {a: 3, b: -1, c: -1, d: -1}.items()}
    assert "rounds" in desk.refused(**typed).errors
    desk.save(**typed, rounds=2)
    again = Form(cast.admin.browser, desk.url)
    again.save(**{f"total_{e}": 2, f"total_{b}": -3, f"rounds_{e}": 6}, rounds=8)
    assert evening.by_player("total", "rounds") == {a: (3, 2), b: (-3, 8), c: (-1, 8), d: (-1, 8), e: (2, 6)}


@pytest.mark.parametrize("count", [4, 5])
def test_a_check_out_by_mistake_is_undone_by_checking_in(cast, api, count):
    evening, table, _resting = started(api, count)
    before = evening.get()
    evening.do("check-out", players=table[:1])
    after = cast.scorer.post(f"{evening.path}check-in/", {"players": table[:1]})
    assert after == before and evening.seated(1) == [table]
    evening.play(1)


def test_a_stand_in_keeps_the_seat_once_the_table_has_moved_on(api, monkeypatch):
    evening, (a, *others), (e,) = started(api, 5)
    evening.do("check-out", players=[a])
    evening.play(1)
    assert evening.do("check-in", players=[a])["plan"][0] == [[e, *others]]
    evening.do("check-out", players=[e])
    monkeypatch.setattr(stand_ins, "A_MISTAKE_WITHIN", timedelta(0))
    assert evening.do("check-in", players=[e])["plan"][0] == [[a, *others]]


@pytest.mark.parametrize(("limit", "on_phone", "given", "counted"), [(8, 0, None, 8), (None, 0, None, 1), (8, 1, 6, 6)])
def test_a_slip_counts_its_rounds_and_stays_out_of_ratings_and_streaks(cast, api, limit, on_phone, given, counted):
    evening, table, _resting = started(api, 4, rounds=limit)
    for _ in range(on_phone):
        evening.play(1)
    totals = dict(zip(table, [2, 2, -2, -2], strict=True))
    assert evening.slip(totals, 422, rounds=0)["errors"][0]["pointer"] == "/rounds"
    assert evening.slip(totals, rounds=given)["schedule"][0]["sessions"][0]["rounds"] == counted
    assert {each["rounds"] for each in api.all("standings/?game=niugui&min_rounds=1")} == {counted}
    message = str(api.get(f"{evening.sessions(1)[0]}results/"))
    assert f"Rounds: {counted}" in message and "Best round" not in message
    catch_up(cast.club.pk)
    figures = api.get(f"players/{table[0]}/stats/?game=niugui")
    assert (figures["standing"]["rounds"], figures["rounds"], figures["nights"]) == (counted, counted, 1)
    assert figures["record"]["rounds"] == figures["round_streaks"]["longest_winning"] == on_phone
    assert {each["rounds"] for each in api.all("ratings/")} == ({on_phone} - {0})
    assert [each["rounds"] for each in api.all("activity/?game=niugui")] == [counted]
    assert club_findings(cast.club) == []


def test_a_slips_rounds_follow_it_through_corrections(cast, api):
    evening, table, _resting = started(api, 4)
    evening.slip(dict(zip(table, [9, 1, -4, -6], strict=True)))
    (session,) = evening.sessions(1)
    why = {"reason": "why"}
    for change, rounds in [
        (lambda: api.put(f"{session}rounds/1/", {"scores": [1, 9, -4, -6], **why}), 8),
        (lambda: api.post(f"{session}swap/", {"players": table[:2], "first": 1, "last": 1, **why}), 8),
        (lambda: api.create(f"{session}rounds/", {"scores": [1, -1, 0, 0], "before": 1}), 9),
        (lambda: api.post(f"{session}rounds/1/void/", why), 1),
        (lambda: evening.slip(dict.fromkeys(table, 0), rounds=4), 4),
        (lambda: api.post(f"{session}void/", why), 0),
    ]:
        change()
        assert set(evening.by_player("rounds").values()) == {(rounds,)} and club_findings(cast.club) == []


def test_a_slip_is_taken_at_niuniu_with_stacks(cast, api):
    evening = Evening(api, 3, "niuniu", seatings=1, rounds=5, rules={"stack": 10})
    (table,) = evening.start(1)["plan"][0]
    evening.slip(dict(zip(table, [15, -10, -5], strict=True)))
    assert evening.by_player("total", "rounds")[table[0]] == (15, 5) and club_findings(cast.club) == []
