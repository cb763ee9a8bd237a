"""A session goes on living while a deal runs."""

import pytest

from ledger.deals.models import Deal
from ledger.upkeep.verifying import club_findings
from tests.refereed import Dealt

pytestmark = pytest.mark.usefixtures("seeded_shuffle")


def up_to_the_last_action(deal):
    while deal.view()["phase"] != "arranging":
        deal.do("default-move")
    deal.each(cards=[[], [], None])


def test_a_deal_is_scored_for_those_who_played_it_by_the_rules_it_began_with(cast, api):
    deal = Dealt.niuniu(api, banker="rotate")
    players = api.get(deal.session)["players"]
    seating = [{"name": "新人"}, *({"id": player} for player in players[::-1])]
    api.patch(deal.session, {"players": seating, "rules": {"base": 1000}})

    played = deal.play_out()["round"]

    assert played["players"] == players
    assert 0 < max(played["scores"]) < 1000
    assert api.totals(deal.session) == dict(zip(["王", "张三", "阿强", "新人"], [*played["scores"], 0], strict=True))
    session = api.get(deal.session)
    assert session["players"][session["due_seat"]] == players[1]
    assert club_findings(cast.club) == []


def test_an_ordinary_round_goes_first_and_the_deal_keeps_its_stacks(cast, api):
    deal = Dealt.niuniu(api, stack=100, banker="fixed")
    deal.each(bet=[None, 5, 5])
    api.create(f"{deal.session}rounds/", {"scores": [100, -100, 0]})

    played = deal.play_out()["round"]

    assert played["number"] == 2 and played["scores"][1]
    assert api.post("/api/v1/games/niuniu/settle/", api.get(f"{deal.path}download/"))["scores"] == played["scores"]
    assert club_findings(cast.club) == []


def test_a_deal_names_its_round_as_the_sheet_counts_it(api):
    deal = Dealt.niuniu(api)
    api.create(f"{deal.session}rounds/", {"scores": [1, -1, 0]})
    assert deal.view(0)["ordinal"] is None
    assert deal.play_out()["ordinal"] == 2

    api.post(f"{deal.session}rounds/1/void/", {"reason": "never played"})
    assert deal.view(0)["ordinal"] == api.all(f"{deal.session}deals/")[0]["ordinal"] == 1
    api.post(f"{deal.session}rounds/2/void/", {"reason": "misdeal"})
    assert deal.view(0)["ordinal"] is None


def test_a_closed_session_pauses_its_deal(api):
    deal = Dealt.niuniu(api)
    api.post(f"{deal.session}close/")

    assert deal.view(0)["paused"]
    assert deal.act(0, {"bid": 1}, 409)["code"] == deal.do("default-move", expect=409)["code"] == "session_closed"

    api.post(f"{deal.session}reopen/")
    assert not deal.act(0, {"bid": 1})["paused"]
    api.post(f"{deal.session}close/")
    assert deal.do("abandon")["phase"] == "abandoned"
    assert api.post(f"{deal.session}deals/", {}, 409)["code"] == "session_closed"


def test_a_last_action_whose_round_is_refused_is_not_taken(api):
    deal = Dealt.niuniu(api, base=10**12, multipliers={"no_niu": 2})
    deal.each(bid=[4, 0, 0])
    up_to_the_last_action(deal)
    before = Deal.objects.values().get()

    assert deal.act(2, {}, 422)["code"] == "score_too_large"

    assert Deal.objects.values().get() == before
    assert api.all(f"{deal.session}rounds/") == []


def test_a_corrected_round_leaves_the_deal_as_it_was_played(cast, api):
    deal = Dealt.niuniu(api)
    scores = deal.play_out()["round"]["scores"]

    api.put(f"{deal.session}rounds/1/", {"scores": [999, -999, 0], "reason": "agreed at the table"})

    assert deal.view(0)["round"]["scores"] == [999, -999, 0]
    assert api.post("/api/v1/games/niuniu/settle/", api.get(f"{deal.path}download/"))["scores"] == scores
    assert club_findings(cast.club) == []


def test_verify_notices_a_deal_that_its_round_does_not_match(cast, api):
    Dealt.niuniu(api).play_out()
    deal = Deal.objects.get()
    deal.hidden["secret"]["hands"].reverse()
    for step in deal.hidden["steps"]:
        step["action"].pop("cards", None)
    deal.save()

    assert [finding.where for finding in club_findings(cast.club)] == [f"club hechi, deal {deal.pk}"]
