from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction

from ledger.clubs.models import Club
from tests.cast import Cast
from tests.ledger.moving.answers import space_out_ids
from tests.whole_club import build_whole_club


def run(*words):
    """A command's last line."""
    call_command(*map(str, words), stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()[-1]


@dataclass
class Move:
    cast: Cast
    file: Path
    club: Club
    token: str


@pytest.fixture(scope="module")
def move(django_db_setup, django_db_blocker, tmp_path_factory):
    """A club with every feature, its file, and the club `moved` that was started from it."""
    with django_db_blocker.unblock(), transaction.atomic():
        space_out_ids(server=1)
        build_whole_club(cast := Cast())
        run("export_club", "hechi", file := tmp_path_factory.mktemp("move") / "hechi.zip")
        space_out_ids(server=2)
        token = run("import_club", file, "--slug", "moved", "--owner", "newcomer")
        yield Move(cast, file, Club.objects.get(slug="moved"), token)
        transaction.set_rollback(True)
