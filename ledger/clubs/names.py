"""Text as people type it, and when two names are the same."""

import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ledger.clubs.models import NAME_LENGTH
from ledger.refusals import Invalid

REASON_LENGTH = 500
# Normalising can make a name many times longer, and an index entry has a limit.
KEY_LENGTH = 255
# Blank on a screen, though Unicode counts them as letters, marks or symbols.
_UNSEEN = set("\u034f\u115f\u1160\u2800\u3164\uffa0") | {chr(point) for point in range(0xFE00, 0xFE10)}
# These would reorder whatever is shown after the text.
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Players type these, so a refusal names them in the reader's language.
_FIELD_WORDS = {
    "name": gettext_lazy("name"),
    "label": gettext_lazy("label"),
    "team": gettext_lazy("team"),
    "title": gettext_lazy("title"),
    "reason": gettext_lazy("reason"),
}


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, width, composition, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    seen = "".join(char for char in folded if char not in _UNSEEN and unicodedata.category(char) != "Cf")
    return " ".join(seen.split())


def storable(text: str) -> bool:
    """Whether a database would take it as a value to compare with."""
    return not any(char == "\0" or "\ud800" <= char <= "\udfff" for char in text)


def clean_text(text: str, field: str, *, length: int = NAME_LENGTH, required: bool = True) -> str:
    """Trims text to one line that either database can store.

    Refuses control characters, more than `length`, and a blank if it is `required`.
    """
    line = " ".join(text.split())
    for char in line:
        if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES:
            detail = _("“%(field)s” holds a character that can't be stored: U+%(point)04X.")
            raise Invalid(
                "bad_character", detail % {"field": _FIELD_WORDS.get(field, field), "point": ord(char)}, at=[field]
            )
    line = unicodedata.normalize("NFC", line)
    key = name_key(line)
    if len(line) > length or len(key) > max(length, KEY_LENGTH):
        detail = _("“%(field)s” is too long: the limit is %(length)s characters.")
        raise Invalid("too_long", detail % {"field": _FIELD_WORDS.get(field, field), "length": length}, at=[field])
    if required and not key:
        raise Invalid("blank", _("“%(field)s” can't be blank.") % {"field": _FIELD_WORDS.get(field, field)}, at=[field])
    return line if key else ""


def clean_reason(reason: str, *, required: bool = True) -> str:
    return clean_text(reason, "reason", length=REASON_LENGTH, required=required)
