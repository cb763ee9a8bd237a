"""An evening in WebKit over plain HTTP, in which the laptop is shut for a while."""

import pytest

from tests.servers import wait_until
from tests.system.pad.phones import ON_A_LAN, Club
from tests.system.pad.webkit import webkit_phone

pytestmark = pytest.mark.slow

X, Y, Z = [2, 2, -2, -2], [2, -2, 2, -2], [2, -2, -2, 2]
TOTALS = "return [...document.querySelectorAll('.sheet thead .score')].map((each) => each.textContent)"


def test_an_evening_in_webkit(installation):
    installation.environment |= ON_A_LAN
    with webkit_phone(installation) as phone, installation.client(installation.create_club()) as client:
        installation.start()
        table = Club(client).table()
        phone.go("/rules/niugui/")
        phone.command("/cookie", cookie={"name": "django_language", "value": "en", "path": "/"})
        phone.go(table.link())
        assert phone.run("return [isSecureContext, navigator.vendor]") == [False, "Apple Computer, Inc."]
        phone.tap("Ann", "Bo", "Ann", "Bo", "Confirm")
        wait_until(lambda: table.scores() == [X], "the first round")
        table.post("rounds/", {"scores": X})
        phone.sees("Round 3")

        installation.stop()
        phone.tap("Ann", "Cy", "Ann", "Cy", "Confirm", "Ann", "Di", "Ann", "Di", "Confirm")
        phone.sees("Offline · 2 to send")
        phone.sees("Keep this page open.")
        phone.tap("Home")
        phone.sees("Leave with rounds unsent?")
        phone.tap("Cancel")
        installation.start()
        wait_until(lambda: table.scores() == [X, X, Y, Z], "the rounds that waited")

        phone.sees("Live")
        phone.tap("Ann")
        table.post("rounds/", {"scores": Y})
        phone.sees("since you began this one")
        phone.tap("Cy", "Ann", "Cy", "Confirm", "The same round: keep theirs", "Sheet")
        wait_until(lambda: phone.run(TOTALS) == ["+10", "−2", "−2", "−6"], "the totals")

        phone.tap("Menu", "End session", "End session", "Results message")
        phone.sees("Add a QR code")
        phone.run("document.querySelector('dialog [type=checkbox]').click()")
        wait_until(lambda: phone.run("return document.querySelector('.picture').naturalHeight") > 1300, "the picture")
        phone.check_faults()
        assert table.scores() == [X, X, Y, Z, Y]
