"""Every write of the API, sent twice with one key."""

import json

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.test import Client

from tests.access.table import ANYONE, SIGNED_IN
from tests.access.test_every_route import ROWS, WRITE, rolled_back, world  # noqa: F401 (a fixture)

pytestmark = pytest.mark.slow
IN_A_CLUB = [row for row in ROWS if row.route.startswith("api/v1/clubs/{slug}/") and row.who not in (ANYONE, SIGNED_IN)]
# Whoever has left or deleted a club can't ask it anything again. Undeleting and reading pasted names store no answer.
NO_REPEAT = ("{slug}/leave/", "{slug}/delete/", "{slug}/undelete/", "check-in/read/")
WRITES = [row for row in IN_A_CLUB if row.method != "GET" and row.status < 300 and not row.route.endswith(NO_REPEAT)]


@pytest.mark.parametrize("row", WRITES, ids=str)
def test_a_write_commits_with_its_answer_and_is_repeated(world, db, row, monkeypatch):  # noqa: F811
    ids = {**world.ids, **{name: world.ids[key] for name, key in row.ids.items()}}
    client = Client(headers={"Idempotency-Key": "k"})
    client.cookies.update(world.cast.owner.browser.cookies.copy())
    outside = []

    def send():
        url, body = f"/{row.route}?{row.query}".format_map(ids), row.body(world.ids) if callable(row.body) else row.body
        if row.multipart:
            return client.post(url, body)
        return client.generic(row.method, url, json.dumps(body) if body else "", "application/json")

    def watch(cursor, sql, *more):
        if WRITE.match(sql) and len(connection.atomic_blocks) == depth and "last_used_at" not in sql:
            outside.append(sql)
        return execute(cursor, sql, *more)

    with rolled_back(), monkeypatch.context() as patch:
        depth, execute = len(connection.atomic_blocks), CursorWrapper._execute
        patch.setattr(CursorWrapper, "_execute", watch)
        first, again = send(), send()

    assert (first.status_code, outside) == (row.status, [])
    assert (again.status_code, again["Idempotent-Replayed"]) == (row.status, "true")
