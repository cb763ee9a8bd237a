from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from config.smtp import SmtpServer, smtp_server
from ledger.reports import mailing
from ledger.reports.mailing import mail_due_reports
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Mailing, Report, Schedule
from ledger.reports.schedules import start_due_reports
from ledger.reports.states import file_of
from tests.cast import SOLO_WIN
from tests.smtp import Inbox

ONE, OTHER = "one@example.org", "other@example.org"


@pytest.fixture
def inbox(settings):
    inbox = Inbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SMTP_URL = f"smtp://127.0.0.1:{inbox.port}"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
    return inbox


@pytest.fixture
def week_ends(api, cast):
    """Gives a function that says how the emails stand."""

    def end(**choices):
        last_week = cast.club.today() - timedelta(7)
        api.create(f"{api.open()}rounds/", {**SOLO_WIN, "played_at": str(last_week)})
        body = {"period": "weekly", "recipients": [ONE, OTHER], "language": "zh-hans", **choices}
        Schedule.objects.filter(pk=api.create("report-schedules/", body)["id"]).update(first_day=last_week)
        start_due_reports()
        make_waiting_reports()
        path = f"reports/{Report.objects.get().pk}/emails/"
        return lambda: [(each["status"], each["error"]) for each in api.all(path)]

    return end


def try_again_now():
    Mailing.objects.update(due_at=timezone.now())
    mail_due_reports()


@pytest.mark.parametrize("format", ["xlsx", "csv"])
def test_each_recipient_gets_the_file_once(inbox, week_ends, format):
    emails = week_ends(format=format)
    with inbox.open():
        mail_due_reports()
        try_again_now()

    assert [message["To"] for message in inbox.messages] == [ONE, OTHER]
    assert emails() == [("sent", "")] * 2
    assert inbox.messages[0]["Subject"].strip().startswith("河池牌友会 · 排行榜")
    [attached] = inbox.messages[0].iter_attachments()
    assert attached.get_filename().startswith("河池牌友会_排行榜_")
    assert attached.get_content() == file_of(Report.objects.get()).read_bytes()


def test_a_server_that_is_down_or_refuses_an_address_is_shown_and_loses_nothing(inbox, week_ends):
    emails = week_ends()
    mail_due_reports()
    assert [(status, "refused" in error) for status, error in emails()] == [("waiting", True)] * 2

    with inbox.open():
        inbox.refusals = {ONE: "550 No such user", OTHER: "451 Later"}
        try_again_now()
        assert emails() == [("failed", "550 No such user"), ("waiting", "451 Later")]
        inbox.refusals = {}
        try_again_now()

    assert emails() == [("failed", "550 No such user"), ("sent", "")]
    assert len(inbox.messages) == 1


def test_mail_is_given_up_in_the_end(inbox, week_ends):
    emails = week_ends(recipients=[ONE])
    for _wait in mailing.WAITS:
        try_again_now()
    assert emails()[0][0] == "waiting"

    try_again_now()

    assert emails()[0][0] == "failed"


def test_an_erased_name_is_never_mailed(api, inbox, week_ends):
    week_ends(format="csv", recipients=[ONE])
    api.post(f"players/{api.ids()['张三']}/erase/")
    with inbox.open():
        mail_due_reports()
        make_waiting_reports()
        mail_due_reports()

    [text] = [next(message.iter_attachments()).get_content().decode() for message in inbox.messages]
    assert "阿强" in text
    assert "张三" not in text


def test_a_large_report_is_linked_and_not_attached(inbox, week_ends, monkeypatch, settings):
    monkeypatch.setattr(mailing, "LARGEST_ATTACHMENT", 10)
    settings.PUBLIC_URL = "https://club.example"
    week_ends()
    with inbox.open():
        mail_due_reports()

    link = f"https://club.example/admin/reports/report/{Report.objects.get().pk}/change/?club=hechi"
    assert link in inbox.messages[0].get_content()


def test_without_smtp_the_report_is_made_and_no_mail_piles_up(week_ends):
    assert week_ends()() == []
    assert Report.objects.get().status == "done"


def test_the_smtp_address_is_read_or_refused():
    read = smtp_server("smtp+ssl://club@example.org:p%2Fw@mail.example.org")
    assert read == SmtpServer("smtp+ssl", "mail.example.org", 465, "club@example.org", "p/w")
    for wrong in ("mail.example.org", "smtps://mail.example.org", "smtp://mail.example.org:x", "smtp://"):
        with pytest.raises(ImproperlyConfigured, match="NIUTALLY_SMTP_URL"):
            smtp_server(wrong)
