import io

import segno
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.photos.service import can_read_photos
from tests.access.table import ANYONE, Row


def a_picture(ids):
    """Made without Pillow, which may not be installed."""
    png = io.BytesIO()
    segno.make("no cards").save(png, kind="png")
    return {"file": SimpleUploadedFile("photo.png", png.getvalue())}


STATUS = 200 if can_read_photos() else 501
ROWS = [
    Row("POST", "api/v1/cards/read/", ANYONE, STATUS, a_picture, multipart=True),
    Row("POST", "api/v1/cards/warm-up/", ANYONE, STATUS),
]
