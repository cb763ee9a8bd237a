import re

from ledger.nights.models import Night
from ledger.sharing.qr import qr_svg
from tests.html_forms import Form, text_of
from tests.ledger.nights.room import Evening, at, look_over


def page(night_id, name):
    return f"/admin/nights/night/{night_id}/{name}"


def test_two_people_can_work_the_door(cast):
    evening, browser = Evening(cast.owner, 6), cast.admin.browser
    first, *others = evening.get()["players"]
    one, other = (Form(browser, page(evening.id, "check_in/")) for _ in range(2))
    look_over(browser, evening, "甲\n\n<b>乙</b>\n甲", one).save()
    room = other.save(here=others)
    ids = cast.owner.ids()
    assert evening.get()["players"] == [*others, ids["甲"], ids["<b>乙</b>"]]
    assert "&lt;b&gt;乙" in room.content.decode() and first not in at(evening.get()["plan"][0])


def test_settings_come_back_as_they_were_saved_and_a_refusal_is_beside_its_field(cast):
    browser = cast.admin.browser
    new = Form(browser, "/admin/nights/night/add/")
    assert "table_size" in new.refused(table_size="5").errors
    new.save(game="niuniu", table_size="5", tables="梅\r\n\r\n竹", minutes="30")
    night = Night.objects.get()
    settings = Form(browser, page(night.pk, "settings/"))
    assert "tables" in settings.refused(tables="梅\n梅").errors
    settings.save(rounds="")
    Form(browser, page(night.pk, "rules/")).save(rules_base="3")
    saved = cast.owner.get(f"nights/{night.pk}/")
    assert [saved[name] for name in ("table_size", "rounds", "minutes")] == [5, None, 30]
    assert [table["name"] for table in saved["tables"]] == ["梅", "Table 2", "竹"] and saved["rules"]["base"] == 3


def test_a_swap_sent_twice_is_made_once(cast):
    evening = Evening(cast.owner, 8, seatings=1)
    first, second = evening.start(1)["plan"][0]
    form = Form(cast.admin.browser, page(evening.id, f"move/?seating=1&player={first[0]}"))
    form.values["swap_with"] = [second[0]]
    form.save()
    form.save()
    assert [table[0] for table in evening.seated(1)] == [second[0], first[0]]


def test_ending_unfinished_tables_takes_a_tick_and_an_old_page_never_ends_a_later_seating(cast):
    evening, browser = Evening(cast.owner, 4, seatings=2, rounds=2), cast.admin.browser
    evening.start(1)
    form, left_open = (Form(browser, page(evening.id, "end_seating/?seating=1")) for _ in range(2))
    assert "Table 1" in form.refused().errors["__all__"]
    assert "Next: seating 2 of 2" in text_of(form.save(force="on"))
    evening.start(2)
    left_open.save(force="on")
    assert evening.get()["schedule"][1]["state"] == "running"
    for address in ("move/?seating=1", "move/?seating=x&player=1", "move/?seating=9&player=1"):
        assert browser.get(page(evening.id, address)).status_code == 404


def test_the_printout_holds_each_tables_link_and_warns_of_an_address_that_phones_cannot_reach(cast, settings):
    evening, browser = Evening(cast.owner, 8), cast.admin.browser
    assert "Phones can't reach" in text_of(browser.get(page(evening.id, "codes/")))
    settings.PUBLIC_URL = "https://club.example"
    printed = browser.get(page(evening.id, "codes/"))
    links = [table["url"] for table in cast.owner.get(f"{evening.path}links/")["tables"]]
    assert re.findall(r"<svg.*?</svg>", printed.content.decode()) == [qr_svg(link).strip() for link in links]
    assert len(links) == 2 and "Phones can't reach" not in text_of(printed)
