"""A club with every feature moves whole."""

import re
from zipfile import ZipFile

import pytest

from ledger.clubs.belongings import club_models, rows_of
from ledger.moving.tables import CLUB, INSIDE_THE_JOURNAL, LEFT_OUT, TABLES
from tests.ledger.moving.answers import answers_of, contents_of, differences
from tests.ledger.moving.conftest import run

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_every_read_route_answers_the_same(move):
    before = answers_of("hechi", move.cast.owner.token)

    assert differences(before, answers_of("moved", move.token)) == {}
    assert sum(status == 200 for status, _body in before.values()) > 500


def test_the_moved_club_gives_the_same_file_again(move, tmp_path):
    run("export_club", "moved", tmp_path / "again.zip")
    first = contents_of(move.file, move.cast.club)
    assert differences(first, contents_of(tmp_path / "again.zip", move.club)) == {}
    assert [name for name, rows in first.items() if not rows] == []


def test_every_model_and_field_of_a_club_is_in_the_file_or_listed_as_left_out():
    left_out = {label for labels in LEFT_OUT.values() for label in labels.split()}
    in_the_file = {*INSIDE_THE_JOURNAL, *(table.model._meta.label for table in TABLES)}

    assert {model._meta.label for model in club_models()} == in_the_file | left_out
    assert in_the_file & left_out == set()
    for table in (CLUB, *TABLES):
        fields = {each.name for each in table.model._meta.concrete_fields} - {"id", "club"}
        assert fields - set(table.fields) == set(table.left_out.split()), table.name


def test_the_file_holds_no_secret(move):
    with ZipFile(move.file) as zipped:
        text = b"".join(map(zipped.read, zipped.namelist())).decode()
    secrets = [
        value
        for model in club_models()
        for field in model._meta.concrete_fields
        if re.search("digest|seed|url|recipients", field.name) and model._meta.label != "nights.Night"
        for value in rows_of(model, move.cast.club.pk).values_list(field.name, flat=True)
    ]
    secrets = {str(each) for each in secrets if len(str(each)) > 8}

    assert (len(secrets) > 20, [each for each in secrets if each in text]) == (True, [])
    assert not re.search(r"n[a-z]_[\w-]{30}", text)
