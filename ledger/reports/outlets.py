"""Scheduled reports as outlets, which are paused when the admin who set them up goes."""

from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import KINDS, Kind
from ledger.clubs.callers import Caller
from ledger.reports.models import Mailing, Schedule
from ledger.reports.schedules import change_schedule, remove_schedule


def _pause(schedule: Schedule) -> None:
    """Turns a schedule off, and drops its emails that are still waiting to go."""
    Schedule.objects.filter(pk=schedule.pk).update(active=False)
    Mailing.objects.filter(report__schedule=schedule, status=Mailing.Status.WAITING).delete()


def _drop(caller: Caller, schedule: Schedule) -> None:
    """Removes a schedule. The standard one, which every club has, only loses its recipients."""
    if schedule.standard:
        change_schedule(caller, schedule.pk, recipients=[], active=True)
    else:
        remove_schedule(caller, schedule.pk)


KINDS["schedule"] = Kind(
    label=_("Scheduled report"),
    rows=lambda club: Schedule.objects.filter(club=club).order_by("id"),
    is_on=lambda schedule: schedule.active,
    destination=lambda schedule: ", ".join(schedule.recipients),
    pause=_pause,
    resume=lambda caller, schedule: change_schedule(caller, schedule.pk, active=True),
    drop=_drop,
)
