import pytest
from openskill.models import PlackettLuce

from ledger.stats import player_figures
from ledger.stats.catching_up import catch_up
from ledger.stats.ratings import MODEL, rate_sides
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN

DRAW = {"spade_2": 0, "spade_3": 1, "finish": [0, 2, 3, 1]}
SOLO_CAUGHT = {"spade_2": 1, "spade_3": 1, "finish": [2, 0, 3]}
RED_SWEEP = {"spade_2": 1, "spade_3": 2, "finish": [3, 0]}
BLACK_LOSES = {"spade_2": 0, "spade_3": 2, "finish": [1, 3]}


def play(api, session, day, *rounds):
    for entered in rounds:
        api.create(session + "rounds/", {**entered, "played_at": f"2026-03-{day:02}T21:00"})


@pytest.fixture
def stats(cast, api):
    def caught_up(name, game="niugui"):
        catch_up(cast.club.pk)
        return api.get(f"players/{api.ids()[name]}/stats/?game={game}")

    return caught_up


def record(won, drawn, lost, points):
    return {"rounds": won + drawn + lost, "won": won, "drawn": drawn, "lost": lost, "points": points}


def by_name(pairings):
    return {each["name"]: each["record"] for each in pairings}


def test_three_nights_of_niugui(api, stats):
    session = api.open()
    play(api, session, 1, BLACK_SWEEP, SOLO_WIN, SOLO_CAUGHT, DRAW)  # +2 +9 +3 0
    play(api, session, 2, RED_SWEEP)  # +2
    play(api, session, 3, BLACK_LOSES, BLACK_LOSES)  # -2 -2
    wang = stats("王")
    assert (wang["standing"]["total"], wang["standing"]["place"], wang["nights"]) == (12, 1, 3)
    assert wang["record"] == record(4, 1, 2, 12)
    assert wang["round_streaks"] == {"current": -2, "longest_winning": 3, "longest_losing": 2}
    assert wang["night_streaks"] == {"current": -1, "longest_winning": 2, "longest_losing": 1}
    assert [(each["day"], each["total"]) for each in wang["best_nights"]] == [("2026-03-01", 14), ("2026-03-02", 2)]
    assert [each["total"] for each in wang["worst_nights"]] == [-4]
    assert [each["balance"] for each in wang["history"]] == [14, 16, 12]
    assert by_name(wang["head_to_head"])["Mei"] == record(2, 1, 2, 2)  # +1 +3 0 -1 -1
    niugui = wang["niugui"]
    assert (niugui["places"], niugui["unplaced"]) == ([3, 2, 0, 0], 2)
    assert (niugui["as_black"], niugui["as_red"]) == (record(1, 1, 2, -2), record(2, 0, 0, 5))
    assert niugui["alone"] == record(1, 0, 0, 9)
    assert niugui["solos"] == {"made": 1, "escaped": 0, "was_caught": 0, "faced": 1, "caught": 1}
    assert by_name(niugui["partners"]) == {
        "阿强": record(1, 0, 2, -2),
        "张三": record(0, 1, 0, 0),
        "Mei": record(1, 0, 0, 2),
    }
    assert stats("张三")["niugui"]["solos"] == {"made": 0, "escaped": 0, "was_caught": 1, "faced": 1, "caught": 0}


def test_equal_partners_share_a_place_and_a_lucky_one_has_none(api, stats):
    session = api.open()
    for partner, count in ((1, 5), (2, 6), (3, 1)):
        play(api, session, 1, *[{"spade_2": 0, "spade_3": partner, "finish": [0, partner]}] * count)
    assert {each["name"]: each["place"] for each in stats("王")["niugui"]["partners"]} == {
        "张三": 1,
        "阿强": 1,
        "Mei": None,
    }


def test_ratings_are_openskills_in_order_of_play_not_of_entry(api, stats):
    session = api.open(names=[*FOUR, "莫叔"])
    for day, entered in ((3, {"scores": [-1, 1, 1, -1, None]}), (2, DRAW), (1, BLACK_SWEEP)):
        play(api, session, day, {**entered, "sitting_out": [4]})
    model = PlackettLuce()
    a, b, c, d = (model.rating() for _ in FOUR)
    (a, c), (b, d) = model.rate([[a, c], [b, d]])
    (a, b), (c, d) = model.rate([[a, b], [c, d]], ranks=[1, 1])
    (b, c), (a, d) = model.rate([[b, c], [a, d]])
    rating = stats("王")["niugui"]["rating"]
    assert (rating["mu"], rating["sigma"]) == pytest.approx((a.mu, a.sigma))
    assert (rating["rounds"], rating["provisional"], rating["rating"]) == (3, True, round(a.ordinal(), 1))
    best_first = sorted(zip(FOUR, (a, b, c, d), strict=True), key=lambda pair: -round(pair[1].ordinal(), 1))
    assert [each["name"] for each in api.all("ratings/")] == [name for name, _skill in best_first]
    assert stats("莫叔")["niugui"]["rating"] is None


def test_a_draw_pulls_the_favourites_down():
    """If these change with a release of OpenSkill, raise `FORMULA`."""
    strong, weak = rate_sides([MODEL.rating(30, 3), MODEL.rating(28, 2)], [MODEL.rating(20, 3), MODEL.rating(22, 3)], 0)
    assert (strong[0].mu, weak[0].mu) == pytest.approx((29.5801738, 20.4198262))


@pytest.mark.parametrize("lead", [-12, 0, 12])
def test_one_against_three_equals_is_an_even_match(lead):
    [alone], three = rate_sides([MODEL.rating()], [MODEL.rating() for _ in range(3)], lead)
    assert alone.mu - 25 == pytest.approx(3 * (25 - three[0].mu), abs=1e-9)
    assert (alone.mu > 25, alone.mu < 25) == (lead > 0, lead < 0)


def test_settled_ratings_share_places(cast, api):
    play(api, api.open(), 1, *[BLACK_SWEEP] * 30)
    catch_up(cast.club.pk)
    assert [each["place"] for each in api.all("ratings/")] == [1, 1, 3, 3]


def test_niuniu_as_banker_and_player_with_hands_beside_the_odds(api, stats):
    session = api.open("niuniu", FOUR[:3])
    bomb, eight, nothing = {"cards": "9S 9H 9C 9D 2S"}, {"type": "niu_8"}, {"type": "no_niu"}
    play(api, session, 1, {"banker": 0, "seats": [eight, bomb, nothing]})  # -4 +2
    play(api, session, 2, {"banker": 1, "seats": [bomb, eight, nothing]})  # +4
    play(api, session, 2, {"scores": [1, 2, -3]})
    wang = stats("王", "niuniu")
    niuniu = wang["niuniu"]
    assert (niuniu["as_banker"], niuniu["as_player"]) == (record(0, 0, 1, -2), record(1, 0, 0, 4))
    assert by_name(wang["head_to_head"]) == {"张三": record(1, 0, 2, 0), "阿强": record(2, 0, 0, 3)}
    assert (niuniu["hands"], niuniu["hands_under_other_rules"], niuniu["possible_hands"]) == (2, 0, 3_162_510)
    assert {each["type"]: each["seen"] for each in niuniu["hand_types"] if each["seen"]} == {"bomb": 1, "niu_8": 1}
    assert sum(each["expected"] for each in niuniu["hand_types"]) == pytest.approx(2)
    [rare] = niuniu["latest_rare_hands"]
    assert (rare["name"], rare["round"], rare["cards"], rare["score"]) == ("Bomb", 2, bomb["cards"].split(), 4)

    api.patch("", {"default_rules": {"niuniu": {"jokers": False, "specials": ["straight_flush", "full_house"]}}})
    niuniu = stats("王", "niuniu")["niuniu"]
    ways = {each["type"]: each["ways"] for each in niuniu["hand_types"]}
    assert (ways["full_house"], ways["bomb"], niuniu["possible_hands"]) == (3744, 0, 2_598_960)
    assert niuniu["hands_under_other_rules"] == 2


def test_with_no_banker_the_best_hand_meets_everyone(api, stats):
    session = api.open("niuniu", FOUR[:3], rules={"banker": "none"})
    play(api, session, 1, {"seats": [{"type": "niu_1"}, {"type": "niu_8"}, {"type": "niu_2"}]})
    wang = stats("王", "niuniu")
    assert wang["niuniu"]["without_banker"] == record(0, 0, 1, -2)
    assert by_name(wang["head_to_head"]) == {"张三": record(0, 0, 1, -2)}


def test_totals_are_right_while_the_rest_catches_up(api, stats):
    session = api.open("niuniu", FOUR[:2])
    play(api, session, 1, {"banker": 0, "seats": [{"type": "bomb"}, {"type": "niu_1"}]})
    assert not stats("王", "niuniu")["catching_up"]
    api.put(session + "rounds/1/", {"scores": [-7, 7], "reason": "why"})
    behind = api.get(f"players/{api.ids()['王']}/stats/?game=niuniu")
    assert (behind["catching_up"], behind["standing"]["total"], behind["record"]["points"]) == (True, -7, 4)
    assert behind["niuniu"]["latest_rare_hands"] == []
    assert not api.get("ratings/")["catching_up"]
    assert stats("王", "niuniu")["record"]["points"] == -7


def test_a_long_history_is_thinned_for_the_chart_and_whole_in_the_list(api, stats, monkeypatch):
    monkeypatch.setattr(player_figures, "POINTS_ON_A_CHART", 4)
    session = api.open()
    for day in range(1, 9):
        play(api, session, day, BLACK_SWEEP)
    assert [each["balance"] for each in stats("王")["history"]] == [2, 8, 14, 16]
    days = api.all(f"players/{api.ids()['王']}/days/?game=niugui&limit=3&from=2026-03-02")
    assert [each["balance"] for each in days] == [4, 6, 8, 10, 12, 14, 16]
    activity = api.all("activity/?game=niugui&limit=1&to=2026-03-02")
    assert activity == [{"day": f"2026-03-0{day}", "rounds": 1, "sessions": 1, "players": 4} for day in (1, 2)]


def test_a_statement_has_every_entry_of_every_alias_with_its_balance(api):
    first, second = api.open(), api.open(names=["老王", *FOUR[1:]])
    play(api, first, 1, BLACK_SWEEP)
    play(api, second, 2, SOLO_WIN)
    play(api, first, 3, BLACK_LOSES)
    api.post(second + "rounds/1/void/", {"reason": "misdeal"})
    ids = api.ids()
    api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})

    def lines(query):
        found = api.all(f"players/{ids['老王']}/statement/?game=niugui&{query}")
        return [(each["kind"], each["amount"], each["balance"], each["reason"]) for each in found]

    whole = [("round", 2, 2, ""), ("round", 9, 11, ""), ("round", -2, 9, ""), ("reversal", -9, 0, "misdeal")]
    assert lines("") == lines("limit=1") == lines("limit=3&order=newest")[::-1] == whole
    assert lines("from=2026-03-02&limit=2") == whole[1:]
    assert [line[2] for line in lines("from=0001-01-01&to=2026-03-02&order=newest&limit=1")] == [2, 11, 2]


@pytest.mark.parametrize("route", ["stats", "days", "statement"])
def test_another_clubs_player_and_a_missing_game_are_refused(cast, api, route):
    stranger = cast.outsider.create("players/", {"name": "Lee"})["id"]
    api.get(f"players/{stranger}/{route}/?game=niugui", 404)
    api.get(f"players/{10**30}/{route}/?game=niugui", 404)
    cast.outsider.get(f"players/{stranger}/{route}/", 400)
    cast.outsider.get(f"players/{stranger}/{route}/?game=niuniu")
