"""Scheduled reports by email, one message for each address, so that one bad address holds up no other."""

import logging
from datetime import timedelta
from email.utils import parseaddr
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ledger.clock import has_lapsed
from ledger.clubs.locking import club_write
from ledger.reports.downloads import Gone, open_report
from ledger.reports.formats import MEDIA_TYPES
from ledger.reports.models import Mailing, Report
from ledger.reports.naming import file_name_of, title_of
from ledger.reports.ordering import enqueue
from ledger.reports.states import state_of

logger = logging.getLogger(__name__)

LARGEST_ATTACHMENT = 10 * 1024**2
# The wait after each attempt. It begins as the attempt does, so it is also the lease: none is shorter than a send.
WAITS = [timedelta(minutes=minutes) for minutes in (5, 15, 60, 180, 360, 720, 1440, 1440)]


def mail_due_reports() -> None:
    if not settings.SMTP_URL:
        return
    made = (Report.Status.DONE, Report.Status.EXPIRED)
    due = Mailing.objects.filter(status=Mailing.Status.WAITING, report__status__in=made, report__club__suspended=False)
    due = due.filter(report__club__hidden_at=None)
    while mailing := due.filter(_wait_is_over()).select_related("report__club").order_by("id").first():
        if not state_of(mailing.report).ready:
            _make_again(mailing.report)
        elif _claim(mailing):
            _send(mailing)


def _wait_is_over() -> Q:
    over = has_lapsed("due_at", WAITS[-1])
    for attempts, wait in enumerate([timedelta(), *WAITS]):
        over |= Q(attempts=attempts) & has_lapsed("due_at", wait)
    return over


def _make_again(seen: Report) -> None:
    """Queues a report again if its file expired before it could be sent."""
    with club_write(seen.club_id):
        report = Report.objects.get(pk=seen.pk)
        if state_of(report).status == Report.Status.EXPIRED:
            enqueue(report)


def _claim(mailing: Mailing) -> bool:
    wait = WAITS[min(mailing.attempts, len(WAITS) - 1)]
    unclaimed = Mailing.objects.filter(pk=mailing.pk, attempts=mailing.attempts, status=Mailing.Status.WAITING)
    return bool(unclaimed.update(attempts=F("attempts") + 1, due_at=timezone.now() + wait))


def _send(mailing: Mailing) -> None:
    row = Mailing.objects.filter(pk=mailing.pk)
    try:
        with translation.override(mailing.report.language):
            _message(mailing).send()
    except (OSError, ValueError, Gone) as error:
        logger.warning("Report %s wasn't mailed: %s", mailing.report_id, error)
        last = mailing.attempts >= len(WAITS) or _address_is_refused(error)
        row.update(error=_in_words(error), status=Mailing.Status.FAILED if last else Mailing.Status.WAITING)
    else:
        row.update(status=Mailing.Status.SENT, sent_at=timezone.now(), error="")


def _address_is_refused(error: Exception) -> bool:
    """Whether the server refused the recipient for good. A refused password doesn't count: it can be mended."""
    return isinstance(error, SMTPRecipientsRefused) and all(code >= 500 for code, _text in error.recipients.values())


def _in_words(error: Exception) -> str:
    if isinstance(error, SMTPRecipientsRefused):
        error = SMTPResponseException(*next(iter(error.recipients.values())))
    words = str(error) or type(error).__name__
    if isinstance(error, SMTPResponseException):
        answer = error.smtp_error
        words = f"{error.smtp_code} {answer.decode(errors='replace') if isinstance(answer, bytes) else answer}"
    return "".join(char if char.isprintable() else " " for char in words[:300])


def _message(mailing: Mailing) -> EmailMessage:
    report = mailing.report
    title, fits = title_of(report), (report.size or 0) <= LARGEST_ATTACHMENT
    lines = [title, _("The report is attached.") if fits else _("The report is too large to attach.")]
    lines.append(_("The club's admins can download it, and change who gets this email, under Reports."))
    if settings.PUBLIC_URL:
        page = reverse("admin:reports_report_change", args=[report.pk])
        lines.append(f"{settings.PUBLIC_URL}{page}?club={report.club.slug}")
    headers = {"Message-ID": _message_id(mailing), "Auto-Submitted": "auto-generated"}
    message = EmailMessage(title, "\n\n".join(lines), to=[mailing.address], headers=headers)
    if fits:
        # As text, its line ends and long lines would be altered on the way.
        media_type = MEDIA_TYPES[report.extension]
        media_type = "application/octet-stream" if media_type.startswith("text/") else media_type
        with open_report(report) as file:
            message.attach(file_name_of(report), file.read(), media_type)
    return message


def _message_id(mailing: Mailing) -> str:
    """A Message-ID that is the same at every attempt, so mail programs can drop a copy sent after a crash."""
    name = salted_hmac("report email", f"{mailing.pk} {mailing.report.created_at}").hexdigest()
    return f"<{name}@{parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition('@')[2]}>"
