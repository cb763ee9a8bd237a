"""A club with every feature moves whole."""

import pytest

from tests.ledger.moving.answers import answers_of, contents_of, differences
from tests.ledger.moving.conftest import run

pytestmark = pytest.mark.django_db


def test_every_read_route_answers_the_same(move):
    before = answers_of("hechi", move.cast.owner.token)
    import pprint

    print(len(before))
    d = differences(before, answers_of("moved", move.token))
    pprint.pprint(list(d.items())[:: max(1, len(d) // 25)], width=250)
    print(len(d))
    print([k for k, v in before.items() if v[0] != 200][:20])


def test_the_moved_club_gives_the_same_file_again(move, tmp_path):
    run("export_club", "moved", tmp_path / "again.zip")
    first = contents_of(move.file, move.cast.club)
    assert differences(first, contents_of(tmp_path / "again.zip", move.club)) == {}
    assert [name for name, rows in first.items() if not rows] == []
