"""A form that was opened before someone else's change, and saved after it, writes only what its user touched."""

import pytest

from ledger.access.outlets import paused_outlets
from ledger.clubs.models import Club
from ledger.reports.models import Schedule
from tests.html_forms import Form, text_of

SEASON = {"name": "春季", "first_day": "2024-03-01", "last_day": "2024-05-31"}


def test_a_schedule_that_was_paused_meanwhile_stays_paused(cast, api):
    made = cast.admin.create("report-schedules/", {"period": "weekly", "recipients": ["a@example.com"]})
    form = Form(cast.owner.browser, f"/admin/reports/schedule/{made['id']}/change/")
    api.request("DELETE", f"members/{cast.admin.membership.pk}/")
    form.save(format="csv")
    schedule = Schedule.objects.get(pk=made["id"])
    assert (schedule.active, schedule.format, schedule.recipients) == (False, "csv", ["a@example.com"])
    Form(cast.owner.browser, form.url).save(active="on")
    assert Schedule.objects.get(pk=made["id"]).active


@pytest.mark.parametrize(
    ("made", "page", "meanwhile", "typed"),
    [
        (("seasons/", SEASON), "stats/season/{}/change/", {"min_rounds": 9, "placing_points": [3, 1]}, {"name": "春"}),
        (("players/", {"name": "甲"}), "clubs/player/{}/rename/", {"name": "乙"}, {"label": "大"}),
    ],
)
def test_both_changes_to_a_row_stand(cast, api, made, page, meanwhile, typed):
    pk = api.create(*made)["id"]
    form = Form(cast.admin.browser, f"/admin/{page.format(pk)}")
    api.patch(f"{made[0]}{pk}/", meanwhile)
    form.save(**typed)
    assert api.get(f"{made[0]}{pk}/").items() >= (meanwhile | typed).items()


def test_both_changes_to_the_settings_and_the_house_rules_stand(cast):
    settings, rules = (Form(cast.admin.browser, f"/admin/{page}") for page in ("settings/", "house-rules/?game=niuniu"))
    Form(cast.owner.browser, settings.url).save(day_turns_at="3", red_wins="False")
    Form(cast.owner.browser, rules.url).save(rules_base="5")
    settings.save(name="新名字")
    rules.save()
    club = Club.objects.get(pk=cast.club.pk)
    assert (club.name, club.day_turns_at, club.red_wins) == ("新名字", 3, False)
    assert club.default_rules["niuniu"]["base"] == 5


def test_a_paused_public_link_offers_no_address_until_it_is_kept(cast, api):
    secret = cast.admin.create("standings/link/")["url"].rpartition("/")[2]
    api.request("DELETE", f"members/{cast.admin.membership.pk}/")
    paused = cast.owner.browser.get("/admin/stats/publiclink/")
    assert secret not in paused.content.decode()
    assert "Keep the link" in text_of(paused)
    assert secret in Form(cast.owner.browser, "/admin/stats/publiclink/keep/").save().content.decode()
    assert paused_outlets(cast.club) == []
