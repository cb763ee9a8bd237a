from ledger.reports import mailing
from ledger.reports.leases import claim_next
from ledger.reports.models import Mailing, Report
from ledger.reports.pruning import prune_files
from ledger.reports.schedules import start_due_reports


def test_a_clock_that_is_ahead_for_a_minute_starts_no_report_and_prunes_none(api, made, clock):
    report = made("standings")
    start_due_reports()
    clock.leap(days=100)
    clock.run(minutes=1)
    start_due_reports()
    prune_files()
    assert list(Report.objects.values_list("pk", "status")) == [(report["id"], "done")]


def test_a_dead_workers_job_is_taken_over_when_the_clock_is_set_back(api, clock):
    api.post("reports/", {"kind": "standings"}, 202)
    assert claim_next() and not claim_next()
    clock.leap(hours=-1)
    assert claim_next() and not claim_next()


def test_mail_keeps_to_its_waits_when_the_clock_is_set_back(made, clock, settings, monkeypatch):
    settings.SMTP_URL, tried = "smtp://127.0.0.1", []
    monkeypatch.setattr(mailing, "_send", tried.append)
    Mailing.objects.create(report_id=made("standings")["id"], address="wang@example.org")
    for attempts in (1, 2):
        clock.leap(hours=-1)
        mailing.mail_due_reports()
        mailing.mail_due_reports()
        assert len(tried) == attempts
