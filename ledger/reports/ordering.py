"""Asking for a report, finding it again, and running it again."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.players import referenced_player
from ledger.clubs.roles import Role
from ledger.events.waking import wake_worker
from ledger.play.moments import club_moment
from ledger.play.sessions import get_session
from ledger.refusals import Conflict, Invalid, Malformed, Missing, reader_language, refusing_at
from ledger.reports.models import REVIEWS, UNFINISHED, Format, Order, Report, ReportKind
from ledger.reports.states import state_of
from ledger.stats.seasons import MAX_MIN_ROUNDS, get_season

MAKE_REPORTS = "reports.make"
MOST_WAITING = 50
# By kind, what it needs and what else it takes, as the API names them.
NEEDS: dict[str, tuple[str, ...]] = {ReportKind.SESSION: ("session",), ReportKind.STATEMENT: ("player",)}
TAKES: dict[str, tuple[str, ...]] = {
    ReportKind.SESSION: ("session",),
    ReportKind.STANDINGS: ("game", "season", "from", "to", "min_rounds", "hide_retired"),
    ReportKind.STATEMENT: ("player", "game", "season", "from", "to"),
    ReportKind.CLUB: (),
    **dict.fromkeys(REVIEWS, ("game", "season", "from", "to")),
}


def reports_for(caller: Caller) -> QuerySet[Report]:
    """The club's reports. Only admins get those of all its data, which includes its members and tokens."""
    reports = Report.objects.filter(club=caller.club).select_related("club", "session", "player", "season")
    return reports if caller.role.covers(Role.ADMIN) else reports.exclude(kind=ReportKind.CLUB)


def get_report(caller: Caller, report_id: int) -> Report:
    """One of `reports_for` the caller. Refuses any other id with `report_not_found`."""
    if report := reports_for(caller).filter(pk=report_id).first():
        return report
    raise Missing("report_not_found", _("This club has no report %(id)s.") % {"id": report_id})


def request_report(
    caller: Caller,
    kind: str,
    format: str = Format.XLSX,
    *,
    language: str | None = None,
    game: str | None = None,
    session: int | None = None,
    player: int | None = None,
    season: int | None = None,
    first_day: date | None = None,
    last_day: date | None = None,
    min_rounds: int | None = None,
    hide_retired: bool = False,
) -> Report:
    """Queues a report under the club's lock, in the reader's language unless one is given.

    Refuses a field that its kind doesn't take, and a long queue. All the club's data and everyone's reviews take an
    admin. A season supplies the days, and the minimum if none is given.
    """
    if kind in (ReportKind.CLUB, ReportKind.PLAYER_REVIEWS):
        caller.require(Role.ADMIN)
    subject = {"game": game, "session": session, "player": player, "season": season, "min_rounds": min_rounds}
    check_fields(kind, {**subject, "from": first_day, "to": last_day, "hide_retired": hide_retired or None})
    report = Report(club=caller.club, kind=kind, format=format, actor=caller.actor, hide_retired=hide_retired)
    report.language = language or reader_language()
    with club_write(caller.club.pk):
        fill_order(report, game, player, min_rounds)
        _fill_days(report, first_day, last_day)
        try:
            report.session = None if session is None else get_session(caller, session)
            report.season = None if season is None else get_season(caller.club, season)
        except Missing as missing:
            if session is None:
                raise Invalid("unknown_season", missing.detail, at=["season"]) from missing
            raise Invalid("unknown_session", missing.detail, at=["session"]) from missing
        take_from_season(report, min_rounds)
        _refuse_long_queue(report.club_id)
        limits.REPORTS.spend_if_limited(caller.club)
        enqueue(report)
    return report


def check_fields(kind: str, given: Mapping[str, Any]) -> None:
    label = ReportKind(kind).label
    for field, value in given.items():
        if value is None and field in NEEDS.get(kind, ()):
            detail = _("The report “%(kind)s” needs “%(field)s”.") % {"kind": label, "field": field}
            raise Malformed("missing_field", detail, at=[field])
        if value is not None and field not in TAKES[kind]:
            detail = _("The report “%(kind)s” doesn't take “%(field)s”.") % {"kind": label, "field": field}
            raise Invalid("not_for_this_kind", detail, at=[field])


def fill_order(order: Order, game: str | None, player: int | None, min_rounds: int | None) -> None:
    with refusing_at("game"):
        order.game = "" if game is None else game_named(game).key
    with refusing_at("player"):
        order.player = None if player is None else referenced_player(order.club, player)
    order.min_rounds = min_rounds or 0
    if not 0 <= order.min_rounds <= MAX_MIN_ROUNDS:
        detail = _("The rounds needed to be ranked lie between 0 and %(most)s.") % {"most": MAX_MIN_ROUNDS}
        raise Invalid("out_of_range", detail, at=["min_rounds"])


def _fill_days(report: Report, first_day: date | None, last_day: date | None) -> None:
    club_moment(report.club, first_day, "from")
    club_moment(report.club, last_day, "to")
    if first_day and last_day and first_day > last_day:
        raise Invalid("backwards_range", _("The first day is after the last."), at=["from"])
    report.first_day, report.last_day = first_day, last_day


def take_from_season(report: Report, min_rounds: int | None) -> None:
    """Gives a report the days of its season, if it has one, and that season's minimum unless `min_rounds` is given."""
    if report.season is None:
        return
    if report.first_day or report.last_day:
        raise Invalid("season_or_days", _("Give either a season or days, not both."), at=["season"])
    report.first_day, report.last_day = report.season.first_day, report.season.last_day
    if min_rounds is None and report.kind != ReportKind.STATEMENT:
        report.min_rounds = report.season.min_rounds


def _refuse_long_queue(club_id: int) -> None:
    if Report.objects.filter(club_id=club_id, status__in=UNFINISHED).count() >= MOST_WAITING:
        detail = _("This club already has %(count)s reports waiting. Ask again when some are ready.")
        raise Conflict("too_many_reports", detail % {"count": MOST_WAITING})


def rerun_report(caller: Caller, report_id: int) -> Report:
    """Queues a report again if it failed or has lost its file, under the club's lock. Refuses a long queue."""
    with club_write(caller.club.pk):
        report = get_report(caller, report_id)
        if state_of(report).cause:
            _refuse_long_queue(report.club_id)
            limits.REPORTS.spend_if_limited(caller.club)
            enqueue(report)
        return report


def enqueue(report: Report) -> None:
    """Saves a report as queued, and wakes the worker. The caller holds the club's lock."""
    report.status, report.progress, report.attempts = Report.Status.QUEUED, 0, 0
    report.claim = report.cause = report.cause_detail = ""
    report.size = report.finished_at = report.read_at = report.last_transaction = None
    report.title_parts = []
    report.save()
    wake_worker(MAKE_REPORTS)
