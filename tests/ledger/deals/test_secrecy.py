"""Nothing hidden reaches anyone: every answer, refusal, event, stored answer and log line of whole games."""

import json
import logging
import random

import pytest
from django.apps import apps
from django.core import serializers

from ledger.api.models import StoredAnswer
from ledger.deals.models import Deal, SeatKey
from tests.refereed import Dealt, cards_in

pytestmark = pytest.mark.usefixtures("seeded_shuffle")


def text(client, method, path, body=None, **options):
    response = client.request(method, path, body, **options)
    return json.dumps(dict(response.headers)) + response.content.decode()


def every_other_table():
    """Events, webhooks' deliveries and stored answers among them, so whatever can be listed or exported."""
    models = (model for model in apps.get_models() if model is not Deal and model._meta.app_label != "auth")
    rows = (row for model in models for row in model._default_manager.all())
    return serializers.serialize("json", rows, ensure_ascii=False).replace('\\"', '"')


@pytest.mark.parametrize("start", [Dealt.niugui, Dealt.niuniu])
def test_no_card_leaves_its_hand_before_it_is_played(cast, caplog, start):
    caplog.set_level(logging.DEBUG)
    deal, chance = start(cast.scorer), random.Random(5)
    held = [set(hand) for hand in Deal.objects.get().hidden["secret"]["hands"]]
    actions, view, checked = f"{deal.path}actions/", deal.started, 0
    assert not cards_in(json.dumps(view))

    while True:
        turn, key = view["turn"], {"Idempotency-Key": f"step {view['step']}"}
        action, hidden = deal.choose(turn, chance), set().union(*held)
        for seat, client in enumerate(deal.seats):
            seen = text(client, "GET", deal.path)
            assert cards_in(seen) & hidden == (set() if view["phase"] in ("bidding", "betting") else held[seat])
            if seat == (turn + 1) % len(held) and view["step"] % 3 == 0:
                assert cards_in(text(client, "POST", actions, {"cards": ["BJ", "RJ"]})) & hidden <= {"BJ", "RJ"}
        assert not cards_in(text(cast.owner, "GET", deal.path)) & hidden
        if view["step"] % 25 == 7:
            routes = [f"{deal.path}replay/", f"{deal.path}download/", f"{deal.session}deals/", "stream/?after=0"]
            elsewhere = [text(cast.owner, "GET", route) for route in routes]
            assert not cards_in("".join([*elsewhere, every_other_table(), caplog.text])) & hidden
            checked += 1

        view = deal.act(turn, action, headers=key)
        if view["round"]:
            break
        held[turn] = held[turn] - set(action["cards"]) if view["phase"] == "playing" else held[turn]
        assert cards_in(json.dumps(view)) & set().union(*held) <= held[turn]

    events = text(cast.owner, "GET", "stream/?after=0")
    assert checked and events.count("event: deal.moved") == view["step"] and not cards_in(events)


def test_nothing_that_anyone_else_can_read_depends_on_a_bid(cast):
    def seen_after(bid):
        deal = Dealt.niuniu(cast.scorer)
        assert deal.act(0, {"bid": bid}, headers={"Idempotency-Key": str(bid)})["own"]["bid"] == bid
        events = text(cast.owner, "GET", f"{deal.session}stream/?after=0").splitlines()
        moves = [json.loads(line[6:])["data"] | {"deal": 0} for line in events if '"deal.moved"' in line]
        views = [deal.view(), deal.view(1), json.loads(StoredAnswer.objects.latest("id").body)]
        assert len(moves) == 1
        return moves, [view | {"id": 0, "session": 0, "started_at": 0} for view in views]

    assert seen_after(0) == seen_after(4)


def test_a_stored_answer_goes_to_its_own_seat_alone(cast):
    deal, key = Dealt.niuniu(cast.scorer, banker="fixed"), {"Idempotency-Key": "same"}
    deal.act(1, {"bet": 1})
    first = deal.act(2, {"bet": 1}, headers=key)
    deal.play_out()

    assert len(first["hand"]) == 5
    assert deal.act(2, {"bet": 1}, headers=key) == first
    for other in (deal.seats[1], cast.owner):
        assert other.post(f"{deal.path}actions/", {"bet": 1}, 422, headers=key)["code"] == "key_reused"


def test_tokens_are_kept_nowhere_and_go_to_the_scorer_who_dealt(cast):
    route, key = f"{cast.scorer.open()}deals/", {"Idempotency-Key": "deal"}
    started = cast.scorer.create(route, {}, headers=key)

    assert cast.scorer.create(route, {}, headers=key) == started
    assert cast.admin.post(route, {}, 422, headers=key)["code"] == "key_reused"
    assert not any(token[3:] in every_other_table() for token in started["tokens"])


def test_the_admin_shows_no_card_or_key(cast):
    deal = Dealt.niugui(cast.scorer)
    key, pages = SeatKey.objects.earliest("id"), ""
    for path in ("deal/", f"deal/{deal.started['id']}/change/", "seatkey/", f"seatkey/{key.pk}/change/"):
        response = cast.owner.browser.get(f"/admin/deals/{path}")
        assert response.status_code == 200
        pages += response.content.decode()

    assert "张三" in pages
    assert not cards_in(pages.replace("&quot;", '"').replace("&#x27;", '"'))
    assert key.seed not in pages and key.digest not in pages
    probe = cast.owner.browser.get("/admin/deals/deal/?hidden__secret__hands__0__0=4D")
    assert probe.status_code in (302, 400)
