"""Reports, schedules and mailings. They are rows, so a lost broker loses none. Only a report's title holds a name."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club, Player
from ledger.play.models import Session
from ledger.stats.models import Season


class ReportKind(models.TextChoices):
    SESSION = "session", pgettext_lazy("report", "Session sheet")
    STANDINGS = "standings", pgettext_lazy("report", "Standings")
    STATEMENT = "statement", pgettext_lazy("report", "Player statement")
    CLUB = "club", pgettext_lazy("report", "All data")
    REVIEW = "review", pgettext_lazy("report", "Review")
    PLAYER_REVIEWS = "player_reviews", pgettext_lazy("report", "Everyone's reviews")


REVIEWS = (ReportKind.REVIEW, ReportKind.PLAYER_REVIEWS)


class Format(models.TextChoices):
    XLSX = "xlsx", _("Excel or WPS (XLSX)")
    CSV = "csv", "CSV"
    HTML = "html", _("Printable page")


def language_choices() -> list[tuple[str, str]]:
    return settings.LANGUAGES


class Order(models.Model):
    """The fields that a report and a schedule share."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    kind = models.CharField(_("kind"), max_length=16, choices=ReportKind, default=ReportKind.STANDINGS)
    format = models.CharField(_("format"), max_length=8, choices=Format, default=Format.XLSX)
    language = models.CharField(_("language"), max_length=8, choices=language_choices)
    # Blank for every game.
    game = models.CharField(_("game"), max_length=16, choices=game_choices, blank=True)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    min_rounds = models.PositiveIntegerField(_("rounds needed to be ranked"), default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        abstract = True


class Schedule(Order):
    class Period(models.TextChoices):
        WEEKLY = "weekly", pgettext_lazy("schedule", "Weekly")
        MONTHLY = "monthly", pgettext_lazy("schedule", "Monthly")
        YEARLY = "yearly", pgettext_lazy("schedule", "Yearly")
        SEASON = "season", pgettext_lazy("schedule", "As each season ends")

    period = models.CharField(pgettext_lazy("schedule", "how often"), max_length=8, choices=Period)
    active = models.BooleanField(pgettext_lazy("schedule", "active"), default=True)
    # The one that every club has. It can be paused but not removed, or it would come back.
    standard = models.BooleanField(_("made for every club"), default=False)
    recipients = models.JSONField(_("email to"), default=list, blank=True)
    # For seasons: those that end on this day or later are still to be reported.
    first_day = models.DateField(_("first day of the next report"))

    class Meta:
        verbose_name = _("report schedule")
        verbose_name_plural = _("report schedules")
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=Q(standard=True), name="one_standard_schedule")
        ]
        indexes = [models.Index(fields=["club", "id"], name="schedules_in_order")]

    def __str__(self) -> str:
        return f"{self.get_period_display()} · {self.get_kind_display()}"


class Report(Order):
    class Status(models.TextChoices):
        QUEUED = "queued", pgettext_lazy("report", "Waiting")
        RUNNING = "running", pgettext_lazy("report", "Being made")
        DONE = "done", pgettext_lazy("report", "Ready")
        FAILED = "failed", pgettext_lazy("report", "Failed")
        EXPIRED = "expired", pgettext_lazy("report", "File gone")

    session = models.ForeignKey(
        Session, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("session")
    )
    # Its name and a league's rules are read: the days and the minimum were copied from it.
    season = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("season")
    )
    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)
    hide_retired = models.BooleanField(_("Leave out retired players"), default=False, db_default=False)
    schedule = models.ForeignKey(
        Schedule, models.SET_NULL, null=True, blank=True, related_name="reports", verbose_name=_("report schedule")
    )
    actor = models.CharField(_("by"), max_length=32)

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.QUEUED)
    progress = models.PositiveSmallIntegerField(_("progress"), default=0)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    # New with each attempt. Only the worker that holds it may finish the job, and the file is named by it.
    claim = models.CharField(max_length=32, blank=True, editable=False)
    leased_until = models.DateTimeField(default=timezone.now, editable=False)
    # Why it failed or expired: a `Cause`, and the system's own words.
    cause = models.CharField(_("cause"), max_length=20, blank=True)
    cause_detail = models.TextField(_("details"), blank=True)
    # How many of the club's players had been erased when it was read. With one more, the file is void.
    erasures = models.PositiveIntegerField(default=0, editable=False)
    size = models.BigIntegerField(_("size"), null=True, blank=True)
    finished_at = models.DateTimeField(pgettext_lazy("report", "finished"), null=True, blank=True)
    # As its file has them, in its language: the club, the kind and what it covers. Erasing a name empties them.
    title_parts = models.JSONField(default=list, db_default=[], editable=False)
    # When the club's data was read, and the last of the journal's transactions by then.
    read_at = models.DateTimeField(null=True, editable=False)
    last_transaction = models.BigIntegerField(null=True, editable=False)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [
            models.Index(fields=["club", "id"], name="reports_in_order"),
            models.Index(fields=["status"], name="reports_by_status"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"

    @property
    def title(self) -> str:
        """The report's title, which is blank until it has been made."""
        return " · ".join(self.title_parts)

    @property
    def extension(self) -> str:
        """The file's extension. Unlike tables as CSV are several files, and so a ZIP."""
        return "zip" if self.format == Format.CSV and self.kind in (ReportKind.CLUB, *REVIEWS) else self.format


UNFINISHED = (Report.Status.QUEUED, Report.Status.RUNNING)


class Mailing(models.Model):
    """A scheduled report on its way to one address."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("email", "Waiting")
        SENT = "sent", pgettext_lazy("email", "Sent")
        FAILED = "failed", pgettext_lazy("email", "Failed")

    report = models.ForeignKey(
        Report, models.CASCADE, related_name="mailings", db_index=False, verbose_name=_("report")
    )
    address = models.EmailField(_("email address"))
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    due_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    sent_at = models.DateTimeField(pgettext_lazy("email", "sent"), null=True, blank=True)
    error = models.TextField(_("cause"), blank=True)

    class Meta:
        verbose_name = _("report email")
        verbose_name_plural = _("report emails")
        constraints = [models.UniqueConstraint(fields=["report", "address"], name="one_email_per_address")]
        indexes = [models.Index(fields=["due_at"], condition=Q(status="waiting"), name="waiting_emails")]

    def __str__(self) -> str:
        return self.address
