"""Reports that come by themselves, as each week, month, year or season ends."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.access.outlets import note_outlet, note_resumed
from ledger.clock import sure_now
from ledger.clubs.callers import SYSTEM, Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.refusals import Conflict, Invalid, Missing, reader_language
from ledger.reports.models import REVIEWS, Format, Mailing, Report, ReportKind, Schedule
from ledger.reports.ordering import TAKES, check_fields, enqueue, fill_order, take_from_season
from ledger.reports.periods import Covered, coming, period_start

SCHEDULED_KINDS = (ReportKind.STANDINGS, ReportKind.STATEMENT, ReportKind.CLUB, *REVIEWS)
MOST_SCHEDULES = 50
MOST_RECIPIENTS = 20
ADDRESS_LENGTH = 254


def schedules_of(club: Club) -> QuerySet[Schedule]:
    """The club's schedules. The standard one is made first, if it is missing."""
    give_standard_schedule(club)
    return Schedule.objects.filter(club=club).select_related("club")


def give_standard_schedule(club: Club) -> None:
    """Adds the monthly standings schedule if the club lacks it, under the club's lock.

    It starts from the month in which the club was founded.
    """
    if Schedule.objects.filter(club=club, standard=True).exists():
        return
    monthly = Schedule.Period.MONTHLY
    first_day = period_start(monthly, club.day_of(club.created_at))
    defaults = {"period": monthly, "language": settings.LANGUAGE_CODE, "first_day": first_day}
    with club_write(club.pk):
        Schedule.objects.get_or_create(club=club, standard=True, defaults=defaults)


def get_schedule(club: Club, schedule_id: int) -> Schedule:
    """One of the club's schedules. Refuses any other id with `schedule_not_found`."""
    if schedule := Schedule.objects.filter(club=club, pk=schedule_id).select_related("club").first():
        return schedule
    raise Missing("schedule_not_found", _("This club has no report schedule %(id)s.") % {"id": schedule_id})


def add_schedule(caller: Caller, period: str, **choices: Any) -> Schedule:
    """Adds a schedule under the club's lock. Its first report covers the period under way.

    `choices` are as for `change_schedule`. Refuses more schedules than a club may have.
    """
    club = caller.club
    schedule = Schedule(club=club, period=period, format=Format.XLSX, language=reader_language())
    schedule.first_day = period_start(period, club.today())
    with club_write(club.pk):
        limits.SCHEDULES.check(club, schedules_of(club).count() + 1)
        if schedules_of(club).count() >= MOST_SCHEDULES:
            detail = _("A club can have %(count)s report schedules at most.") % {"count": MOST_SCHEDULES}
            raise Conflict("too_many_schedules", detail)
        note_outlet(caller, _save(schedule, choices))
        return schedule


def change_schedule(caller: Caller, schedule_id: int, **changes: Any) -> Schedule:
    """Changes a schedule under the club's lock. Refuses an unknown id.

    `changes` may hold period, kind, format, language, game, player, min_rounds, active and recipients.
    """
    with club_write(caller.club.pk):
        schedule = get_schedule(caller.club, schedule_id)
        period = changes.get("period", schedule.period)
        resumed, recipients = changes.get("active") and not schedule.active, set(schedule.recipients)
        if period != schedule.period or resumed:
            schedule.first_day = period_start(period, caller.club.today())
        _save(schedule, changes)
        if resumed:
            note_resumed(caller, schedule)
        elif set(schedule.recipients) - recipients:
            note_outlet(caller, schedule)
        return schedule


def _save(schedule: Schedule, changes: dict[str, Any]) -> Schedule:
    for field in ("period", "kind", "format", "language", "active"):
        setattr(schedule, field, changes.get(field, getattr(schedule, field)))
    if schedule.kind not in SCHEDULED_KINDS:
        raise Invalid("not_for_a_schedule", _("A session's sheet can't be scheduled."), at=["kind"])
    # What the schedule had for another kind is dropped; what is given now must fit.
    had = {"game": schedule.game or None, "player": schedule.player_id, "min_rounds": schedule.min_rounds}
    subject = {field: changes.get(field, had[field] if field in TAKES[schedule.kind] else None) for field in had}
    subject["min_rounds"] = subject["min_rounds"] or None
    check_fields(schedule.kind, subject)
    fill_order(schedule, **subject)
    schedule.recipients = _clean_recipients(changes.get("recipients", schedule.recipients))
    limits.RECIPIENTS.check(schedule.club, len(schedule.recipients), "recipients")
    schedule.save()
    return schedule


def _clean_recipients(addresses: Sequence[str]) -> list[str]:
    if len(addresses) > MOST_RECIPIENTS:
        detail = _("A report can go to %(count)s addresses at most.") % {"count": MOST_RECIPIENTS}
        raise Invalid("too_long", detail, at=["recipients"])
    for index, address in enumerate(addresses):
        if not _is_address(address.strip()):
            detail = _("%(address)s isn't an email address.") % {"address": repr(address[:80])}
            raise Invalid("bad_address", detail, at=["recipients", index])
    return list({address.strip().lower(): address.strip() for address in addresses}.values())


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= ADDRESS_LENGTH and text.isprintable()


def remove_schedule(caller: Caller, schedule_id: int) -> Schedule:
    """Deletes a schedule under the club's lock, and leaves its reports. Refuses the standard schedule."""
    with club_write(caller.club.pk):
        schedule = get_schedule(caller.club, schedule_id)
        if schedule.standard:
            raise Conflict("standard_schedule", _("Every club has this schedule. Pause it instead."))
        Schedule.objects.filter(pk=schedule_id).delete()
        return schedule


def next_run_of(schedule: Schedule) -> datetime | None:
    """When the schedule's next report is due. None while it is paused, or no season has an end to wait for."""
    if schedule.active and (covered := coming(schedule, schedule.first_day)) and covered[0].last_day < date.max:
        return schedule.club.start_of(covered[0].last_day + timedelta(1))
    return None


def start_due_reports() -> None:
    """Queues a report for each schedule whose period has ended, unless its club is suspended or deleted."""
    for club in Club.objects.exclude(pk__in=Schedule.objects.filter(standard=True).values("club")):
        give_standard_schedule(club)
    active = Schedule.objects.filter(active=True, club__suspended=False, club__hidden_at=None)
    for schedule in active.select_related("club").order_by("id"):
        if _due(schedule):
            _start(schedule)


def _due(schedule: Schedule) -> list[Covered]:
    today = schedule.club.day_of(sure_now())
    return [each for each in coming(schedule, today) if schedule.active and each.last_day < today]


def _start(seen: Schedule) -> None:
    """Queues a schedule's reports and moves it on, in one commit."""
    with club_write(seen.club_id):
        if (schedule := Schedule.objects.filter(pk=seen.pk).first()) is None:
            return
        for covered in _due(schedule):
            _queue(schedule, covered)
            schedule.first_day = covered.last_day + timedelta(1)
        schedule.save(update_fields=["first_day"])


def _queue(schedule: Schedule, covered: Covered) -> None:
    copied = ("club_id", "kind", "format", "language", "game", "player_id", "min_rounds")
    report = Report(schedule=schedule, actor=SYSTEM, **{field: getattr(schedule, field) for field in copied})
    if covered.season and "season" in TAKES[schedule.kind]:
        report.season = covered.season
        take_from_season(report, schedule.min_rounds or None)
    elif "from" in TAKES[schedule.kind]:
        report.first_day, report.last_day = covered.first_day, covered.last_day
    enqueue(report)
    if settings.SMTP_URL:
        Mailing.objects.bulk_create(Mailing(report=report, address=each) for each in schedule.recipients)
