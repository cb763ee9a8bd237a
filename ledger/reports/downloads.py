from typing import BinaryIO
from urllib.parse import quote

from django.http import FileResponse
from django.utils.translation import gettext as _

from ledger.refusals import Coded, Conflict, codes
from ledger.reports.formats import MEDIA_TYPES
from ledger.reports.formats.page import CONTENT_POLICY
from ledger.reports.models import Format, Report
from ledger.reports.naming import file_name_of
from ledger.reports.states import Cause, file_of, state_of


class Gone(Coded[codes.GoneCode]):
    status = 410


def open_report(report: Report) -> BinaryIO:
    state = state_of(report)
    if state.unfinished:
        raise Conflict("report_not_ready", _("This report isn't ready yet."))
    if state.status == Report.Status.FAILED:
        raise Conflict("report_failed", state.explanation)
    if state.cause:
        raise Gone("report_expired", state.explanation)
    try:
        return file_of(report).open("rb")
    except FileNotFoundError:
        raise Gone("report_expired", str(Cause.FILE_MISSING.label)) from None


def download_of(report: Report) -> FileResponse:
    """The response with a report's file: inline for a printable page, and otherwise an attachment.

    Refuses what `open_report` does.
    """
    name = file_name_of(report)
    response = FileResponse(open_report(report), content_type=MEDIA_TYPES[report.extension])
    response.block_size = 256 * 1024
    disposition = "inline" if report.format == Format.HTML else "attachment"
    # The plain name is for clients that don't know RFC 8187, such as curl.
    plain = f"{report.club.slug}-{report.kind}-{report.pk}.{report.extension}"
    response["Content-Disposition"] = f"{disposition}; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    response["Content-Security-Policy"] = CONTENT_POLICY
    response["Cache-Control"] = "private, no-store"
    return response
