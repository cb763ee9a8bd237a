from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import FileResponse
from django.urls import path, reverse
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.access.askers import address_of
from ledger.api.authentication import signed_in_device, signed_in_user
from ledger.api.bodies import Body
from ledger.api.routes import IDEMPOTENCY_KEY, ClubView, PublicView, club_route, route
from ledger.api.shapes import Shape
from ledger.api.v1.access.accounts import AccountView
from ledger.api.v1.access.groups import MyClubShape, present_my_club
from ledger.api.v1.imports.sheet_uploads import File, UploadParser
from ledger.api.v1.reports.reports import DownloadReport
from ledger.clubs.callers import Caller
from ledger.clubs.models import Membership
from ledger.clubs.roles import Role
from ledger.moving import links
from ledger.moving.archive import UPLOADED, require_size
from ledger.moving.arriving import start_group_from_file
from ledger.reports.downloads import download_of
from ledger.reports.ordering import get_report


class ClubUpload(Body):
    file = File(allow_empty_file=True, help_text="The ZIP of a `club` report as `csv`, or one from `export_club`.")


class DownloadLinkShape(Shape):
    url = serializers.URLField(help_text="It needs no credentials, so keep it private.")
    expires_at = serializers.DateTimeField()


class ClubFiles(AccountView):
    parser_classes = [UploadParser]

    @route("start_club_from_file", body=ClubUpload, answer=MyClubShape, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """Starts a club that you own from a group's file. It appears whole or not at all, which may take minutes."""
        user, key = signed_in_user(request), request.headers.get("Idempotency-Key")
        require_size(int(request.META.get("CONTENT_LENGTH") or 0), UPLOADED)
        with TemporaryDirectory(prefix="niutally-") as folder:
            with (copy := Path(folder, "club")).open("wb") as file:
                file.writelines(ClubUpload.read(request)["file"].chunks())
            club = start_group_from_file(user, copy, address_of(request), key)
        return Response(present_my_club(Membership(club=club, user=user, role=Role.OWNER)), 201)


class ReportLink(ClubView):
    @club_route("get_report_link", Role.VIEWER, answer=DownloadLinkShape)
    def get(self, request: Request, caller: Caller, report_id: int) -> Response:
        """With a user token: an address that downloads the report for 15 minutes, for a browser with no sign-in."""
        secret = links.download_secret(signed_in_device(request), get_report(caller, report_id))
        url = request.build_absolute_uri(reverse("api-download", args=[secret]))
        link = DownloadLinkShape.of({"url": url, "expires_at": timezone.now() + links.LIFETIME})
        return Response(link, headers={"Cache-Control": "no-store"})


class Download(PublicView):
    @route("download_by_link", answer=DownloadReport.files)
    def get(self, request: Request, secret: str) -> FileResponse:
        """The report behind a link. 404 once the link has expired, or its maker has signed out or lost the role."""
        return download_of(links.report_behind(secret))


urlpatterns = [path("reports/<int:report_id>/link/", ReportLink.as_view())]
site_urlpatterns = [
    path("club-files/", ClubFiles.as_view()),
    path("downloads/<str:secret>/", Download.as_view(), name="api-download"),
]
