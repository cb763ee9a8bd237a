"""Ways in which one name gets written differently."""

import re

from ledger.clubs.names import name_key
from ledger.imports.sheets.words import simplified

# Spaces line 王 五 up with longer names, and a heading may end in a colon, a seat or the player's total.
_PADDING = re.compile(
    r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])|\s*(?:[:：]|[(（](?:[东東南西北]家?|[-+−]\d+|0)[)）])$"
)


def unpadded(name: str) -> str:
    return _PADDING.sub("", name) or name


def likeness_key(name: str) -> str:
    """A key that is equal for spellings of one name, such as 張三 and 张三."""
    return simplified(name_key(unpadded(name)))
