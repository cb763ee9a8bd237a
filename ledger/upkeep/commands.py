import errno
import sqlite3
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import translation

from ledger.clubs.links import NewLink
from ledger.clubs.models import Club
from ledger.refusals import Refusal


class LedgerCommand(BaseCommand):
    """A command that speaks English, as Django's own do, and reports a refusal without a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with translation.override("en"):
                return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The database failed: {error}") from error
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise CommandError(f"The disk is full: {error}") from error


def club_by_slug(slug: str) -> Club:
    """The club with this short name. Raises CommandError if there is none."""
    if club := Club.objects.filter(slug=slug).first():
        return club
    raise CommandError(f"There is no club with the short name {slug!r}.")


def address_of(link: NewLink) -> str:
    return f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{link.path}"
