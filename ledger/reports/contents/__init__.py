"""What each kind of report holds. Make a document and write it inside one `one_snapshot()`."""

from django.utils.translation import pgettext

from ledger.reports.contents.club import club_data
from ledger.reports.contents.review import review_document
from ledger.reports.contents.session import session_sheet
from ledger.reports.contents.standings import standings_tables
from ledger.reports.contents.statement import statement_tables
from ledger.reports.documents import Document
from ledger.reports.models import REVIEWS, Format, Report, ReportKind
from ledger.reports.naming import title_of


def document_for(report: Report) -> Document:
    if report.session:
        return session_sheet(report.session)
    if report.kind in REVIEWS:
        return review_document(report)
    if report.kind == ReportKind.CLUB:
        return Document(report.club, title_of(report), club_data(report.club, printable=report.format == Format.HTML))
    tables = standings_tables(report) if report.kind == ReportKind.STANDINGS else statement_tables(report)
    played = [table for table in tables if table.row_count]
    return Document(report.club, title_of(report), played or tables, pgettext("column", "Game"))
