"""What a former admin set up stops sending the club's data out."""

import pytest
from django.test import Client

from ledger.clubs.models import Membership, Origin
from ledger.dashboard.navigation import url_of
from ledger.reports.models import Mailing, Report
from tests.html_forms import Form, text_of


def set_up(member):
    """One of each. Gives a function that says whether each is on."""
    hook = member.create("webhooks/", {"url": "https://bot.test/mine"})["id"]
    schedule = member.create("report-schedules/", {"period": "weekly", "recipients": ["me@example.org"]})["id"]
    public = member.create("standings/link/")["url"]

    def are_on(reader):
        rows = (reader.request("GET", each).json() for each in (f"webhooks/{hook}/", f"report-schedules/{schedule}/"))
        return [*(row.get("active") for row in rows), Client().get(public).status_code == 200]

    return are_on


def remove(cast):
    cast.owner.request("DELETE", f"members/{cast.admin.membership.pk}/", expect=200)


def demote(cast):
    cast.owner.patch(f"members/{cast.admin.membership.pk}/", {"role": "scorer"})


def leave(cast):
    assert cast.admin.browser.post("/api/v1/clubs/hechi/leave/", {}, "application/json").status_code == 200


@pytest.mark.parametrize("go", [remove, demote, leave])
def test_what_an_admin_set_up_is_paused_when_they_go_and_nothing_else_is(cast, go):
    are_on = set_up(cast.admin)
    owners = cast.owner.create("webhooks/", {"url": "https://bot.test/"})["id"]
    schedule = cast.owner.all("report-schedules/")[-1]["id"]
    Mailing.objects.create(report=Report.objects.create(club=cast.club, schedule_id=schedule), address="me@example.org")
    cast.owner.request("DELETE", f"members/{cast.scorer.membership.pk}/", expect=200)
    assert are_on(cast.owner) == [True] * 3

    go(cast)

    assert are_on(cast.owner) == [False] * 3
    assert not Mailing.objects.exists()
    assert cast.owner.get(f"webhooks/{owners}/")["active"] and cast.owner.all("report-schedules/")[0]["active"]
    paused = {each["kind"]: each["destination"] for each in cast.owner.all("paused/")}
    assert (paused["webhook"], paused["schedule"], len(paused)) == ("https://bot.test/mine", "me@example.org", 3)


def test_the_owner_is_shown_what_will_be_paused_and_then_chooses(cast):
    are_on, browser = set_up(cast.admin), cast.owner.browser
    removal = Form(browser, url_of(cast.admin.membership, "remove"))
    assert "me@example.org" in text_of(removal.page)

    assert removal.send()["Location"] == url_of(Membership, "paused")
    ids = {each["kind"]: str(each["id"]) for each in cast.owner.all("paused/")}
    Form(browser, url_of(Membership, "paused")).save(**{ids["publiclink"]: "keep", ids["schedule"]: "drop"})

    assert are_on(cast.owner) == [False, None, True]
    [waiting] = cast.owner.all("paused/")
    assert "Paused" in text_of(browser.get("/admin/webhooks/webhook/"))
    cast.owner.patch(f"webhooks/{waiting['target']}/", {"active": True})
    assert cast.owner.all("paused/") == []


def test_pointing_anothers_outlet_somewhere_counts_as_setting_it_up(cast):
    hook = f"webhooks/{cast.owner.create('webhooks/', {'url': 'https://bot.test/'})['id']}/"
    standard = f"report-schedules/{cast.owner.all('report-schedules/')[0]['id']}/"
    cast.admin.patch(hook, {"url": "https://bot.test/mine"})
    cast.admin.patch(standard, {"recipients": ["me@example.org"]})

    remove(cast)

    assert [cast.owner.get(each)["active"] for each in (hook, standard)] == [False, False]
    for each in cast.owner.all("paused/"):
        cast.owner.post(f"paused/{each['id']}/drop/")
    assert (cast.owner.get(standard)["recipients"], cast.owner.get(standard)["active"]) == ([], True)


def test_what_is_older_than_the_notes_may_be_theirs_so_it_is_paused_too(cast):
    are_on = set_up(cast.owner)
    Origin.objects.exclude(kind="token").delete()

    remove(cast)

    assert are_on(cast.owner) == [False] * 3
    for each in cast.owner.all("paused/"):
        cast.owner.post(f"paused/{each['id']}/keep/")
    assert are_on(cast.owner) == [True] * 3
