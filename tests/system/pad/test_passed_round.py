"""For older eyes, a noisy room and a phone that is passed round."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

NOTE_SPEECH = "window.said = []; speechSynthesis.speak = ({ text, lang }) => said.push(`${lang} ${text}`)"
NOTE_WAKE_LOCKS = """window.awake = 0;
    navigator.wakeLock.request = async () => ((awake += 1), { release: () => (awake -= 1) })"""
PX = "element => parseFloat(getComputedStyle(element).fontSize)"


def test_names_and_keys_follow_large_text_and_the_phones_own_size(club, phones):
    phone = phones().join(club.table())
    phone.tap("By hand")

    def sizes():
        return [round(each.evaluate(PX)) for each in (phone.seat("Ann").locator(".name"), phone.button("1"))]

    assert sizes() == [16, 21]
    phone.menu("Large text")
    assert sizes() == [20, 26]
    phone.page.reload()
    assert sizes() == [20, 26]

    phone.menu("Usual text")
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": 22}})
    phone.page.reload()
    assert sizes() == [22, 29]


def test_big_totals_follow_the_table_and_keep_the_screen_awake(club, phones):
    table = club.table()
    phone = phones(secure=True)
    phone.context.add_init_script(NOTE_WAKE_LOCKS)
    phone.join(table, "viewer").menu("Big totals")

    table.post("rounds/", {"scores": [-3, -3, 9, -3]})

    expect(phone.page.locator(".totals li")).to_have_text(["Cy+9", "Ann−3", "Bo−3", "Di−3"])
    assert phone.page.locator(".totals .score").first.evaluate(PX) > 64
    assert phone.page.evaluate("awake") == 1
    phone.tap("Close")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert phone.page.evaluate("awake") == 0


def test_each_new_round_is_read_aloud_once_if_asked(club, phones):
    table = club.table()
    phone = phones(locale="zh-CN")
    phone.context.add_init_script(NOTE_SPEECH)
    phone.go(table.link()).shows_status("已同步")
    table.post("rounds/", {"scores": [9, -3, -3, -3]})
    phone.shows_totals("+9", "−3", "−3", "−3")

    phone.menu("语音播报")
    # The same scores within one second are taken for the same round.
    phone.page.wait_for_timeout(1000)
    phone.tap_seats("Ann", "Ann", "Ann")
    phone.tap("确认")
    phone.shows_status("已同步")
    table.post("rounds/", {"scores": [1, -1, 0, 0], "before": 1, "reason": "Forgotten"})
    table.post("rounds/", {"scores": [0, 2, -2, 0]})
    phone.shows_totals("+19", "−5", "−8", "−6")

    assert phone.page.evaluate("said") == [
        "zh-CN 语音播报已打开。",
        "zh-CN 第2局，双牛成功。 Ann赢9分。 Bo输3分。 Cy输3分。 Di输3分。",
        "zh-CN 第4局。 Ann不输不赢。 Bo赢2分。 Cy输2分。 Di不输不赢。",
    ]


def test_a_locked_phone_keeps_score_and_reaches_nothing_else(club, phones):
    table, other = club.table(), club.table()
    address, elsewhere = (each.link().partition("#")[0] for each in (table, other))
    phone = phones().sign_in()
    page = phone.page
    phone.go(address).shows_status("Live")
    phone.menu("Lock to this table")
    page.get_by_label("Four digits").fill("2580")
    page.get_by_label("Once more").fill("2580")
    phone.tap("Lock")

    expect(page.get_by_role("link", name="Home")).to_be_hidden()
    expect(phone.button("Share")).to_have_count(0)
    for path in ("/", "/admin/", "/account/", elsewhere):
        assert phone.go(path).page.url == phone.origin + address
    phone.shows_status("Live")
    phone.sweep("Ann", "Bo")
    phone.shows_status("Live")
    assert table.scores() == [[2, 2, -2, -2]]

    phone.menu("Unlock")
    page.get_by_label("Four digits").fill("1111")
    phone.tap("Unlock")
    phone.sees("Those aren't the digits.")
    page.get_by_label("Four digits").fill("2580")
    phone.tap("Unlock")
    expect(phone.button("Share")).to_be_visible()
    assert phone.go(elsewhere).page.url == phone.origin + elsewhere
