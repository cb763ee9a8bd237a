import errno
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from ledger.events.models import Event
from ledger.play.drafts import Draft
from ledger.play.recording import record_rounds
from ledger.reports import leases, making, ordering
from ledger.reports.leases import claim_next
from ledger.reports.making import make_report, make_waiting_reports
from ledger.reports.models import Report, ReportKind
from ledger.reports.pruning import prune_files
from ledger.reports.states import reports_folder
from tests.cast import SOLO_WIN
from tests.ledger.reports.reading import csv_rows, members
from tests.servers import wait_until

STANDINGS = {"kind": "standings", "format": "csv"}


def files():
    return list(reports_folder().glob("*"))


def ready_events():
    return [event.data["report"] for event in Event.objects.filter(kind="report.ready")]


def let_leases_lapse():
    Report.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def before_writing(monkeypatch):
    """Runs something once, when the next report has begun to be read."""

    def arrange(happening):
        write = making.write_document

        def interrupted(*args):
            monkeypatch.setattr(making, "write_document", write)
            happening()
            write(*args)

        monkeypatch.setattr(making, "write_document", interrupted)

    return arrange


def raising(error):
    def happening():
        raise error

    return happening


def test_a_report_is_queued_once_then_ready(api):
    key = {"Idempotency-Key": "one"}
    answer = api.request("POST", "reports/", STANDINGS, expect=202, headers=key)
    queued = answer.json()
    assert (answer["Location"], queued["status"], queued["download_url"]) == (queued["url"], "queued", None)
    assert api.post("reports/", STANDINGS, 202, headers=key) == queued
    assert api.get(f"{queued['url']}download/", 409)["code"] == "report_not_ready"

    make_waiting_reports()
    api.post(f"{queued['url']}rerun/")
    make_waiting_reports()

    [done] = api.all("reports/")
    assert (done["status"], done["progress"], done["error"]) == ("done", 100, None)
    assert (ready_events(), len(files())) == ([queued["id"]], 1)


@pytest.mark.parametrize(
    ("body", "status", "code", "pointer"),
    [
        ({}, 400, "missing_field", "/kind"),
        ({"kind": "pdf"}, 422, "unknown_choice", "/kind"),
        ({"kind": "club", "format": "pdf"}, 422, "unknown_choice", "/format"),
        ({"kind": "session"}, 400, "missing_field", "/session"),
        ({"kind": "session", "session": 2**62}, 422, "unknown_session", "/session"),
        ({"kind": "statement", "player": -1}, 422, "unknown_player", "/player"),
        ({"kind": "standings", "season": 0}, 422, "unknown_season", "/season"),
        ({"kind": "club", "from": "2026-01-01"}, 422, "not_for_this_kind", "/from"),
        ({"kind": "standings", "from": "2026-01-02", "to": "2026-01-01"}, 422, "backwards_range", "/from"),
        ({"kind": "standings", "to": "0001-01-01"}, 422, "out_of_range", "/to"),
        ({"kind": "standings", "min_rounds": -1}, 422, "out_of_range", "/min_rounds"),
    ],
)
def test_a_bad_request_names_its_field(api, body, status, code, pointer):
    problem = api.post("reports/", body, status)

    assert (problem["code"], problem["errors"][0]["pointer"]) == (code, pointer)
    assert not Report.objects.exists()


def test_reports_are_for_their_own_club_and_all_data_for_its_admins(api, cast, made):
    everything, standings = made("club"), made("standings")
    session = api.get(api.open())

    assert cast.scorer.all("reports/") == [standings]
    cast.scorer.post("reports/", {"kind": "club"}, 403)
    cast.scorer.get(everything["download_url"], 404)
    cast.outsider.get(f"reports/{standings['id']}/download/", 404)
    cast.outsider.post("reports/", {"kind": "session", "session": session["id"]}, 422)
    cast.outsider.post("reports/", {"kind": "statement", "player": session["players"][0]}, 422)


def test_the_queue_has_an_end(api, monkeypatch):
    monkeypatch.setattr(ordering, "MOST_WAITING", 1)
    api.post("reports/", STANDINGS, 202)

    assert api.post("reports/", STANDINGS, 409)["code"] == "too_many_reports"


@pytest.mark.parametrize("slow_one_has_begun", [False, True])
def test_a_worker_that_was_only_slow_does_not_double_the_report(api, before_writing, slow_one_has_begun):
    report = api.post("reports/", STANDINGS, 202)
    slow = claim_next()
    assert claim_next() is None

    def take_over():
        let_leases_lapse()
        make_waiting_reports()

    before_writing(take_over) if slow_one_has_begun else take_over()
    make_report(slow)

    assert api.get(report["url"])["status"] == "done"
    assert (ready_events(), len(files())) == ([report["id"]], 1)


def test_a_job_that_always_kills_its_worker_is_given_up(api):
    report = api.post("reports/", STANDINGS, 202)
    for _attempt in range(making.MOST_ATTEMPTS):
        claim_next()
        let_leases_lapse()

    make_waiting_reports()

    assert api.get(report["url"])["error"]["code"] == "interrupted"


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device", "/a/path"), "cant_write", "(No space left on device)"),
        (ValueError("odd\0"), "fault", "(ValueError: odd )"),
    ],
)
def test_a_failure_shows_its_cause_and_can_be_run_again(api, made, before_writing, error, code, words):
    before_writing(raising(error))

    failed = made("standings")

    assert (failed["status"], failed["error"]["code"]) == ("failed", code)
    assert failed["error"]["detail"].endswith(words)
    assert api.get(f"{failed['url']}download/", 409)["detail"] == failed["error"]["detail"]
    assert (files(), ready_events()) == ([], [])
    assert api.post(f"{failed['url']}rerun/")["error"] is None
    make_waiting_reports()
    assert api.get(failed["url"])["status"] == "done"


def test_a_data_folder_that_takes_no_file_is_a_cause(made):
    reports_folder().touch()

    assert made("standings")["error"]["code"] == "cant_write"


def test_a_database_that_drops_out_only_delays(api, made, before_writing):
    before_writing(raising(OperationalError("the connection is lost")))
    report = made("standings")
    assert report["status"] == "running"

    let_leases_lapse()
    make_waiting_reports()

    assert api.get(report["url"])["status"] == "done"


def test_a_report_whose_file_is_gone_says_so_and_can_be_run_again(api, made):
    report = made("standings")
    files()[0].unlink()

    gone = api.get(report["url"])
    assert (gone["status"], gone["error"]["code"], gone["download_url"]) == ("expired", "file_missing", None)
    assert api.get(report["download_url"], 410)["code"] == "report_expired"
    api.post(f"{report['url']}rerun/")
    make_waiting_reports()
    assert api.get(report["url"])["status"] == "done"


def test_erasing_a_name_voids_the_clubs_files_at_once(api, cast, made):
    api.create(f"{api.open()}rounds/", SOLO_WIN)
    report = made("standings")
    theirs = cast.outsider.post("reports/", STANDINGS, 202)
    make_waiting_reports()

    api.post(f"players/{api.ids()['张三']}/erase/")

    assert api.get(report["url"])["error"]["code"] == "name_erased"
    api.get(report["download_url"], 410)
    prune_files()
    assert len(files()) == 1
    assert cast.outsider.get(theirs["url"])["status"] == "done"
    api.post(f"{report['url']}rerun/")
    make_waiting_reports()
    prune_files()
    assert api.get(report["url"])["status"] == "done"
    assert not any("张三" in file.read_text() for file in files())


def test_a_name_erased_while_a_report_is_made_is_not_in_it(api, exported, before_writing):
    api.create(f"{api.open()}rounds/", SOLO_WIN)
    before_writing(lambda: api.post(f"players/{api.ids()['张三']}/erase/"))

    text = exported("standings").decode()

    assert "阿强" in text
    assert "张三" not in text
    assert (len(files()), len(ready_events())) == (1, 1)


def test_pruning_takes_old_files_and_leavings_and_nothing_else(api, made):
    old, new = made("standings"), made("standings")
    Report.objects.filter(pk=old["id"]).update(finished_at=timezone.now() - timedelta(days=41))
    api.post("reports/", STANDINGS, 202)
    running = f"{claim_next().report.claim}.part"
    for name in (running, f"{'0' * 32}.part", "notes"):
        (reports_folder() / name).mkdir()

    prune_files()

    assert {file.name for file in files()} == {running, "notes", Report.objects.get(pk=new["id"]).claim}
    assert api.get(old["url"])["error"]["code"] == "pruned"


@pytest.mark.django_db(transaction=True)
def test_an_export_holds_up_no_round_sees_one_moment_and_keeps_its_lease(
    api, exported, before_writing, monkeypatch, settings
):
    monkeypatch.setattr(leases, "PULSE_SECONDS", 0.01)
    settings.REPORT_LEASE_SECONDS = 0.1
    session = api.open()
    api.create(f"{session}rounds/", SOLO_WIN)
    seen = []

    def meanwhile():
        api.create(f"{session}rounds/", SOLO_WIN)
        until = Report.objects.get().leased_until
        seen.append(wait_until(lambda: Report.objects.get().leased_until > until, "the lease to be renewed"))
        connection.close()

    def in_another_thread():
        thread = threading.Thread(target=meanwhile)
        thread.start()
        thread.join()

    before_writing(in_another_thread)

    tables = members(exported("club"))

    assert (seen, api.get(session)["next_round"]) == ([True], 3)
    assert (len(csv_rows(tables["Rounds.csv"])), len(csv_rows(tables["Entries.csv"]))) == (2, 5)


@pytest.mark.django_db(transaction=True)
def test_every_kind_is_made_outside_a_transaction_and_a_disk_that_fills_half_way_is_a_cause(
    api, cast, made, monkeypatch
):
    session = api.get(api.open())
    record_rounds(cast.owner.caller, session["id"], [Draft(SOLO_WIN)] * 510)
    kinds = {"session": {"session": session["id"]}, "statement": {"player": session["players"][0]}}
    for kind in ReportKind.values:
        assert made(kind, **kinds.get(kind, {}))["status"] == "done"

    def another_write():
        api.create("players/", {"name": "李"})
        connection.close()

    def fill_up(document, *args):
        next(next(table for table in document.tables if table.name == "Entries").rows)
        with ThreadPoolExecutor() as threads:
            threads.submit(another_write).result()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(making, "write_document", fill_up)

    assert made("club")["error"]["code"] == "cant_write"
