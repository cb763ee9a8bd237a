"""A club's first hour in the admin, on a phone, in Chinese, against the real server."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

PASSWORD = "yi fu pai 54"


def fill(page, **values):
    for name, value in values.items():
        page.fill(f"[name={name}]", value)


def test_from_the_set_up_link_to_a_corrected_round_and_an_invited_scorer(installation, chromium):
    installation.start()
    phone = {"locale": "zh-CN", "viewport": {"width": 390, "height": 800}}
    with chromium.new_context(**phone) as owner, chromium.new_context(**phone) as guest:
        page, faults = owner.new_page(), []
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda answer: answer.status >= 400 and faults.append(answer.url))

        def press(text):
            with page.expect_navigation():
                page.locator(".nt-button", has_text=text).first.click()

        page.goto(installation.one_time_link())
        fill(page, username="老板", password=PASSWORD, password_again=PASSWORD, name="河池牌友会", slug="hechi")
        with page.expect_navigation():
            page.get_by_role("button", name="创建俱乐部").click()

        page.goto(f"{installation.url}/admin/house-rules/?game=niuniu")
        page.get_by_role("button", name="高倍").click()
        press("保存")
        expect(page.locator("[name=rules_multipliers_niu_niu]")).to_have_value("4")

        page.goto(f"{installation.url}/admin/play/session/open/")
        page.get_by_label("癫子牛牛").check()
        fill(page, players_0="王", players_1="阿强")
        press("开一桌")
        press("记一局")
        fill(page, seats_0_bid="1", seats_0_cards="黑桃3 红桃7 梅花10 方块4 大王")
        page.select_option("[name=seats_1_type]", label="牛八")
        with page.expect_navigation():
            page.get_by_role("button", name="保存").dblclick()
        expect(page.locator(".nt-sheet .nt-big")).to_have_text(["+4", "−4"])
        expect(page.locator(".nt-sheet .nt-win").first).to_have_css("color", "rgb(200, 30, 30)")
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        page.locator(".nt-cell").click()
        page.wait_for_url("**/round/**")
        press("更正")
        fill(page, seats_1_bet="2", reason="下了两倍")
        press("保存")
        expect(page.locator("#history")).to_contain_text(re.compile(r"下了两倍.*王 \+8.*王 \+4", re.S))

        page.goto(f"{installation.url}/admin/clubs/membership/invite/")
        press("生成链接")
        assert page.locator(".nt-code").evaluate("image => image.decode().then(() => image.naturalWidth > 0)")
        joining = guest.new_page()
        joining.goto(page.input_value("#secret"))
        fill(joining, username="记分", password=PASSWORD, password_again=PASSWORD)
        with joining.expect_navigation():
            joining.get_by_role("button", name="创建账号并加入").click()
        joining.goto(f"{installation.url}/admin/")
        expect(joining.get_by_role("link", name="记分本")).to_have_attribute("href", "/")
        assert faults == []
