"""A database that is used with another secret key, as one is after `pg_dump`."""

from ledger.nights.codes import table_with_code
from ledger.upkeep.keys import note_key
from tests.ledger.nights.room import Evening


def secret_in(url):
    return url.partition("#")[2]


def test_the_change_is_noticed_until_the_old_key_is_back(cast, settings):
    old = settings.SECRET_KEY
    assert note_key() == ""

    settings.SECRET_KEY = "another installation"
    assert "put the old key in" in note_key()
    assert "secret key has changed" in cast.owner.browser.get("/admin/").text

    settings.SECRET_KEY = old
    assert note_key() == ""


def test_a_nights_codes_go_on_working_and_none_is_shown_that_wouldnt(api, cast, settings):
    night = Evening(api, 4)
    printed = night.do("links/board/renew")

    settings.SECRET_KEY = "another installation"
    shown = api.get(f"{night.path}links/")
    assert (shown["board"], shown["players"], shown["tables"]) == (None, None, [])
    assert "secret key has changed" in cast.owner.browser.get(night.page("codes/")).text
    assert table_with_code(secret_in(printed["tables"][0]["url"]))

    [renewed] = night.do("links/tables/renew")["tables"]
    assert table_with_code(secret_in(renewed["url"]))
