import re
from html import unescape

import pytest
from django.utils import translation

from ledger.deleting import erasures
from ledger.pad.words import catalogue

ICP, POLICE = "桂ICP备00000000号-1", "桂公网安备 45000000000000号"


def read(client, path="/privacy/", language="en"):
    answer = client.get(path, headers={"Accept-Language": language})
    assert answer.status_code == 200
    return answer.content.decode()


def footer_of(page):
    return re.findall(r'<a href="([^"]+)"[^>]*>([^<]+)</a>', re.search(r"<footer.*</footer>", page, re.S)[0])


def test_the_footer_has_the_filing_numbers_only_where_they_are_set(client, cast, settings):
    pages = [(client, path) for path in ("/", "/signin/", "/join/", "/rules/niugui/", "/privacy/")]
    pages += [(cast.owner.browser, path) for path in ("/me/", "/account/", "/admin/")]
    for browser, path in pages:
        assert footer_of(read(browser, path)) == [("/privacy/", "Privacy")], path

    settings.ICP_NUMBER, settings.POLICE_NUMBER = ICP, POLICE
    for browser, path in pages:
        assert footer_of(read(browser, path))[1:] == [
            ("https://beian.miit.gov.cn/", ICP),
            ("https://beian.mps.gov.cn/#/query/webSearch?code=45000000000000", POLICE),
        ], path


def test_the_page_gives_this_servers_own_times(client, settings):
    settings.DELETED_DAYS, settings.BACKUP_DAYS = 9, 3
    page = read(client)
    assert "bring it back for 9 days" in page and "up to 4 more days" in page
    assert f"kept for {erasures.KEPT.days} days" in page

    settings.DELETED_DAYS = settings.BACKUP_DAYS = 0
    page = read(client)
    assert "within minutes" in page and "bring it back" not in page and "automatic backups" not in page


def test_the_contact_is_text_with_its_address_as_a_link(client, settings):
    assert "your group's owner can pass it on" in unescape(read(client))

    settings.CONTACT = "<b>老王</b> wang@example.org"
    assert '&lt;b&gt;老王&lt;/b&gt; <a href="mailto:wang@example.org">' in read(client)


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
def test_the_page_names_the_buttons_as_the_pad_does(client, language):
    buttons = ["Account and devices", "Leave the group", "Erase my name too", "Delete my account"]
    buttons += ["Members and invitations", "Delete this group"]
    with translation.override(language):
        on_the_pad = catalogue(language)
    assert set(buttons) <= set(catalogue("zh-hans"))

    page = read(client, language=language)
    assert [name for name in buttons if on_the_pad.get(name, name) not in page] == []


def test_a_phone_that_is_locked_to_a_table_can_read_it(client):
    client.cookies["table_lock"] = "/pad/hechi/1/"

    assert "What this server stores" in read(client)
