from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.imports.models import ImportedSession
from tests.access.table import ADMIN, MARK, admin_model, api
from tests.ledger.imports.made_up_sheets import upload

SHEET = f"{MARK}\n甲{MARK},乙{MARK}\n3,-3\n".encode()


def furnish(cast, ids):
    ids["import_id"] = upload(cast.owner, SHEET, game="niuniu")["import"]["id"]
    ids["imported_session_id"] = ImportedSession.objects.get().pk


def a_sheet(ids):
    return {"file": SimpleUploadedFile("scores.csv", SHEET), "game": "niuniu", "repeat": "import"}


ROWS = [
    api("GET", "imports/", ADMIN),
    api("POST", "imports/", ADMIN, 201, a_sheet, multipart=True),
    api("GET", "imports/{import_id}/", ADMIN),
    api("POST", "imports/{import_id}/undo/", ADMIN),
    *admin_model("imports/sheetimport", "import_id", row_pages=["undo"], list_pages=["add"]),
    *admin_model("imports/importedsession", "imported_session_id"),
]
