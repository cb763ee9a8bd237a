"""How soon a table's link shows its seats on a slow phone, against a bare page, and how soon another shows a round.

uv run python -m tests.benchmarks.score_pad
"""

import os
import shutil
import statistics
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.servers import Installation, free_port, scratch_database_url
from tests.system.pad.phones import ON_A_LAN, Club, Phone

VISITS, ROUNDS, BUDGET_MS = 5, 10, 1000
TARGETS = {"first visit": 5, "later visit": 2}
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
SLOWER_CPU = 4
# The least that a page with a script can be: it too fetches something, and only then draws.
BARE_PAGE = {
    "index.html": '<!doctype html><meta charset="utf-8"><script type="module" src="seat.js"></script>',
    "seat.js": 'document.body.append(Object.assign(document.createElement("button"), { className: "seat" }))',
}
NOTE_SEATS = """new MutationObserver((_changes, observer) => {
    if (!document.querySelector(".seat")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.seatsAt = performance.now())));
}).observe(document, { childList: true, subtree: true })"""
FETCHED = """() => performance.getEntries()
    .filter(({ responseEnd }) => responseEnd < seatsAt).map((each) => each.transferSize).filter(Boolean)"""
NOTE_TAP = "addEventListener('click', ({ target }) => target.closest('.save') && (window.tapped = Date.now()), true)"
NOTE_ROW = "new MutationObserver(() => (window.drawn = Date.now())).observe(sheet, { childList: true, subtree: true })"


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_args):
        pass


def slow_phone(browser, server, **options):
    phone = Phone(browser, server, locale="zh-CN", **options)
    phone.context.add_init_script(NOTE_SEATS)
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER_CPU})
    return phone


def time_to_seats(phone, url):
    """In milliseconds, with the size of each answer that came over the network before then."""
    phone.page.goto("about:blank")
    phone.page.goto(url, wait_until="commit")
    return phone.page.wait_for_function("() => window.seatsAt", polling=200).json_value(), phone.page.evaluate(FETCHED)


def one_of_each(browser, server, link, bare_url):
    bare, phone = slow_phone(browser, server, secure=True), slow_phone(browser, server)
    visits = {"bare page": time_to_seats(bare, bare_url), "first visit": time_to_seats(phone, phone.origin + link)}
    phone.shows_status("已同步")
    visits["later visit"] = time_to_seats(phone, phone.origin + link)
    for each in (bare, phone):
        each.context.close()
    return visits


def opening(browser, server, table, folder):
    """Over plain HTTP, where no service worker helps. True if it meets its targets."""
    for name, text in BARE_PAGE.items():
        (folder / name).write_text(text, encoding="utf-8")
    for _round in range(20):
        table.post("rounds/", {"scores": [9, -3, -3, -3]})
    with ThreadingHTTPServer(("127.0.0.1", free_port()), partial(QuietFiles, directory=folder)) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        link, bare_url = table.link(), f"http://127.0.0.1:{files.server_port}/"
        runs = [one_of_each(browser, server, link, bare_url) for _visit in range(VISITS)]
        files.shutdown()
    medians = {name: statistics.median(run[name][0] for run in runs) for name in runs[0]}
    for name, (_ms, sizes) in runs[-1].items():
        ratio = f", {medians[name] / medians['bare page']:.1f}× (target {TARGETS[name]}×)" if name in TARGETS else ""
        print(f"{name}: {medians[name]:.0f} ms{ratio}; {len(sizes)} requests, {sum(sizes) / 1000:.0f} kB")
    return all(medians[name] <= target * medians["bare page"] for name, target in TARGETS.items())


def delay_of_a_round(scorer, watcher, number):
    scorer.sweep("Ann", "Cy")
    watcher.page.wait_for_selector(f"[data-key='row-{number}']")
    return watcher.page.evaluate("drawn") - scorer.page.evaluate("tapped")


def following(browser, server, table):
    scorer, watcher = Phone(browser, server).join(table), Phone(browser, server).join(table, "viewer")
    scorer.page.evaluate(f"() => {{ {NOTE_TAP} }}")
    watcher.page.evaluate(f"() => {{ {NOTE_ROW} }}")
    delays = [delay_of_a_round(scorer, watcher, number) for number in range(1, ROUNDS + 1)]
    middle, worst = statistics.median(delays), max(delays)
    print(f"Confirm to another phone's sheet: median {middle:.0f} ms, worst {worst} ms, {worst / BUDGET_MS:.2f} of 1 s")


def main():
    program = os.environ.get("NIUTALLY_TEST_CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url, sync_playwright() as playwright:
        server, bare = Installation(folder, url, **ON_A_LAN), Path(folder, "bare")
        bare.mkdir()
        club = Club(server.client(server.create_club()))
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        try:
            met = opening(browser, server.start(), club.table(), bare)
            following(browser, server, club.table())
        finally:
            server.stop()
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
