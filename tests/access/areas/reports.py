from django.test import RequestFactory

from ledger.access.devices import add_device
from ledger.moving.links import download_secret
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Mailing, Report
from tests.access.table import ADMIN, VIEWER, admin_model, api


def furnish(cast, ids):
    owner = cast.owner
    body = {"kind": "session", "session": ids["session_id"], "format": "csv"}
    ids["report_id"] = owner.post("reports/", body, 202)["id"]
    make_waiting_reports()
    device, _token = add_device(cast.viewer.user, RequestFactory().get("/"))
    ids["download_secret"] = download_secret(device, Report.objects.get(pk=ids["report_id"]))
    ids["schedule_id"] = owner.create("report-schedules/", {"period": "weekly"})["id"]
    ids["mailing_id"] = Mailing.objects.create(report_id=ids["report_id"], address="admin@example.org").pk


ROWS = [
    api("GET", "reports/", VIEWER),
    api("POST", "reports/", VIEWER, 202, {"kind": "standings"}),
    api("GET", "reports/{report_id}/", VIEWER),
    api("GET", "reports/{report_id}/download/", VIEWER),
    api("POST", "reports/{report_id}/rerun/", VIEWER),
    api("GET", "reports/{report_id}/emails/", ADMIN),
    api("GET", "report-schedules/", ADMIN),
    api("POST", "report-schedules/", ADMIN, 201, {"period": "monthly"}),
    api("GET", "report-schedules/{schedule_id}/", ADMIN),
    api("PATCH", "report-schedules/{schedule_id}/", ADMIN, 200, {"active": False}),
    api("DELETE", "report-schedules/{schedule_id}/", ADMIN),
    *admin_model(
        "reports/report",
        "report_id",
        row_pages=["progress", "download"],
        list_pages=["standings", "session", "statement", "club", "review", "player_reviews"],
    ),
    *admin_model("reports/schedule", "schedule_id", row_pages=["remove"], list_pages=["add"]),
    *admin_model("reports/mailing", "mailing_id"),
]
