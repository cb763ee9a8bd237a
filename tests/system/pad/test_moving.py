"""A group moves from one server to another by phone, and is then deleted on the first."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.servers import Installation, wait_until
from tests.system.pad.phones import ON_A_LAN, Phone


@pytest.fixture
def servers(tmp_path):
    """Two that are open to strangers. The first keeps a deleted group for 30 days, and the second doesn't."""
    settings = {"NIUTALLY_SIGNUP": "open", **ON_A_LAN}
    made = [Installation(tmp_path / days, NIUTALLY_DELETED_DAYS=days, **settings) for days in ("30", "0")]
    try:
        for each in made:
            each.create_club()
        yield [each.start() for each in made]
    finally:
        for each in made:
            each.stop(signal.SIGKILL)


def invite(owner, chromium, server):
    """Another phone, which has come in by the join link as Bo."""
    owner.tap("Make the join link")
    guest = Phone(chromium, server)
    guest.go("/join/#" + owner.page.get_by_role("textbox", name="Link").input_value().partition("#")[2])
    guest.tap("Bo", "I am Bo. Join")
    guest.page.wait_for_url(lambda url: "/join/" not in url)
    return guest.go("/")


def delete(owner, name):
    owner.page.get_by_label(re.compile("^To delete it")).fill(name)
    owner.tap("Delete this group")
    owner.sees("The group is deleted.")


def in_the_files(server, text):
    return any(text.encode() in file.read_bytes() for file in server.data_dir.glob("niutally.sqlite3*"))


def test_a_group_is_taken_along_and_then_deleted(chromium, servers, tmp_path):
    first, second = servers
    ann = Phone(chromium, first).go("/start/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Niugui 4 players")
    ann.page.get_by_label("Player's name").fill("Ann, Bo, Cy, 覃小明")
    ann.tap("Start")
    ann.sweep("Ann", "Cy")
    ann.shows_totals("+2", "−2", "+2", "−2")
    table = ann.page.url.removeprefix(ann.origin)
    watching = ann.context.new_page()
    watching.goto(ann.page.url)

    ann.go(f"/pad/{table.split('/')[2]}/members/").tap("Delete this group")
    ann.sees("Save its file first")
    ann.tap("Download the group's file")
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download").tap()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    ann.tap("Close")

    moved = Phone(chromium, second).go("/")
    moved.page.get_by_role("link", name="Start a group from a file").tap()
    moved.page.get_by_label("Your name").fill("Ann")
    moved.page.get_by_label("The group's file").set_input_files(__file__)
    moved.tap("Start the group")
    moved.sees("This isn't a group's file")
    moved.page.get_by_label("The group's file").set_input_files(file)
    moved.tap("Start the group")
    moved.page.get_by_role("link", name="Members and invitations").tap()
    bo = invite(moved, chromium, second)
    bo.page.locator("a", has_text="覃小明").first.tap()
    bo.sweep("Ann", "Bo")
    bo.shows_totals("+4", "0", "0", "−4")

    delete(ann, "Ann's group")
    expect(watching.get_by_text("This group has been deleted")).to_be_visible()
    ann.tap("Bring it back")
    ann.page.locator("a", has_text="覃小明").first.tap()
    ann.shows_totals("+2", "−2", "+2", "−2")

    assert in_the_files(second, "覃小明")
    moved.tap("Delete this group")
    delete(moved, "Ann's group")
    wait_until(lambda: not in_the_files(second, "覃小明"), "the purge to clear the files")
    second.run("verify_ledger")
    assert ann.faults + moved.faults + bo.faults == []


def test_a_member_erases_a_name_as_they_leave_and_an_admin_puts_it_back(chromium, servers):
    server = servers[0]
    ann = Phone(chromium, server).go("/start/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Niugui 4 players")
    ann.page.get_by_label("Player's name").fill("Ann, Bo, Cy, Di")
    ann.tap("Start")
    ann.shows_status("Live")
    members = f"/pad/{ann.page.url.split('/')[4]}/members/"
    bo = invite(ann.go(members), chromium, server)
    bo.sees("Ann's group")

    bo.go("/account/").tap("Leave the group")
    bo.page.get_by_label("Erase my name too").check()
    bo.tap("Leave the group")
    expect(bo.page.get_by_text("Ann's group")).to_have_count(0)
    ann.go("/").page.get_by_role("link", name="Someone has left and erased").tap()
    ann.tap("Put the name back")
    ann.sees("Bo has their name back")

    bo.tap("Delete my account")
    bo.page.get_by_label("I understand").check()
    bo.tap("Delete my account")
    bo.sees("Score-keeping for Niugui and Niuniu")
    assert ann.faults + bo.faults == []
