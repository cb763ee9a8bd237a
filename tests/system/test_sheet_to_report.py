"""A club's admin, in a browser: an old sheet comes in, the standings change, and a report of them goes out."""

import csv

import pytest
from playwright.sync_api import expect

from tests.ledger.imports.made_up_sheets import NAMES, RUNNING, TOTALS, numbered
from tests.ledger.imports.saving import text

pytestmark = pytest.mark.slow

PATIENCE_MS = 60_000
PASSWORD = "made-up passphrase 牛"

expect.set_options(timeout=PATIENCE_MS)


def sign_in(page, installation):
    page.goto(installation.one_time_link(installation.run("password_link", "owner").stdout))
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    field.press("Enter")
    page.wait_for_url(lambda url: "/link/" not in url)


def test_a_gbk_sheet_reaches_the_standings_and_a_downloaded_report(installation, chromium):
    token = installation.create_club()
    installation.start()
    with installation.client(token) as api:
        known = api.post("players/", json={"name": "陈建国"}).json()["id"]
    with chromium.new_context(locale="zh-CN", base_url=installation.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        sign_in(page, installation)
        page.goto("/admin/standings/")
        expect(page.get_by_text("小芳")).to_have_count(0)

        page.get_by_role("link", name="导入记录").click()
        page.get_by_role("link", name="导入记分表").click()
        sheet = text([["周五牛鬼"], *numbered(RUNNING)]).encode("gbk")
        page.get_by_label("记分表").set_input_files({"name": "旧账.csv", "mimeType": "text/csv", "buffer": sheet})
        expect(page.get_by_role("alert")).to_contain_text("看起来像累计分")
        page.get_by_role("button", name="累计分").click()
        expect(page.locator(".sheet-confirm")).to_contain_text("共 1 桌 6 局，新玩家 4 位")
        page.locator("select[name=player]").first.select_option(f"{known}:老陈")
        expect(page.locator(".sheet-confirm")).to_contain_text("新玩家 3 位")
        page.get_by_role("button", name="确认导入").click()
        expect(page.get_by_text("已导入 6 局")).to_be_visible()

        totals = dict(zip(["陈建国", *NAMES[1:]], TOTALS, strict=True))
        page.goto("/admin/standings/")
        for name, total in totals.items():
            expect(page.get_by_role("row").filter(has_text=name).first).to_contain_text(f"{total:+}".replace("-", "−"))

        page.goto("/admin/reports/report/standings/?game=niugui")
        page.locator("input[name=format][value=csv]").check()
        page.locator("form.nt-form button[type=submit]").click()
        with page.expect_download() as download:
            page.locator(".nt-report a.nt-primary").click()
        assert download.value.suggested_filename.startswith("河池牌友会")
        rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [name for row in rows for name in row if name in totals] == sorted(totals, key=totals.get, reverse=True)
    assert all(str(totals[name]) in row for row in rows for name in row if name in totals)
    assert faults == []
