"""Types a name wherever one can be typed, erases it, and then looks for it everywhere."""

import io
import json
import re
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from itertools import chain, product
from pathlib import Path
from urllib.parse import unquote

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, models
from django.db.models import Value
from django.db.models.functions import Concat
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ledger.api.models import StoredAnswer
from ledger.clubs.members import remove_member
from ledger.clubs.models import Membership, User
from ledger.play.scrubbing import scrub_if_due
from ledger.play.typed_text import TYPED_COLUMNS
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Report
from ledger.reports.pruning import prune_files
from ledger.reports.states import reports_folder
from tests.access.table import ANYONE
from tests.access.test_every_route import ROWS, Visit, World, areas, in_api, rolled_back
from tests.cast import Cast, Member

NAME, ALIAS, LABEL, EXTERNAL_ID = SECRETS = "覃小明", "Xiaoming", "住河边的", "wx-qin-1987"
# Text columns that the program fills, or that belong to an account and not to a club. Any other must lose the name.
NOT_TYPED = re.compile(
    r"(axes|admin|auth|contenttypes|sessions)\..*|clubs\.User\..*|access\.Device\.name|clubs\.Player\.(name|external_id)"
    r"|.*\.(\w*(digest|seed|actor|_by|_key)|kind|outcome|phase|type|etag|fingerprint|results|failure|message_id)"
    r"|.*\.(device|digits|made_with|mark)|deleting\.Trace\.table"
    r"|clubs\.Club\.(slug|time_zone)|dashboard\.SubmittedForm\..*|play\.Session\.external_id"
    r"|reports\.Report\.(claim|cause|cause_detail)|reports\.Mailing\.(address|error)|webhooks\.Webhook\.url"
)

committing = pytest.mark.django_db(transaction=True)


def found_in(content):
    """Which of the secrets these bytes hold: as text, escaped in JSON, or in a zip file, such as a workbook."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    content = content.lower()
    return [it for it in SECRETS if any(it.lower().encode(way) in content for way in ("utf-8", "unicode_escape"))]


def typed_columns():
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            is_text = isinstance(field, models.CharField | models.TextField) and not field.choices
            if is_text and not model._meta.proxy and not NOT_TYPED.fullmatch(f"{model._meta.label}.{field.name}"):
                yield model, field.name


def test_erasing_knows_of_every_text_column():
    listed = {(columns.model, field) for columns in TYPED_COLUMNS for field in columns.fields}

    assert {(model._meta.label, field) for model, field in typed_columns()} == listed, "See ledger/play/typed_text.py."


def type_the_name_everywhere():
    for model, field in typed_columns():
        typed = Concat(field, Value(f" {NAME}的 {ALIAS.upper()}"), output_field=models.TextField())
        assert model.objects.update(**{field: typed}), f"No area of the table makes a {model._meta.label}."


def play_as_them(cast, ids):
    """They keep score under their own name, and requests that name them store their answers. Gives those requests."""
    owner = cast.owner
    person = owner.create("players/", {"name": NAME, "label": LABEL, "external_id": EXTERNAL_ID})["id"]
    owner.post(f"players/{owner.create('players/', {'name': ALIAS})['id']}/merge/", {"into": person})
    session = f"sessions/{ids['session_id']}/"
    still_here, gone = Member(cast.club, "one", "admin"), Member(cast.club, "two", "scorer")
    User.objects.filter(pk__in=[still_here.user.pk, gone.user.pk]).update(name=NAME)
    Membership.objects.filter(user=still_here.user).update(player=person)
    for member in (still_here, gone):
        member.browser.put(
            f"/api/v1/clubs/hechi/{session}rounds/1/",
            {"scores": [member.user.pk, -member.user.pk, 0, 0], "reason": f"{NAME} saw it"},
            content_type="application/json",
        )
    assert NAME in owner.get(session + "rounds/1/")["history"][-1]["by"]
    remove_member(owner.caller, gone.membership.pk)
    theirs = owner.open("niuniu", [NAME, "李"])
    fine = {"player": ids["player_id"], "amount": -1, "reason": f"looked at {NAME}'s cards"}
    keyed = [
        ("POST", "sessions/", {"game": "niuniu", "players": [{"name": NAME}, {"name": "陈"}], "title": NAME}),
        ("POST", theirs + "rounds/", {"scores": [1, -1]}),
        ("PUT", session + "rounds/1/", {"scores": [3, -3, 0, 0], "reason": f"says {ALIAS}"}),
        ("POST", session + "adjustments/", fine),
        ("POST", session + "top-ups/", {**fine, "amount": 1}),
        ("POST", "nights/", {"game": "niugui", "title": f"{NAME}杯", "place": f"{NAME}家", "tables": [NAME]}),
        ("POST", "seasons/", {"name": f"{NAME}杯", "first_day": "2001-01-01", "last_day": "2001-02-01"}),
        ("POST", "tokens/", {"name": f"{NAME}的平板", "role": "viewer"}),
        ("PATCH", "", {"name": f"{NAME}的群"}),
        ("POST", "reports/", {"kind": "statement", "player": person}),
    ]
    answers(owner, keyed)
    return person, keyed


def answers(api, keyed):
    sent = [api.request(*request, headers={"Idempotency-Key": f"k{number}"}) for number, request in enumerate(keyed)]
    assert [each.content for each in sent if each.status_code >= 300] == []
    return {f"a retry of {request[0]} {request[1]}": each.content for request, each in zip(keyed, sent, strict=True)}


def what_every_write_stores(cast, ids):
    """The answer that each write would keep under its key, where erasing can't reach."""
    for row in (row for row in ROWS if row.method != "GET" and in_api(row) and not row.multipart):
        url = f"/{row.route}?{row.query}".format_map(ids | {name: ids[key] for name, key in row.ids.items()})
        body = json.dumps((row.body(ids) if callable(row.body) else row.body) or {})
        with rolled_back():
            before = StoredAnswer.objects.latest("pk").pk
            browser = Client(headers={"Idempotency-Key": "every write"})
            browser.cookies.update(cast.owner.browser.cookies.copy())
            browser.generic(row.method, url, body, "application/json")
            stored = StoredAnswer.objects.filter(pk__gt=before).values_list("body", flat=True)
            yield str(row), "".join(stored).encode()


def every_route(world):
    for row in ROWS:
        visit = Visit(world, row, member=None if row.who == ANYONE else world.cast.owner)
        assert visit.status < 500 or visit.status == row.status, row
        response = visit.response
        if response.streaming:
            response = world.cast.owner.browser.get(response.wsgi_request.get_full_path())
        yield str(row), response.getvalue()
        yield f"the headers of {row}", unquote(str(response.headers)).encode()
    # The table asks for one row of each kind, and a name may be in another.
    for session in world.cast.owner.all("sessions/"):
        for part in ("", "sheet/", "rounds/", "adjustments/", "results/"):
            yield part, world.cast.owner.request("GET", f"sessions/{session['id']}/{part}").content


def every_export(cast, ids, person, folder):
    about = {"session": {"session": ids["session_id"]}, "statement": {"player": person}}
    kinds, formats = (dict(Report._meta.get_field(name).choices) for name in ("kind", "format"))
    for kind, format in product(kinds, formats):
        url = cast.owner.post("reports/", {"kind": kind, "format": format, **about.get(kind, {})}, 202)["url"]
        make_waiting_reports()
        download = cast.owner.request("GET", cast.owner.get(url)["download_url"])
        assert download.status_code == 200
        yield f"{kind}.{format}", download.getvalue()
    prune_files()
    yield from ((file.name, file.read_bytes()) for file in reports_folder().iterdir())
    call_command("backup", folder / "club.backup", stdout=io.StringIO())
    yield "a backup", (folder / "club.backup").read_bytes()


def the_database():
    for model in apps.get_models():
        yield model._meta.label, " ".join(map(str, chain(*model._base_manager.values_list()))).encode()
    if connection.vendor == "sqlite":
        yield from files_of_sqlite().items()


def files_of_sqlite():
    """Read by another process: closing one of these files here would drop SQLite's locks on it."""
    database = Path(connection.settings_dict["NAME"])
    script = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    return {
        file.name.replace(database.name, "the database"): subprocess.check_output([sys.executable, "-Sc", script, file])
        for file in database.parent.glob(f"{database.name}*")
    }


def holding_it(*sources):
    return {place: found for source in sources for place, content in source if (found := found_in(content))}


@pytest.mark.slow
@committing
def test_an_erased_name_is_in_no_answer_no_export_and_no_file(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    cast, ids = Cast(), {}
    for area in areas():
        getattr(area, "furnish", lambda cast, ids: None)(cast, ids)
    ids["device_id"] = cast.owner.browser.get("/api/v1/account/devices/").json()["results"][0]["id"]
    person, keyed = play_as_them(cast, ids)
    type_the_name_everywhere()
    before = holding_it(every_export(cast, ids, person, tmp_path), the_database(), answers(cast.owner, keyed).items())
    assert {"club.xlsx", "a backup", "clubs.User", "play.Session", "a retry of POST sessions/"} <= before.keys()
    assert connection.vendor != "sqlite" or "the database-wal" in before
    assert holding_it(what_every_write_stores(cast, ids)) == {}

    cast.owner.post(f"players/{person}/erase/", headers={"Idempotency-Key": "erase"})

    assert holding_it(the_database()) == {}
    answered = [*answers(cast.owner, keyed).items(), *every_route(World(cast, ids, {}))]
    assert holding_it(answered) == {}
    assert sum("■的 ■".encode() in content for _place, content in answered) > 100
    assert holding_it(every_export(cast, ids, person, tmp_path)) == {}
    call_command("verify_ledger", stdout=io.StringIO())


@pytest.mark.slow
@committing
def test_what_a_long_read_or_a_moved_row_left_on_disk_is_scrubbed_soon_after():
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL keeps old rows until its own vacuum")
    owner = Cast().owner
    person = owner.create("players/", {"name": NAME})["id"]
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as other:
        # Stands for the copy that a row leaves behind when SQLite moves it, which can't be brought about at will.
        other.executescript(f"""
            PRAGMA user_version=0; PRAGMA secure_delete=OFF;
            CREATE TABLE stray AS SELECT '{ALIAS}' || zeroblob(20000) || '{ALIAS}'; DROP TABLE stray;
            BEGIN; SELECT count(*) FROM clubs_player;
        """)
        owner.post(f"players/{person}/erase/")
        scrub_if_due()
        assert {NAME, ALIAS} == set().union(*holding_it(files_of_sqlite().items()).values())

    scrub_if_due()

    assert holding_it(files_of_sqlite().items()) == {}
    with CaptureQueriesContext(connection) as queries:
        scrub_if_due()
    assert "VACUUM" not in [each["sql"] for each in queries]
