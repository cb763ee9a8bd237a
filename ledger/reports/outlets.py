"""Scheduled reports as outlets, which are paused when the admin who set them up goes."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import OutletKind
from ledger.clubs.callers import Caller
from ledger.clubs.credentials import KINDS
from ledger.reports.models import Mailing, Schedule
from ledger.reports.schedules import change_schedule, remove_schedule


def _stop(schedules: QuerySet[Schedule]) -> None:
    """Turns schedules off, and drops their emails that are still waiting to go."""
    schedules.exclude(standard=True, recipients=[]).update(active=False)
    Mailing.objects.filter(report__schedule__in=schedules, status=Mailing.Status.WAITING).delete()


def _drop(caller: Caller, schedule: Schedule) -> None:
    """Removes a schedule. The standard one, which every club has, only loses its recipients."""
    if schedule.standard:
        change_schedule(caller, schedule.pk, recipients=[], active=True)
    else:
        remove_schedule(caller, schedule.pk)


KINDS["schedule"] = OutletKind(
    label=_("Scheduled report"),
    rows=lambda club: Schedule.objects.filter(club=club).order_by("id"),
    # The standard one goes nowhere until someone gives it recipients.
    worth_keeping=lambda schedule: schedule.active and (schedule.recipients or not schedule.standard),
    destination=lambda schedule: ", ".join(schedule.recipients),
    stop=_stop,
    resume=lambda caller, schedule: change_schedule(caller, schedule.pk, active=True),
    drop=_drop,
)
