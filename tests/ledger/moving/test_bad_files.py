"""A group's file may come from anyone. One that is wrong is refused by its place, and leaves nothing behind."""

import json
from contextlib import suppress
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.utils import translation

from ledger.clubs.models import Club, User
from ledger.moving.archive import FROM_A_STRANGER
from ledger.moving.arriving import arriving, hand_over
from ledger.moving.packing import pack_club
from ledger.refusals import Refusal
from tests.cast import BLACK_SWEEP, SOLO_WIN, Api, Member

# PostgreSQL checks a transaction's entries as it commits, which must come before their purge.
pytestmark = pytest.mark.django_db(transaction=True)


def zipped(members):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, each in members.items():
            archive.writestr(name, each)
    return content.getvalue()


@pytest.fixture
def members(cast, api, tmp_path):
    session = api.open()
    for entered in (BLACK_SWEEP, SOLO_WIN):
        api.create(session + "rounds/", entered)
    api.put(session + "rounds/1/", {**SOLO_WIN, "reason": "记错了"})
    pack_club(cast.club.pk, file := tmp_path / "good.zip")
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def take_in(tmp_path):
    def take(content):
        (file := tmp_path / "given.zip").write_bytes(content)
        with translation.override("en"), arriving(file, FROM_A_STRANGER) as club:
            hand_over(club, f"moved{club.pk}", User.objects.first())
        return club

    return take


def changed(members, table, line, /, **values):
    name = f"niutally/{table}.json{'' if table == 'niutally' else 'l'}"
    rows = [json.loads(each) for each in members[name].splitlines()]
    rows[line - 1] |= {field: value(rows) if callable(value) else value for field, value in values.items()}
    return zipped({**members, name: "\n".join(map(json.dumps, rows))})


def doubled(rows):
    return [[owner, 2 * points] for owner, points in rows[0]["entries"]]


WRONG = {
    "rounds.jsonl, line 2 (scores): The file has [3, -1, -1, -1], and the round settles again to [9, -3, -3, -3]": (
        lambda members: changed(members, "rounds", 2, scores=[3, -1, -1, -1])
    ),
    "rounds.jsonl, line 1 (session): It names no row": lambda members: changed(members, "rounds", 1, session=10**12),
    "rounds.jsonl, line 1 (actor)": lambda members: changed(members, "rounds", 1, actor="user:1"),
    "journal.jsonl, line 1 (entries): They don't add up": lambda members: changed(
        members, "journal", 1, entries=lambda rows: rows[0]["entries"][1:]
    ),
    "nothing was made. transaction": lambda members: changed(members, "journal", 1, entries=doubled),
    "nothing was made. session": lambda members: changed(members, "session_totals", 1, total=1000),
    "players.jsonl, line 1 (is_superuser): There is no such field": lambda members: changed(
        members, "players", 1, is_superuser=True
    ),
    "players.jsonl, line 2 (name): Expected text": lambda members: changed(members, "players", 2, name="a\0b"),
    "players.jsonl, line 1–4: A row repeats": lambda members: changed(members, "players", 2, name="王"),
    "goes round in a circle": lambda members: changed(members, "players", 1, merged_into=lambda rows: rows[0]["id"]),
    "A later release": lambda members: changed(members, "niutally", 1, version=2),
    "rounds.jsonl: It should have 2 rows": lambda members: zipped({**members, "niutally/rounds.jsonl": b""}),
    "nested more than 12 deep": lambda members: zipped({**members, "niutally/players.jsonl": b"[" * 100_000}),
    "longer than 1 MiB": lambda members: zipped({**members, "niutally/players.jsonl": b"1" * 2**21}),
    "unpacks to more than 64 MiB": lambda members: zipped({**members, "niutally/rounds.jsonl": bytes(65 * 2**20)}),
    "larger than 8 MiB": lambda members: bytes(9 * 2**20),
    "cut short or damaged": lambda members: zipped(members)[:-40],
    "isn't a group's file, which is a ZIP": lambda members: "王,张三\n1,-1\n".encode(),
    "holds another ZIP": lambda members: zipped({"hechi.zip": zipped(members)}),
    "from before groups could move": lambda members: zipped({"rounds.csv": b""}),
}


@pytest.mark.parametrize("why", WRONG)
def test_it_is_refused_with_its_cause_and_nothing_is_made(members, take_in, why):
    with pytest.raises(Refusal) as refused:
        take_in(WRONG[why](members))

    assert why in refused.value.detail
    assert Club.with_hidden.count() == 1


def test_a_file_that_was_unzipped_and_saved_on_windows_or_a_mac_gives_the_same_group(members, take_in):
    saved = {
        f"河池 (1)\\{name.replace('/', chr(92))}": b"\xef\xbb\xbf" + each.replace(b"\n", b"\r\n") + b"\r\n"
        for name, each in members.items()
        if each
    }
    club = take_in(zipped({**saved, "__MACOSX/niutally/._niutally.json": b"\0", ".DS_Store": b"\0"}))

    assert Member(club, "reader", "viewer").standings() == {"王": 18, "张三": -6, "阿强": -6, "Mei": -6}


def test_any_value_in_any_place_is_refused_or_gives_a_group_that_opens(members, take_in):
    chance, odd = Random(1), [None, True, -1, 0, 2, 10**30, 1.5, "", "x", "2026-01-01", [], [0], [[]], {}, {"a": 1}]
    tables = [name[9:-6] for name, each in members.items() if each and name.endswith(".jsonl")]
    for _try in range(60):
        table = chance.choice(tables)
        field = chance.choice(sorted(json.loads(members[f"niutally/{table}.jsonl"].splitlines()[0])))
        with suppress(Refusal):
            club = take_in(changed(members, table, 1, **{field: chance.choice(odd)}))
            reader: Api = Member(club, club.slug, "admin")
            [session] = reader.all("sessions/")
            for path in ("sheet/", "rounds/1/", "results/"):
                reader.get(f"sessions/{session['id']}/{path}")

    assert not Club.with_hidden.exclude(hidden_at=None).exists()
