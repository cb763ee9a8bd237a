"""All that a club's read routes answer, in a form that is the same on any server."""

import json
import re
from itertools import product
from zipfile import ZipFile

from django.apps import apps
from django.db import connection

from games import GAMES
from ledger.clubs.belongings import rows_of
from ledger.clubs.models import Club
from ledger.moving.tables import TABLES
from ledger.stats.catching_up import catch_up
from tests.access.table import areas
from tests.cast import Api

UNDER_A_CLUB = "api/v1/clubs/{slug}/"
# Routes for what a file leaves out: accounts, secrets, and one server's own traffic.
STAY_BEHIND = re.compile(
    r"(members|claims|tokens|invitations|new-phones|paused|join-link|webhooks|events|reports|erasures)/"
    r"|.*\b(links?|events|stream|setups)/"
)
# It is the id of an account or a token. The name beside it is compared.
FIELDS_LEFT_BEHIND = {"actor"}
AN_ID = re.compile(r"(?<![\d.])[1-9]\d{8}(?![\d.])")


def space_out_ids(server):
    """Gives each table a range of ids of its own, and another for each `server`, so an id is known wherever it lies."""
    with connection.cursor() as cursor:
        for number, model in enumerate(apps.get_models()):
            table, start = model._meta.db_table, server * 10**8 + number * 10**6
            if model._meta.pk.get_internal_type() != "BigAutoField":
                continue
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, start])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, start])


def _moving(table, club):
    return rows_of(table.model, club.pk).filter(**table.only).order_by("pk")


def without_ids(club):
    """A function that replaces each of the club's ids in a text with its table and its place there."""
    places = {
        str(pk): f"{table.name}#{place}"
        for table in TABLES
        for place, pk in enumerate(_moving(table, club).values_list("pk", flat=True))
    }
    accounts = rows_of(apps.get_model("journal.Account"), club.pk)
    places |= {str(each.pk): f"{each.game} account of {places.get(str(each.player_id))}" for each in accounts}
    return lambda text: AN_ID.sub(lambda found: places.get(found[0], found[0]), re.sub(r"Member \d+", "Member", text))


def read_paths(club):
    """Every read route in the table of access, for each thing that it can name, and in each game."""
    ids = {table.name: list(_moving(table, club).values_list("pk", flat=True)) for table in TABLES}
    choices = {
        "player_id": ids["players"],
        "session_id": ids["sessions"],
        "night_id": ids["nights"],
        "deal_id": ids["deals"],
        "season_id": ids["seasons"],
        "import_id": ids["imports"],
        "schedule_id": ids["schedules"],
    }
    for row in (row for area in areas() for row in area.ROWS):
        route = row.route.removeprefix(UNDER_A_CLUB)
        if row.method != "GET" or route == row.route or STAY_BEHIND.match(route):
            continue
        names = re.findall(r"\{(\w+)\}", route)
        if "number" in names:
            filled = rows_of(apps.get_model("play.Round"), club.pk).order_by("pk").values_list("session", "number")
        else:
            filled = product(*(choices[name] for name in names))
        queries = sorted({re.sub(r"game=\w+", f"game={game}", row.query) for game in GAMES})
        for values, query in product(filled, queries):
            yield f"{route.format_map(dict(zip(names, values, strict=True)))}?{query}"


def _lasting(value):
    if isinstance(value, list):
        return [_lasting(each) for each in value if not _is_unsettled_deal(each)]
    if isinstance(value, dict):
        return {name: _lasting(each) for name, each in value.items() if name not in FIELDS_LEFT_BEHIND}
    return round(value, 6) if isinstance(value, float) else value


def _is_unsettled_deal(value):
    return isinstance(value, dict) and value.get("phase", "settled") != "settled" and "session" in value


def answers_of(slug, token):
    """By path, the status and the body."""
    club, api = Club.objects.get(slug=slug), Api(token, slug)
    catch_up(club.pk)
    plain, answers = without_ids(club), {}
    for path in read_paths(club):
        response = api.request("GET", path)
        body = json.dumps(_lasting(response.json()), ensure_ascii=False, sort_keys=True)
        answers[plain(path)] = [response.status_code, plain(re.sub(rf"\b{slug}\b", "SLUG", body))]
    return answers


def contents_of(file, club):
    """A group's file, table by table."""
    plain = without_ids(club)
    with ZipFile(file) as zipped:
        lines = {table.name: zipped.read(f"niutally/{table.name}.jsonl").splitlines() for table in TABLES}
    return {name: [plain(json.dumps(json.loads(row), sort_keys=True)) for row in rows] for name, rows in lines.items()}


def differences(before, after):
    """Where two sets of answers differ, with the words around each first difference."""
    found = {}
    for path in sorted(before.keys() | after.keys()):
        if (one := str(before.get(path))) != (other := str(after.get(path))):
            at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
            found[path] = one[max(0, at - 80) : at + 80], other[max(0, at - 80) : at + 80]
    return found
