"""Deleting a group, bringing it back, and purging it."""

from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from ledger.clubs.belongings import club_models, rows_of
from ledger.clubs.hiding import mark_for_purge
from ledger.clubs.models import Club
from ledger.deleting.tasks import purge_what_is_due
from ledger.events.models import Event
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Report
from ledger.reports.schedules import start_due_reports
from ledger.reports.states import reports_folder
from ledger.upkeep.verifying import club_findings, database_findings
from tests.cast import BLACK_SWEEP, Api
from tests.ledger.moving.answers import answers_of
from tests.whole_club import build_whole_club

NAME = {"name": "河池牌友会"}
committing = pytest.mark.django_db(transaction=True)
# What belongs to no club. Any other model must lead to one by its keys, which is how a purge finds its rows.
OF_THE_SERVER = {"access.Usage", "clubs.Club", "clubs.User", "deleting.Trace", "upkeep.KeyMark"}


def run(*words):
    call_command(*words, stdout=(printed := StringIO()))
    return printed.getvalue()


def join_link(api):
    return {"secret": api.create("join-link/", {"role": "scorer"})["url"].partition("#")[2]}


def every_row(club_id):
    return {model._meta.label: list(rows_of(model, club_id).order_by("pk").values_list()) for model in club_models()}


def test_every_model_is_purged_with_its_club_or_belongs_to_none():
    ours = {model for model in apps.get_models() if model.__module__.startswith("ledger.") and not model._meta.proxy}

    assert {model._meta.label for model in ours - club_models().keys()} == OF_THE_SERVER


def test_it_takes_the_name_and_then_every_way_in_is_404_until_it_is_back(cast, api, phone_of):
    session, owner, viewer = api.open(), phone_of(api), phone_of(cast.viewer)
    api.create(session + "rounds/", BLACK_SWEEP)
    table = Api(api.create(session + "links/", {"role": "scorer"})["token"])
    join = join_link(api)
    assert owner.post("delete/", {"name": "河池"}, 422)["code"] == "wrong_name"

    owner.post("delete/", {"name": " 河池牌友会 "})
    for each in (api, owner, viewer, table):
        each.get(session, 404)
    cast.nobody.post("/api/v1/join/preview/", join, 404)
    assert (viewer.all("/api/v1/clubs/"), viewer.all("/api/v1/account/deleted-clubs/")) == ([], [])
    assert cast.owner.browser.get("/admin/").status_code != 200
    viewer.post("undelete/", {}, 404)

    owner.post("undelete/")
    cast.nobody.post("/api/v1/join/preview/", join)
    assert table.totals(session) == viewer.totals(session) == {"王": 2, "张三": -2, "阿强": 2, "Mei": -2}


def test_a_deleted_group_makes_no_report_and_sends_nothing(cast, api, phone_of, clock):
    api.create(api.open() + "rounds/", BLACK_SWEEP)
    start_due_reports()
    api.post("reports/", {"kind": "standings"}, 202)
    phone_of(api).post("delete/", NAME)
    events = Event.objects.count()

    clock.leap(days=29)
    clock.run(11)
    start_due_reports()
    make_waiting_reports()
    assert (Event.objects.count(), Report.objects.filter(status="done").count()) == (events, 0)


@committing
def test_it_is_purged_after_its_days_but_not_by_a_clock_that_is_ahead_for_a_minute(cast, api, phone_of, clock):
    (owner := phone_of(api)).post("delete/", NAME)
    clock.leap(days=29)
    clock.run(11)
    clock.leap(days=2)
    clock.run(1)
    purge_what_is_due()
    assert len(owner.all("/api/v1/account/deleted-clubs/")) == 1

    clock.run(11)
    purge_what_is_due()
    assert not Club.with_hidden.exists()
    owner.post("undelete/", {}, 404)


@committing
def test_a_purge_takes_every_row_and_file_of_one_club_and_nothing_of_another(cast, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    other = cast.outsider
    other.create(other.open(names=["甲", "乙", "丙", "丁"]) + "rounds/", BLACK_SWEEP)
    other.get("report-schedules/")
    build_whole_club(cast)
    make_waiting_reports()
    theirs, answers = every_row(other.caller.club.pk), answers_of("other", other.token)
    before = every_row(cast.club.pk)
    assert (len(list(reports_folder().iterdir())) > 0, sum(map(bool, before.values())) > 40) == (True, True)

    with pytest.raises(CommandError, match="Use delete_club first"):
        run("purge_clubs", "hechi")
    run("delete_club", "hechi")
    assert "hechi" in run("undelete_club")
    assert "Clubs purged: 1" in run("purge_clubs", "hechi")

    for model in club_models():
        gone = [row[0] for row in before[model._meta.label]]
        assert not model._base_manager.filter(pk__in=gone).exists(), model
    assert (list(reports_folder().iterdir()), list(Club.with_hidden.all())) == ([], [other.caller.club])
    assert answers_of("other", other.token) == answers
    assert every_row(other.caller.club.pk)["journal.Entry"] == theirs["journal.Entry"]
    assert [*database_findings(), *club_findings(other.caller.club)] == []


@pytest.mark.parametrize("table", ["journal_entry", "journal_transaction", "journal_account"])
def test_the_journal_lets_nothing_go_but_a_club_that_is_being_purged(cast, api, phone_of, table):
    for each in (api, cast.outsider):
        each.create(each.open() + "rounds/", BLACK_SWEEP)

    def refused(statement, why):
        with pytest.raises(DatabaseError, match=why), transaction.atomic():
            connection.cursor().execute(statement)

    phone_of(api).post("delete/", NAME)
    refused(f"DELETE FROM {table} WHERE id = (SELECT min(id) FROM {table})", "append-only")
    assert mark_for_purge(cast.club.pk)
    refused(f"DELETE FROM {table} WHERE id = (SELECT max(id) FROM {table})", "append-only")
    refused("UPDATE clubs_club SET hidden_because = '', hidden_at = NULL", "a purge is final")


def test_a_group_that_is_deleted_or_handed_over_and_left_is_no_longer_among_the_ten(db, settings):
    settings.SIGNUP_OPEN = True
    me, heir = (Api(Api().create("/api/v1/users/", {"name": name})["token"]) for name in ("王", "李"))
    first, second, *_rest = [me.create("/api/v1/clubs/", {"name": f"群{n}"})["slug"] for n in range(10)]
    assert me.post("/api/v1/clubs/", {"name": "多"}, 409)["code"] == "too_many_groups"

    me.slug = first
    me.post("delete/", {"name": "群0"})
    me.create("/api/v1/clubs/", {"name": "又"})
    assert me.post("undelete/", {}, 409)["code"] == "too_many_groups"

    me.slug = second
    heir.post("/api/v1/join/", join_link(me), None)
    [member] = (each for each in me.all("members/") if not each["you"])
    me.patch(f"members/{member['id']}/", {"role": "owner"})
    me.post("leave/")
    me.create("/api/v1/clubs/", {"name": "再"})
