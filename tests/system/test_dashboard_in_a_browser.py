"""The real server, whose own worker keeps the statistics, and the pages in a browser."""

import pytest
from playwright.sync_api import expect

from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN
from tests.servers import wait_until

pytestmark = pytest.mark.slow

PATIENCE = 90_000
CHARTS = "[...document.querySelectorAll('.st-chart canvas')].map((each) => Chart.getChart(each).data.datasets[0].data)"


def test_the_overview_follows_a_correction_by_itself(installation, chromium):
    api = installation.client(installation.create_club())
    link = installation.one_time_link(installation.run("password_link", "owner").stdout)
    installation.start()
    session = api.post("sessions/", json={"game": "niugui", "players": [{"name": name} for name in FOUR]}).json()
    rounds = f"sessions/{session['id']}/rounds/"
    api.post(rounds, json=BLACK_SWEEP).raise_for_status()
    wait_until(lambda: not api.get("overview/").json()["catching_up"], "the worker")

    with chromium.new_context(locale="en", viewport={"width": 375, "height": 700}) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error))
        page.clock.install()
        page.goto(link)
        for field in page.locator("[type=password]").all():
            field.fill("a long made-up password")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(f"{installation.url}/admin/")
        with page.expect_navigation():
            page.get_by_label("period").select_option("today")
        assert page.evaluate(CHARTS)[0][-1] == 1
        leader = page.get_by_role("row").filter(has_text="王").first
        expect(leader).to_contain_text("+2")

        api.put(f"{rounds}1/", json={**SOLO_WIN, "reason": "misheard"}).raise_for_status()
        wait_until(lambda: not api.get("overview/").json()["catching_up"], "the worker")
        page.clock.fast_forward(20_000)
        expect(leader).to_contain_text("+9", timeout=PATIENCE)
        assert page.evaluate(CHARTS)[0][-1] == 1
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert errors == []
