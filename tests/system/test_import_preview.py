"""The preview of a score sheet keeps the admin's work, whatever else happens on the page."""

import pytest
from playwright.sync_api import expect

from tests.system.test_sheet_to_report import PATIENCE_MS, sign_in

pytestmark = pytest.mark.slow

SHEET = """周五牌局
局,老陈,小芳,阿杰,Lin,用时
1,1,1,-1,-1,12
2,-3,9,-3,-3,9
3,2,-2,-2,2,15
迟到,,5,,,
名次,2,1,4,3,
"""


def test_no_answer_failure_or_cancelled_picker_loses_a_choice(installation, chromium):
    api = installation.client(installation.create_club())
    installation.start()
    known = api.post("players/", json={"name": "陈建国"}).json()["id"]
    with chromium.new_context(locale="zh-CN", base_url=installation.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        sign_in(page, installation)
        page.goto("/admin/imports/sheetimport/add/")
        picker, totals, day = page.get_by_label("记分表"), page.locator("#sheet-totals"), page.locator("#day-1")
        picker.set_input_files({"name": "旧账.csv", "mimeType": "text/csv", "buffer": SHEET.encode()})
        expect(page.get_by_role("alert")).to_contain_text("迟到")
        page.get_by_role("button", name="扣分").click()
        expect(totals.get_by_role("row").filter(has_text="小芳")).to_contain_text("+3")
        expect(page.locator("#sheet-left-out")).to_contain_text("F 列")

        day.fill("2024-03-15")
        expect(totals).to_contain_text("2024-03-15")
        page.locator("select[name=column][data-key=用时]").select_option("club:用时")
        expect(page.locator("#sheet-left-out")).to_contain_text("俱乐部账户")
        expect(day).to_have_value("2024-03-15")

        page.route("**/add/", lambda route: route.abort(), times=1)
        page.locator("select[name=player]").first.select_option(f"{known}:老陈")
        expect(page.get_by_role("button", name="确认导入")).to_be_disabled()
        page.locator("#sheet-trouble button").click()
        expect(totals).to_contain_text("陈建国")

        with page.expect_file_chooser():
            picker.click()
        picker.dispatch_event("cancel")
        assert picker.evaluate("input => input.files[0].name") == "旧账.csv"
        page.get_by_role("button", name="确认导入").click()
        expect(page.get_by_text("已导入 3 局")).to_be_visible()
    standings = api.get("standings/?game=niugui&from=2024-03-15&to=2024-03-15").json()["results"]
    assert {each["name"]: each["total"] for each in standings} == {"小芳": 3, "陈建国": 0, "Lin": -2, "阿杰": -6}
    assert faults == []
