"""The reports' Celery tasks. Each asks the database what is due, so running one twice or late does no harm."""

from celery import shared_task

from ledger.reports.mailing import mail_due_reports
from ledger.reports.making import make_waiting_reports
from ledger.reports.pruning import prune_files
from ledger.reports.schedules import start_due_reports


@shared_task(name="reports.make")
def make_reports() -> None:
    make_waiting_reports()


@shared_task(name="reports.start_scheduled")
def start_scheduled_reports() -> None:
    start_due_reports()


@shared_task(name="reports.mail")
def mail_reports() -> None:
    mail_due_reports()


@shared_task(name="reports.prune")
def prune_reports() -> None:
    prune_files()
