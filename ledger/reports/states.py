"""How a report stands at this moment. A finished one counts only while its file is there and may be shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Player
from ledger.reports.models import Report


class Cause(TextChoices):
    CANT_WRITE = "cant_write", _("The file couldn't be written to the data folder.")
    INTERRUPTED = "interrupted", _("The worker was stopped each time it tried to make this report.")
    FAULT = "fault", _("Something went wrong while the report was being made. It has been logged.")
    PRUNED = "pruned", _("The file was old and has been deleted. Run the report again.")
    NAME_ERASED = "name_erased", _("A player's name has been erased since this file was made. Run the report again.")
    FILE_MISSING = "file_missing", _("The file is no longer in the data folder. Run the report again.")


@dataclass(frozen=True, slots=True)
class State:
    report: Report
    status: Report.Status
    cause: Cause | None

    @property
    def ready(self) -> bool:
        return self.status == Report.Status.DONE

    @property
    def unfinished(self) -> bool:
        return self.status in (Report.Status.QUEUED, Report.Status.RUNNING)

    @property
    def explanation(self) -> str:
        if self.cause is None:
            return ""
        detail = self.report.cause_detail
        return f"{self.cause.label} ({detail})" if detail else str(self.cause.label)


def reports_folder() -> Path:
    return Path(settings.DATA_DIR) / "reports"


def file_of(report: Report) -> Path:
    return reports_folder() / report.claim


def erasures_in(club_id: int) -> int:
    """How many of the club's players have been erased. Erasing is final, so this only grows."""
    return Player.objects.filter(club_id=club_id, erased=True).count()


def state_of(report: Report) -> State:
    return states_of([report])[0]


def states_of(reports: Iterable[Report]) -> list[State]:
    """Each report's state now, with one count of erasures for each club."""
    reports = list(reports)
    erasures = {club_id: erasures_in(club_id) for club_id in {report.club_id for report in reports}}
    return [_state(report, erasures[report.club_id]) for report in reports]


def _state(report: Report, erasures: int) -> State:
    if report.status == Report.Status.DONE:
        if report.erasures != erasures:
            return State(report, Report.Status.EXPIRED, Cause.NAME_ERASED)
        if not file_of(report).is_file():
            return State(report, Report.Status.EXPIRED, Cause.FILE_MISSING)
    return State(report, Report.Status(report.status), Cause(report.cause) if report.cause else None)
