"""From the front page of an open server to a group whose members each have their own page, all on phones."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.servers import Installation, scratch_database_url
from tests.system.pad.phones import ON_A_LAN, Phone

pytestmark = pytest.mark.slow

BYTES_SENT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# Unlike the phone's own count, this one lasts from page to page.
COUNT_ALL_TAPS = "document.addEventListener('pointerup', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1))"


@pytest.fixture(scope="module")
def open_server(chromium, tmp_path_factory):
    with scratch_database_url() as url:
        server = Installation(tmp_path_factory.mktemp("open"), url, NIUTALLY_THROTTLE="on", **ON_A_LAN)
        try:
            yield server.start("--open")
        finally:
            server.stop(signal.SIGKILL)


@pytest.fixture
def phone(chromium, open_server):
    made = []

    def new_phone():
        made.append(Phone(chromium, open_server))
        made[-1].context.add_init_script(COUNT_ALL_TAPS)
        return made[-1]

    yield new_phone
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []


def follow(phone, words):
    phone.front.get_by_role("link", name=words).first.tap()


def press(phone, words):
    phone.front.get_by_role("button", name=words).first.tap()


def taps(phone):
    return phone.page.evaluate("+sessionStorage.taps")


def shown_link(phone):
    return phone.front.get_by_label("Link", exact=True).input_value().removeprefix(phone.origin)


def open_a_table(phone, name="Ann", others="Bo, Cy, Di"):
    follow(phone, "New table")
    phone.page.get_by_label("Your name").tap()
    phone.page.keyboard.type(f"{name}\n{others}")
    phone.tap("Start")
    phone.shows_status("Live")


def start_a_group(phone):
    """Ann and Cy win a round. Gives the join link."""
    open_a_table(phone.go("/"))
    phone.sweep("Ann", "Cy")
    phone.shows_totals("+2", "−2", "+2", "−2")
    phone.shows_status("Live")
    follow(phone.go("/"), "Invite the others")
    phone.tap("Make the join link")
    expect(phone.page.get_by_alt_text("QR code")).to_have_attribute("src", re.compile("^data:image/png"))
    return shown_link(phone)


def join_as(phone, link, name):
    phone.go(link).tap(name, f"I am {name}. Join")
    phone.page.wait_for_url(re.compile("/me/"))
    return phone


def sees_own_page(phone, name, total):
    expect(phone.page.locator("main h2").first).to_contain_text(name)
    expect(phone.page.locator(".record .total b")).to_have_text(total)


def test_a_stranger_records_a_first_round_in_eight_taps(phone, open_server):
    stranger = phone().go("/")
    stranger.sees("No password")
    assert stranger.page.evaluate(BYTES_SENT) < 150_000

    open_a_table(stranger)
    assert taps(stranger) == 3
    stranger.sweep("Ann", "Cy")

    stranger.shows_totals("+2", "−2", "+2", "−2")
    assert taps(stranger) == 8
    stranger.shows_status("Live")
    sees_own_page(stranger.go("/me/"), "Ann", "+2")
    stranger.go("/").sees("Save a recovery code")
    phone().go(open_server.one_time_link().removeprefix(open_server.url)).sees("Set up your club")


def test_a_slip_in_the_first_form_makes_nothing_and_the_founder_may_sit_anywhere(phone):
    stranger = phone().go("/start/")
    stranger.page.get_by_label("Your name").fill("Ann")
    stranger.page.get_by_label("Player's name").fill("Bo, ann")
    stranger.tap("Start")
    stranger.sees("at least 4 players")
    assert "device" not in {cookie["name"] for cookie in stranger.context.cookies()}

    stranger.page.get_by_label("Player's name").fill("Cy, Di")
    stranger.tap("Start")
    stranger.shows_status("Live")
    stranger.tap("Sheet")

    expect(stranger.page.locator(".sheet thead")).to_contain_text(re.compile("Bo.*ann.*Cy.*Di"))
    stranger.go("/me/").sees("ann hasn't played")


def test_three_friends_come_through_one_link_to_their_own_pages(phone):
    owner = phone()
    link = start_a_group(owner)

    for name, total in (("Bo", "−2"), ("Cy", "+2"), ("Di", "−2")):
        friend = join_as(phone(), link, name)
        sees_own_page(friend, name, total)
        assert taps(friend) == 2

    friend.go(link).sees("Playing now")
    late = phone().go(link)
    expect(late.page.get_by_role("button", name="taken")).to_have_count(4)
    owner.page.reload()
    owner.sees("Members (4)")


def test_a_second_phone_and_a_lost_one(phone):
    owner = phone()
    link = start_a_group(owner)
    members_page = owner.page.url.removeprefix(owner.origin)
    lost = join_as(phone(), link, "Bo")

    press(owner.go(members_page), "Plays as Bo")
    owner.tap("Lost phone: let them back in", "Make their link")
    expect(owner.front.get_by_text("Send this to Bo alone")).to_be_visible()
    found = phone().go(shown_link(owner))
    found.tap("I am Bo")
    found.sees("Playing now")
    sees_own_page(found.go("/me/"), "Bo", "−2")
    lost.go("/").sees("You are in no group yet")

    press(owner.go("/account/"), "Use another phone")
    second = phone().go(shown_link(owner))
    second.tap("Sign in")
    second.sees("Playing now")
    press(second.go("/account/"), "Recovery code")
    recovery = second.page.locator(".digits").inner_text()

    third = phone().go("/")
    follow(third, "Sign in with a code")
    third.page.get_by_label("Code").fill(recovery)
    third.tap("Sign in")
    third.page.locator("li").get_by_role("button", name="Sign out").first.tap()
    third.sees("Your recovery code was made on it")
    third.tap("Sign out")
    third.sees("the recovery code that it made has ended")
    third.tap("Make a new one")
    expect(third.page.locator(".digits")).not_to_have_text(recovery)
    third.tap("Close")
    third.page.locator("li").get_by_role("button", name="Sign out").first.tap()
    third.tap("Sign out")
    expect(third.page.locator("li", has_text=re.compile("This device|Last used"))).to_have_count(1)
    owner.go("/").sees("No password, no email")
    sees_own_page(third.go("/me/"), "Ann", "+2")


def test_a_new_phone_is_let_in_by_its_digits(phone):
    owner = phone()
    link = start_a_group(owner)
    old, new = join_as(phone(), link, "Bo"), phone().go("/ranking/")
    new.sees("Open the link in your group's chat")

    press(new.go(link), "Bo")
    new.tap("That's me, on another phone")
    expect(owner.page.locator(".few-digits")).to_have_text(new.page.locator(".few-digits").inner_text())
    new.go("/")
    owner.tap("Let them in")
    owner.sees("The join link is new")

    new.go(link).page.wait_for_url(re.compile("/me/"))
    sees_own_page(new, "Bo", "−2")
    old.go(link).sees("This link no longer works")
    owner.go(owner.page.url.removeprefix(owner.origin)).sees("Bo (let back in by Ann)")


def test_whoever_has_the_browser_next_finds_no_code_and_no_names(phone):
    owner = phone()
    start_a_group(owner)
    press(owner.go("/account/"), "Recovery code")
    borrowed = phone().go(shown_link(owner))
    expect(borrowed.page.get_by_label("Code")).not_to_be_empty()

    borrowed.tap("Sign in")
    borrowed.sees("You are back in")
    assert "#" not in borrowed.page.url
    borrowed.page.go_back()
    expect(borrowed.page.get_by_label("Code")).to_be_empty()
    assert "#" not in borrowed.page.url

    follow(borrowed.go("/"), "Ann")
    borrowed.shows_status("Live")
    assert "Ann" in borrowed.page.evaluate("JSON.stringify(localStorage)")
    borrowed.go("/account/").page.locator("main > button", has_text="Sign out").tap()
    borrowed.sees("No password, no email")
    borrowed.page.wait_for_function("() => !JSON.stringify(localStorage).includes('Ann')")


def test_a_member_is_offered_to_leave_and_the_last_owner_is_not(phone):
    owner = phone()
    friend = join_as(phone(), start_a_group(owner), "Bo")

    owner.go("/account/").sees("Owner")
    expect(owner.page.get_by_role("button", name="Leave the group")).to_have_count(0)
    press(friend.go("/account/"), "Leave the group")
    friend.sees("Your scores stay in the group")
    press(friend, "Leave the group")
    expect(friend.page.get_by_role("button", name="Leave the group")).to_have_count(0)
