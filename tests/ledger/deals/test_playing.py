import json
import random

import pytest

from games.cards import DECK
from ledger.deals.models import Deal
from ledger.events.models import Event
from ledger.upkeep.verifying import club_findings
from tests.cast import FOUR
from tests.refereed import THREE, Dealt, cards_in

pytestmark = pytest.mark.usefixtures("seeded_shuffle")


def test_the_plainest_client_plays_niugui_into_the_ledger(cast):
    deal = Dealt.niugui(cast.scorer)
    views = [deal.view(seat) for seat in range(4)]
    first = views[views[0]["turn"]]
    assert sorted(card for view in views for card in view["hand"]) == sorted(DECK)
    assert all("4D" in play for play in first["legal_plays"]) and not first["may_pass"]
    assert [bool(view["legal_plays"]) for view in views] == [view is first for view in views]

    end = deal.play_out()

    assert (end["phase"], end["turn"], end["legal_plays"]) == ("settled", None, [])
    assert [end["round"]] == cast.scorer.all(f"{deal.session}rounds/")
    assert list(cast.scorer.totals(deal.session).values()) == end["round"]["scores"]
    assert club_findings(cast.club) == []


def test_niuniu_runs_through_its_phases(cast):
    deal = Dealt.niuniu(cast.scorer)
    assert [deal.view(0)[name] for name in ("phase", "turn", "waiting", "hand")] == ["bidding", 0, [0, 1, 2], []]

    betting = deal.each(bid=[1, 3, 0])
    assert (betting["phase"], betting["waiting"], betting["hand"]) == ("betting", [0, 2], [])
    assert [betting["table"][name] for name in ("banker", "bid", "bids")] == [1, 3, [1, 3, 0]]
    assert deal.act(1, {"bet": 1}, 409)["code"] == "banker_does_not_bet"

    arranging = deal.each(bet=[2, None, 5])
    assert (arranging["phase"], len(arranging["hand"]), arranging["may_pass"]) == ("arranging", 5, True)

    assert deal.act(0, {})["own"]["best"]["name"]
    deal.act(1, {"cards": []})
    end = deal.act(2, {"cards": arranging["hand"]})
    assert end["round"]["facts"]["bets"] == [2, None, 5]
    assert end["round"]["facts"]["types"] == [hand["type"] for hand in end["table"]["hands"]]


def test_three_cards_can_be_tried(cast):
    deal = Dealt.niuniu(cast.scorer, banker="fixed", jokers=False)
    deal.each(bet=[None, 1, 1])
    view = next(view for view in map(deal.view, range(3)) if len(view["legal_plays"]) > 1)
    seat, hand = view["seat"], view["hand"]
    wrong = next(hand[at : at + 3] for at in range(3) if hand[at : at + 3] not in view["legal_plays"])

    assert deal.act(seat, {"cards": wrong}, 422)["code"] == "no_ten"
    assert deal.act(seat, {"cards": hand[:2]}, 422)["code"] == "wrong_card_count"
    assert deal.act(seat, {"cards": view["legal_plays"][0]})["own"]["best"]["type"] != "no_niu"
    assert deal.act(seat, {}, 409)["code"] == "already_acted"


def test_stacks_limit_bets_and_sit_the_broke_out(cast):
    session = cast.scorer.open("niuniu", FOUR, rules={"stack": 30})
    cast.scorer.create(f"{session}rounds/", {"scores": [30, 0, 0, -30]})
    deal = Dealt(cast.scorer, session)

    assert deal.started["tokens"][3] is None
    assert deal.each(bid=[0, 2, 0])["table"]["max_bets"] == [5, None, 3, None]
    refusal = deal.act(2, {"bet": 4}, 422)
    assert (refusal["code"], refusal["detail"]) == (
        "bet_beyond_stack",
        "阿强 holds 30, and so may bet at most 3, not 4.",
    )
    assert deal.play_out()["round"]["scores"][3] is None


def test_with_real_cards_seats_or_the_scorer_enter_the_hands(cast):
    deal = Dealt.niuniu(cast.scorer, {"real_cards": True})
    deal.each(bid=[2, 0, None])
    deal.do("actions", {"seat": 2, "bid": 1})
    showdown = deal.each(bet=[None, 3, 1])
    assert (showdown["phase"], showdown["hand"]) == ("showdown", [])
    assert deal.do("default-move", expect=422)["code"] == "no_default"
    assert deal.do("actions", {"type": "niu_9"}, 400)["errors"][0]["pointer"] == "/seat"
    assert deal.do("actions", {"seat": 7, "type": "niu_9"}, 422)["code"] == "unknown_seat"

    deal.act(0, {"cards": "黑桃3 红桃7 梅花10 方块4 黑桃5"})
    deal.do("actions", {"seat": 2, "type": "no_niu"})
    assert deal.act(1, {"type": "niu_9"})["table"]["question"] == "beats_banker"

    assert deal.act(1, {"beats_banker": True})["round"]["scores"] == [-8, 12, -4]


def test_a_refused_action_says_why_and_changes_nothing(cast):
    deal = Dealt.niugui(cast.scorer)
    turn = deal.started["turn"]
    hand, other = deal.view(turn)["hand"], (turn + 1) % 4
    stranger = deal.view(other)["hand"][0]
    before = Deal.objects.values().get(), Event.objects.count()

    for seat, action, status, code in [
        (other, {"cards": [stranger]}, 409, "out_of_turn"),
        (turn, {}, 422, "leader_must_play"),
        (turn, {"cards": [hand[1]]}, 422, "opening_card_missing"),
        (turn, {"cards": [stranger]}, 422, "card_not_held"),
        (turn, {"cards": [hand[0], hand[-1]]}, 422, "not_a_play"),
        (turn, {"cards": ["4D", "4D"]}, 422, "card_twice"),
        (turn, {"cards": ["ZZ"]}, 422, "unknown_card"),
        (turn, {"cards": 4}, 400, "wrong_type"),
        (turn, {"bid": 1}, 400, "unknown_field"),
        (turn, {"cards": ["4D"], "step": 5}, 409, "stale_step"),
        (turn, {"cards": ["4D"], "step": -1}, 409, "stale_step"),
        (other, {"cards": ["4D"], "seat": turn}, 403, "not_your_seat"),
    ]:
        assert deal.act(seat, action, status)["code"] == code
    assert deal.do("actions", {"seat": turn, "cards": ["4D"]}, 403)["code"] == "seat_only"

    assert (Deal.objects.values().get(), Event.objects.count()) == before
    deal.act(turn, {"cards": "方块4", "step": 0})
    assert deal.act(turn, {"cards": ["4D"]}, 409)["code"] == "out_of_turn"
    assert deal.act(other, {"step": 0}, 409)["code"] == "stale_step"


def test_another_seats_bid_makes_no_bid_stale(cast):
    deal = Dealt.niuniu(cast.scorer)
    deal.act(0, {"bid": 1, "step": 0})
    deal.act(1, {"bid": 2, "step": 0})

    for action, status, code in [
        ({"bid": 5}, 422, "out_of_range"),
        ({"bid": True}, 400, "wrong_type"),
        ({"bet": 1}, 409, "wrong_phase"),
        ({}, 400, "missing_field"),
    ]:
        assert deal.act(2, action, status)["code"] == code
    assert deal.act(0, {"bid": 3}, 409)["code"] == "already_acted"
    assert deal.act(2, {"bid": 0, "step": 0})["phase"] == "betting"
    assert deal.act(2, {"bet": 1, "step": 0}, 409)["code"] == "stale_step"


@pytest.mark.parametrize("start", [Dealt.niugui, Dealt.niuniu])
def test_default_moves_alone_finish_a_round(cast, start):
    deal = start(cast.scorer)
    view = deal.do("default-move", {"step": 0})
    assert deal.do("default-move", {"seat": deal.started["turn"], "step": 0}, 409)["code"] == "stale_step"
    assert deal.do("default-move", {"seat": deal.started["turn"]}, 409)["code"] == "out_of_turn"
    while view["round"] is None:
        view = deal.do("default-move")

    assert all(step["by_scorer"] for step in view["history"])
    assert deal.act(0, {}, 409)["code"] == deal.do("default-move", expect=409)["code"] == "round_over"
    assert deal.do("abandon", expect=409)["code"] == "round_over"


def test_an_abandoned_round_scores_nothing_and_shows_nothing(cast):
    deal = Dealt.niugui(cast.scorer)
    running = cast.scorer.post(f"{deal.session}deals/", {}, 409)
    assert (running["code"], running["deal"]) == ("deal_running", deal.started["id"])

    assert deal.do("abandon") == deal.do("abandon")

    assert not cards_in(json.dumps(deal.view()))
    view = deal.view(deal.started["turn"])
    assert [view[name] for name in ("phase", "turn", "legal_plays", "round")] == ["abandoned", None, [], None]
    assert deal.act(view["seat"], {"cards": ["4D"]}, 409)["code"] == "deal_abandoned"
    for route in ("replay/", "download/"):
        assert cast.owner.get(deal.path + route, 409)["code"] == "deal_not_settled"
    again = Dealt(cast.scorer, deal.session)
    assert [each["id"] for each in cast.viewer.all(f"{deal.session}deals/?ended=false")] == [again.started["id"]]
    assert cast.scorer.get(deal.session)["next_round"] == 1


@pytest.mark.parametrize(
    ("game", "names", "body", "status", "code"),
    [
        ("niugui", [*FOUR, "五"], {}, 422, "wrong_player_count"),
        ("niugui", FOUR, {"real_cards": True}, 400, "unknown_field"),
        ("niugui", FOUR, {"setup": 3}, 409, "stale_setup"),
        ("niuniu", THREE, {"sitting_out": [0, 1]}, 422, "wrong_player_count"),
        ("niuniu", THREE, {"sitting_out": [9]}, 422, "out_of_range"),
        ("niuniu", THREE, {"banker": 1}, 422, "banker_not_named"),
        ("niuniu", THREE, {"real_cards": "yes"}, 400, "wrong_type"),
        ("niuniu", [f"P{n}" for n in range(11)], {}, 422, "wrong_player_count"),
    ],
)
def test_a_bad_start(api, game, names, body, status, code):
    assert api.post(f"{api.open(game, names)}deals/", body, status)["code"] == code
    assert not Deal.objects.exists()


def test_a_replay_shows_every_step_face_up(cast):
    deal = Dealt(cast.scorer, cast.scorer.open(names=[*FOUR, "五"]), {"sitting_out": [1]})
    dealt = [seat and deal.view(index)["hand"] for index, seat in enumerate(deal.seats)]
    end = deal.play_out(random.Random(3))

    replay = deal.seats[0].get(f"{deal.path}replay/")

    frames = replay["frames"]
    assert frames[0]["hands"] == dealt and dealt[1] is None
    assert [frame["move"] for frame in frames] == [None, *end["history"]]
    assert (frames[-1]["table"], replay["round"]["scores"]) == (end["table"], end["round"]["scores"])
    assert replay["round"]["explanation"]
