from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from ledger.clubs.founding import found_club
from ledger.moving.packing import pack_club
from tests.access.table import ANYONE, MARK, OWNER, VIEWER, Row, api


@cache
def file_of_an_empty_club():
    with TemporaryDirectory() as folder, transaction.atomic():
        pack_club(found_club("empty", "An empty club", None).pk, file := Path(folder, "club.zip"))
        transaction.set_rollback(True)
        return file.read_bytes()


def a_file(ids):
    return {"file": SimpleUploadedFile("club.zip", file_of_an_empty_club())}


def furnish(cast, ids):
    cast.club.past_actors.create(name=f"moved {MARK}", name_for_admins=f"moved {MARK}")


ROWS = [
    Row("POST", "api/v1/club-files/", OWNER, 201, a_file, account_only=True, multipart=True),
    api("GET", "reports/{report_id}/link/", VIEWER, account_only=True),
    Row("GET", "api/v1/downloads/{secret}/", ANYONE, ids={"secret": "download_secret"}),
    Row("GET", "start/file/", ANYONE, 302),
]
