"""What a phone downloads on its first visit, and how soon a second phone shows a round.

uv run python -m tests.benchmarks.score_pad
"""

import os
import shutil
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.servers import Installation, scratch_database_url
from tests.system.pad.phones import Club, Phone

ROUNDS = 10
BUDGET_BYTES, BUDGET_MS = 150_000, 1000
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
NOTE_TAP = "addEventListener('click', ({ target }) => target.closest('.confirm') && (window.tapped = Date.now()), true)"
NOTE_ROW = "new MutationObserver(() => (window.drawn = Date.now())).observe(sheet, { childList: true })"


def delay_of_a_round(scorer, watcher, number):
    scorer.sweep("Ann", "Cy")
    watcher.page.wait_for_selector(f"[data-key='row-{number}']")
    return watcher.page.evaluate("drawn") - scorer.page.evaluate("tapped")


def measure(browser, server, table):
    scorer, watcher = Phone(browser, server).join(table), Phone(browser, server).join(table, "viewer")
    first_visit = Phone(browser, server, locale="zh-CN").go(table.link())
    first_visit.shows_status("已同步")
    size = first_visit.page.evaluate(TRANSFERRED)
    print(f"first load: {size / 1000:.0f} kB, {size / BUDGET_BYTES:.2f} of the budget")
    scorer.page.evaluate(f"() => {{ {NOTE_TAP} }}")
    watcher.page.evaluate(f"() => {{ {NOTE_ROW} }}")
    delays = [delay_of_a_round(scorer, watcher, number) for number in range(1, ROUNDS + 1)]
    middle, worst = statistics.median(delays), max(delays)
    print(f"Confirm to another phone's sheet: median {middle:.0f} ms, worst {worst} ms, {worst / BUDGET_MS:.2f} of 1 s")


def main():
    program = os.environ.get("NIUTALLY_TEST_CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url, sync_playwright() as playwright:
        server = Installation(folder, url)
        club = Club(server.client(server.create_club()))
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        try:
            measure(browser, server.start(), club.table())
        finally:
            server.stop()


if __name__ == "__main__":
    main()
