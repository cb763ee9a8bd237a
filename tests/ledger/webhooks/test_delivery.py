from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks import WebhookVerificationError

from ledger.api.models import StoredAnswer
from ledger.api.v1.webhooks import WebhookMessageShape
from ledger.events.outbox import announce
from ledger.webhooks.models import Attempt, Delivery, Webhook
from ledger.webhooks.queueing import forget_old_deliveries, queue_new_events
from ledger.webhooks.sending import Shift
from tests.cast import BLACK_SWEEP, SOLO_WIN
from tests.receivers import Receiver


@pytest.fixture
def hook(api, receiver):
    made = api.create("webhooks/", {"url": receiver.url})
    return {**made, "path": f"webhooks/{made['id']}/"}


def log(api, hook):
    return api.all(hook["path"] + "deliveries/")


def skip_the_wait():
    """Gives how long it would have been."""
    waiting, now = Delivery.objects.exclude(next_attempt_at=None), timezone.now()
    wait = min(each.next_attempt_at for each in waiting) - now
    waiting.update(next_attempt_at=now)
    return wait


def test_an_evening_arrives_signed_in_order_and_once(cast, api, hook, receiver, send):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    api.put(session + "rounds/1/", {**SOLO_WIN, "reason": "misheard"})
    api.post(session + "rounds/1/void/", {"reason": "misdeal"})
    api.post(session + "close/")
    announce(cast.club.pk, "report.ready", report=1)
    cast.outsider.open()
    send()
    send()
    messages = [each.verified(hook["secret"]) for each in receiver.received]
    assert len(messages) == 6
    assert [list(message.values()) for message in messages] == [
        [event["kind"], event["created_at"], "hechi", event["id"], event["session"], event["data"]]
        for event in api.all("events/")
    ]
    assert list(messages[0]) == list(WebhookMessageShape().fields)
    assert [(each["status"], each["message_id"]) for each in log(api, hook)] == [
        ("delivered", each.headers["webhook-id"]) for each in receiver.received
    ]


def test_a_webhook_gets_only_its_kinds_and_only_while_it_is_on(api, receiver, send):
    session = api.open()

    def record():
        api.create(session + "rounds/", BLACK_SWEEP)

    record()
    made = api.create("webhooks/", {"url": receiver.url, "kinds": ["round.recorded"]})
    record()
    api.post(session + "rounds/1/void/", {"reason": "misdeal"})
    assert api.patch(f"webhooks/{made['id']}/", {"active": False})["off_because"] == "by_hand"
    record()
    send()
    assert receiver.received == []
    assert api.post(f"webhooks/{made['id']}/test/", expect=409)["code"] == "webhook_off"
    api.patch(f"webhooks/{made['id']}/", {"active": True})
    record()
    send()
    assert [each.verified(made["secret"])["data"]["round"] for each in receiver.received] == [2, 4]


def test_a_failing_receiver_is_retried_for_three_days_and_then_turned_off(api, hook, receiver, send):
    receiver.status, waits = 500, []
    api.open()
    send()
    while log(api, hook)[0]["status"] == "pending":
        waits.append(skip_the_wait())
        send()
    assert waits == sorted(waits)
    assert timedelta(hours=66) < sum(waits, timedelta()) < timedelta(hours=85)
    assert len(receiver.received) == 11
    assert len({(each.headers["webhook-id"], each.body) for each in receiver.received}) == 1
    assert api.get(hook["path"])["off_because"] == "failing"

    receiver.status = 200
    api.patch(hook["path"], {"active": True})
    api.post(f"{hook['path']}deliveries/{log(api, hook)[0]['id']}/resend/")
    send()
    [delivery] = log(api, hook)
    assert (delivery["status"], delivery["message_id"]) == ("delivered", receiver.received[0].headers["webhook-id"])
    assert [attempt["http_status"] for attempt in delivery["attempts"]] == [500] * 11 + [200]


def test_one_message_that_is_never_taken_stops_neither_the_others_nor_the_webhook(api, hook, receiver, send):
    receiver.status = 400
    session = api.open()
    send()
    receiver.status = 200
    api.post(session + "close/")
    send()
    receiver.status = 400
    Delivery.objects.update(failures=10)
    skip_the_wait()
    send()
    assert [each["status"] for each in log(api, hook)] == ["failed", "delivered"]
    assert api.get(hook["path"])["active"]


@pytest.mark.parametrize("status", [301, 307])
def test_a_redirect_is_a_failure_and_is_not_followed(api, hook, receiver, send, status):
    with Receiver() as elsewhere:
        receiver.status, receiver.headers = status, {"Location": elsewhere.url}
        api.open()
        send()
    [delivery] = log(api, hook)
    assert (delivery["status"], delivery["attempts"][0]["http_status"], elsewhere.received) == ("pending", status, [])


def test_retry_after_is_honoured_up_to_a_day(api, hook, receiver, send):
    api.open()
    for asked, hours in (("7200", 2), ("9" * 30, 24)):
        receiver.status, receiver.headers = 429, {"Retry-After": asked}
        send()
        assert round(skip_the_wait() / timedelta(hours=1)) == hours


def test_410_turns_the_webhook_off_at_once(api, hook, receiver, send):
    receiver.status = 410
    api.post(api.open() + "close/")
    send()
    send()
    assert len(receiver.received) == 1
    assert api.get(hook["path"])["off_because"] == "gone"


def test_an_address_that_the_operator_no_longer_allows_is_refused_and_logged(api, hook, receiver, send, settings):
    settings.WEBHOOK_NETWORKS = []
    api.create(hook["path"] + "test/")
    send()
    [test] = log(api, hook)
    assert (test["status"], test["attempts"][0]["fault"], receiver.received) == ("failed", "address_refused", [])
    assert api.get(hook["path"])["active"]


def test_both_secrets_sign_for_a_day_after_a_rotation(api, hook, receiver, send):
    new = api.post(hook["path"] + "rotate-secret/")["secret"]
    api.create(hook["path"] + "test/")
    send()
    Webhook.objects.update(old_secret_expires_at=timezone.now())
    api.create(hook["path"] + "test/")
    send()
    during, after = receiver.received
    assert during.verified(hook["secret"])["type"] == during.verified(new)["type"] == "webhook.test"
    assert after.verified(new)["event"] is None
    with pytest.raises(WebhookVerificationError):
        after.verified(hook["secret"])


def test_a_retried_request_gets_the_same_secret_which_is_stored_nowhere(api):
    request = {"body": {"url": "https://bot.test/"}, "headers": {"Idempotency-Key": "once"}}
    made = api.create("webhooks/", **request)
    assert api.create("webhooks/", **request) == made
    assert made["secret"][6:] not in str(
        [*Webhook.objects.values(), *StoredAnswer.objects.values(), api.all("webhooks/")]
    )


def test_of_two_senders_that_saw_a_webhook_free_only_one_sends(api, hook, receiver, send):
    seen_free = Webhook.objects.get()
    send()
    api.open()
    queue_new_events()
    Shift(seen_free).work()
    assert receiver.received == []


def test_the_log_is_kept_for_30_days_and_goes_with_its_webhook(api, hook, receiver, send):
    session = api.open()
    send()
    api.post(session + "close/")
    queue_new_events()
    forget_old_deliveries()
    assert len(log(api, hook)) == 2
    Delivery.objects.update(created_at=timezone.now() - timedelta(days=31))
    forget_old_deliveries()
    assert [each["kind"] for each in log(api, hook)] == ["session.closed"]
    send()
    assert api.request("DELETE", hook["path"], expect=200).json()["id"] == hook["id"]
    assert (Delivery.objects.count(), Attempt.objects.count(), len(api.all("events/"))) == (0, 0, 2)


def test_refusals(cast, api, hook):
    assert (
        api.post("webhooks/", {"url": "http://bot.test", "kinds": ["round"]}, 422)["errors"][0]["pointer"] == "/kinds/0"
    )
    assert api.patch(hook["path"], {"name": "bot", "url": "nowhere"}, 422)["code"] == "bad_url"
    assert api.get(hook["path"])["name"] == ""
    assert cast.outsider.get(hook["path"], 404)["code"] == "webhook_not_found"
    test = api.create(hook["path"] + "test/")
    others = [api.create("webhooks/", {"url": "http://bot.test"}) for _ in range(9)]
    assert api.post(f"webhooks/{others[0]['id']}/deliveries/{test['id']}/resend/", expect=404)
    assert api.post("webhooks/", {"url": "http://bot.test"}, 409)["code"] == "too_many_webhooks"
