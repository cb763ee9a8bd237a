"""Noticing that the installation's secret key has changed, as it does when a database is moved without it."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from ledger.clubs.models import Club
from ledger.clubs.secrets import key_mark
from ledger.db.waiting import if_convenient
from ledger.upkeep.models import KeyMark

WARNED_FOR = timedelta(days=14)


def key_has_changed() -> bool:
    """Whether the database was first used with another key, and has had this one for less than `WARNED_FOR`."""
    seen = dict(KeyMark.objects.order_by("pk").values_list("mark", "first_seen_at"))
    if next(iter(seen), key_mark()) == key_mark():
        return False
    return key_mark() not in seen or timezone.now() - seen[key_mark()] < WARNED_FOR


def note_key() -> str:
    """Notes the key in the database, and gives a warning for the operator if it has changed."""
    if not KeyMark.objects.filter(mark=key_mark()).exists():
        if_convenient(_store_mark)
    if not key_has_changed():
        return ""
    return (
        "Warning: the secret key isn't the one that this database was used with. Webhooks are now signed with other "
        "secrets, and links and QR codes that were made before still work but can't be shown again. To undo that, put "
        f"the old key in {settings.SECRET_KEY_FILE} or NIUTALLY_SECRET_KEY."
    )


def _store_mark() -> None:
    if not Club.with_hidden.exists():
        # Nothing has been made with an earlier key.
        KeyMark.objects.all().delete()
    KeyMark.objects.get_or_create(mark=key_mark())
