import re

from ledger.dashboard.navigation import url_of
from ledger.webhooks.models import Delivery, Webhook


def test_an_admin_adds_tests_resends_rotates_and_removes_a_webhook(cast, receiver, send):
    browser, form = cast.admin.browser, {"url": receiver.url, "name": "<b>bot</b>", "kinds": ["round.recorded"]}

    def submit(url, data=None):
        response = browser.post(url, {"_club": "hechi", **(data or {})}, follow=True)
        assert response.status_code == 200
        return response.text

    assert "a public address" in submit(url_of(Webhook, "add"), {**form, "url": "http://[::1]/"})
    [secret] = set(re.findall(r"whsec_\w+", submit(url_of(Webhook, "add"), form)))
    webhook = Webhook.objects.get()

    receiver.status = 503
    assert "Waiting to be sent" in submit(url_of(webhook, "test"))
    send()
    delivery = Delivery.objects.get()
    for page in (url_of(webhook), url_of(delivery), f"{url_of(Delivery)}?webhook__id__exact={webhook.pk}"):
        text = browser.get(page).text
        assert "HTTP 503" in text
        assert "&lt;b&gt;bot" in text
        assert not any(hidden in text for hidden in ("<b>bot", secret, webhook.seed))
        assert cast.outsider.browser.get(page).text.count("HTTP 503") == 0

    receiver.status = 200
    [new_secret] = set(re.findall(r"whsec_\w+", submit(url_of(webhook, "rotate"))))
    submit(url_of(delivery, "resend"))
    send()
    assert receiver.received[0].verified(secret) == receiver.received[1].verified(new_secret)
    assert "Delivered" in browser.get(url_of(delivery)).text

    assert "Turned off by an admin" in submit(url_of(webhook, "edit"), form)
    assert "has been removed" in submit(url_of(webhook, "remove"))
    assert not Webhook.objects.exists()
