"""How a webhook is shown, and when its club may not send."""

from ledger.clubs.founding import set_standing
from ledger.dashboard.navigation import url_of
from ledger.webhooks.models import Webhook
from ledger.webhooks.sending import start_senders
from tests.html_forms import text_of


def test_a_failing_webhook_says_so_until_something_gets_through(cast, receiver, send):
    hook = f"webhooks/{cast.owner.create('webhooks/', {'url': receiver.url})['id']}/"

    def after_answering(status):
        receiver.status = status
        cast.owner.create(hook + "test/")
        send()
        pages = (text_of(cast.owner.browser.get(url_of(each))) for each in (Webhook, Webhook.objects.get()))
        return cast.owner.get(hook)["failing"], *("Failing" in page for page in pages)

    assert after_answering(500) == (True, True, True)
    assert after_answering(204) == (False, False, False)


def test_nothing_is_sent_for_a_suspended_club_nor_to_the_operators_network_for_a_limited_one(cast, receiver, send):
    hook = f"webhooks/{cast.owner.create('webhooks/', {'url': f'http://bot.test:{receiver.port}/'})['id']}/"
    cast.owner.create(hook + "test/")

    set_standing(cast.club, suspended=True)
    assert start_senders() == []
    send()
    set_standing(cast.club, suspended=False, limited=True)
    send()

    assert receiver.received == []
    [delivery] = cast.owner.all(hook + "deliveries/")
    assert [attempt["fault"] for attempt in delivery["attempts"]] == ["address_refused"]
