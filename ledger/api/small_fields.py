"""Columns that are text in Python, and fewer bytes in the database. Migrations import them."""

import zlib
from typing import Any

from django.db import models

# What answers are mostly made of. Stored rows can't be read without exactly these bytes, so it must never change.
USUAL_TEXT = (
    b'"amount":"reason":"actor":"token:"created_at":"reversed_at":null,"reversal_reason":"game":"niugui","game":"niuniu"'
    b'"title":{"$row":["play.session",,"title"]},"external_id":null,"rules":{"base":1,"setup":0,"next_round":1,'
    b'"due_seat":0,"opened_at":"changed_at":"closed_at":null,"closed":false,"totals":[{"player":,"name":{"$row":'
    b'["clubs.player",,"shown_name"]},"label":{"$row":["clubs.player",,"label"]},"total":0,"place":1,"rounds":0,'
    b'"seat":0,"holding":null},{"results":[red_sweep black_win red_win solo_win solo_loss "draw" "no_niu","niu_niu",'
    b'"outcome":null,"entered":{"scores":["sitting_out":["entered":{"banker":0,"seats":[{"bid":1,"cards":["'
    b'"beats_banker":true},{"bet":2,"type":"niu_1"},{"type":"niu_8"}]},"facts":{"banker":0,"bid":1,"types":["niu_'
    b'{"version":1,"players":[1,2,3,4],"seats":[1,2,3,4],"scores":[2,-2,2,-2],"outcome":"black_sweep","voided":false,'
    b'"played_at":"2027-01-01T20:00:00.000000+08:00","day":"2027-01-01","entered":{"spade_2":0,"spade_3":2,"finish":'
    b'[0,2]},"facts":{"black":[0,2],"finish":[0,2]},"number":1,"position":1,"session":1,"added_later":false,'
    b'"warnings":[],"warning_codes":[]}'
)
# A bare stream with a window of 4 KiB, which is quick to set up.
WINDOW_BITS = -12


class _TextAsBytes(models.Field[str, str]):
    def get_internal_type(self) -> str:
        return "BinaryField"


class DigestField(_TextAsBytes):
    """A digest in hexadecimal, of which the first 128 bits are kept."""

    DIGITS = 32

    def get_prep_value(self, value: str) -> bytes:
        return bytes.fromhex(value[: self.DIGITS])

    def from_db_value(self, value: bytes, *_query: Any) -> str:
        return value.hex()


class AnswerField(_TextAsBytes):
    """An answer's JSON, deflated."""

    def get_prep_value(self, value: str) -> bytes:
        packer = zlib.compressobj(wbits=WINDOW_BITS, memLevel=5, zdict=USUAL_TEXT)
        return packer.compress(value.encode()) + packer.flush()

    def from_db_value(self, value: bytes, *_query: Any) -> str:
        return zlib.decompressobj(WINDOW_BITS, USUAL_TEXT).decompress(value).decode()
