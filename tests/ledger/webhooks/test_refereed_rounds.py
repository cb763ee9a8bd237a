import json

from tests.refereed import Dealt, cards_in


def test_a_webhook_hears_of_a_deal_only_as_its_round_and_of_no_card(api, receiver, send):
    secret = api.create("webhooks/", {"url": receiver.url})["secret"]
    Dealt.niuniu(api).play_out()

    send()

    heard = [each.verified(secret) for each in receiver.received]
    assert [message["type"] for message in heard] == ["session.opened", "round.recorded"]
    assert not cards_in(json.dumps(heard))
