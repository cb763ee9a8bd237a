import re
from datetime import timedelta

import pytest
from django.db.models import F

from ledger.deals.models import Deal
from tests.access.table import areas
from tests.cast import Api
from tests.refereed import Dealt

pytestmark = pytest.mark.usefixtures("seeded_shuffle")


def claim(deal, seat, **options):
    deal.seats[seat] = Api(deal.seats[seat].post(f"{deal.path}claim/", **options)["token"])


def marks(deal):
    return [(seat["status"], seat["seen_by_another"]) for seat in deal.view()["seats"]]


def test_a_seat_token_is_good_for_its_deal_and_the_stream_alone(cast):
    deal, other = Dealt.niugui(cast.scorer), Dealt.niugui(cast.scorer)
    seat = deal.seats[0]

    assert deal.started["tokens"][0].startswith("ns_")
    seat.request("GET", f"{deal.session}stream/", expect=200)
    for path in (other.path, f"{other.path}replay/", f"{other.session}stream/"):
        seat.get(path, 404)
    seat.post(f"{other.path}actions/", {}, 404)
    Api(seat.token, "other").get(deal.path, 404)


def test_every_other_route_of_the_club_is_shut_to_a_seat(cast):
    seat, club = Dealt.niugui(cast.scorer).seats[0], "api/v1/clubs/{slug}/"
    rows = [row for area in areas() for row in area.ROWS if row.route.startswith(club)]
    # That one takes no credential but a user's, and a seat is refused like any other.
    seat.post("undelete/", {}, 403)
    rows = [row for row in rows if row.route != f"{club}undelete/"]

    def is_let_in(row):
        answer = seat.request(row.method, re.sub(r"\{\w+\}", "999", row.route.removeprefix(club)))
        return answer.status_code != 403 or answer.json()["code"] != "deal_only"

    assert len(rows) > 40
    assert {row.route.removeprefix(club) for row in rows if is_let_in(row)} - {"sessions/{session_id}/stream/"} == {
        f"deals/{{deal_id}}/{end}" for end in ("", "actions/", "claim/", "follow/", "replay/", "download/")
    }


def test_a_claimed_seat_is_shut_to_its_link(cast):
    deal = Dealt.niugui(cast.scorer)
    link = deal.seats[0]
    assert [link.get(f"{deal.path}?public=true")[name] for name in ("seat", "hand")] == [0, []]

    claim(deal, 0)

    assert len(deal.view(0)["hand"]) == 14
    assert marks(deal)[:2] == [("claimed", False), ("free", False)]
    assert link.get(deal.path, 403)["code"] == link.post(f"{deal.path}claim/", {}, 403)["code"] == "seat_taken"
    link.post(f"{deal.path}actions/", {}, 403)
    assert cast.scorer.get(f"{deal.path}seats/0/link/", 409)["code"] == "seat_in_use"
    assert deal.do("claim", expect=403)["code"] == "seat_only"


def test_a_look_at_a_hand_is_noticed_even_through_a_refusal(cast):
    deal = Dealt.niugui(cast.scorer)
    looked, probed = (deal.started["turn"] + 1) % 4, deal.started["turn"]

    deal.view(looked)
    deal.act(probed, {"cards": ["RJ"]}, 422, headers={"Idempotency-Key": "probe"})

    assert marks(deal)[looked] == marks(deal)[probed] == ("opened", False)
    claim(deal, probed)
    assert marks(deal)[probed] == ("claimed", True)


def test_a_claim_whose_answer_was_lost_can_be_repeated_with_its_key_alone(cast):
    deal = Dealt.niugui(cast.scorer)
    link, route, key = deal.seats[0], f"{deal.path}claim/", {"Idempotency-Key": "a long random key"}

    assert link.post(route, headers=key) == link.post(route, headers=key)
    link.post(route, {}, 403, headers={"Idempotency-Key": "another"})
    for thief in (cast.scorer, deal.seats[1]):
        assert thief.post(route, {}, 422, headers=key)["code"] == "key_reused"


def test_the_scorer_moves_a_seat_to_another_phone(cast):
    deal = Dealt.niugui(cast.scorer)
    link = cast.scorer.get(f"{deal.path}seats/2/link/")
    assert (
        link["url"] == f"http://testserver/pad/hechi/{deal.started['session']}/{deal.path}#{deal.started['tokens'][2]}"
    )
    claim(deal, 2)
    hand = deal.view(2)["hand"]

    fresh = Api(deal.do("seats/2/reset")["token"])

    deal.seats[2].get(deal.path, 401)
    assert fresh.get(deal.path)["hand"] == hand
    assert marks(deal)[2] == ("opened", True)
    assert deal.do("seats/9/reset", expect=404)["code"] == "seat_not_found"


def test_players_keep_claimed_seats_from_deal_to_deal(cast):
    first = Dealt.niuniu(cast.scorer)
    claim(first, 0)
    claim(first, 1)
    assert first.seats[0].post(f"{first.path}follow/", {}, 409)["code"] == "no_seat_kept"
    first.play_out()
    players = cast.scorer.get(first.session)["players"]
    cast.scorer.patch(first.session, {"players": [{"id": players[2]}, {"name": "替补"}, {"id": players[0]}]})

    second = Dealt(cast.scorer, first.session, {"keep_seats": True})

    assert [bool(token) for token in second.started["tokens"]] == [True, True, False]
    assert [first.view(seat)["next_deal"] for seat in range(3)] == [second.started["id"], None, None]
    kept = first.seats[0].post(f"{first.path}follow/")
    assert Api(kept["token"]).get(second.path)["seat"] == kept["seat"] == 2
    first.seats[0].get(second.path, 404)
    cast.scorer.get(f"{second.path}seats/2/link/", 409)


def test_a_token_stops_a_day_after_its_deal(cast):
    deal = Dealt.niuniu(cast.scorer)
    deal.do("abandon")
    deal.view(0)

    Deal.objects.update(ended_at=F("ended_at") - timedelta(hours=25))

    deal.seats[0].get(deal.path, 401)


def test_a_device_takes_one_seat_and_the_second_link_stays_good(cast):
    deal = Dealt.niugui(cast.scorer)
    claim(deal, 0, body={"device": "first"})

    refused = deal.seats[1].post(f"{deal.path}claim/", {"device": "first"}, 409)

    assert refused["code"] == "one_seat_each" and deal.view()["seats"][0]["name"] in refused["detail"]
    assert marks(deal)[1] == ("free", False)
    claim(deal, 1, body={"device": "second"})
    assert marks(deal)[:2] == [("claimed", False)] * 2


def test_a_device_that_was_shut_out_of_the_wrong_seat_may_take_its_own(cast):
    deal = Dealt.niugui(cast.scorer)
    claim(deal, 0, body={"device": "phone"})
    deal.do("seats/0/reset")

    claim(deal, 1, body={"device": "phone"})

    assert marks(deal)[:2] == [("free", True), ("claimed", False)]


def test_a_phone_that_was_handed_on_keeps_only_its_last_seat(cast):
    first = Dealt.niuniu(cast.scorer)
    claim(first, 0, body={"device": "phone"})
    first.do("abandon")
    second = Dealt(cast.scorer, first.session, {"keep_seats": True, "sitting_out": [0]})
    claim(second, 1, body={"device": "phone"})
    second.do("abandon")

    third = Dealt(cast.scorer, first.session, {"keep_seats": True})

    assert [status for status, _seen in marks(third)] == ["free", "claimed", "free"]
    assert third.seats[0].post(f"{third.path}claim/", {"device": "phone"}, 409)["code"] == "one_seat_each"
