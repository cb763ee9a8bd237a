"""Visits every row of the table as each role, as another club's owner, as a table link, and as nobody.

The API is tried with club tokens, user tokens and a cookie. Whatever is a club's is also tried while it is suspended.
"""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from django.db import connection, transaction
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from ledger.access.devices import add_device
from ledger.clubs.models import Club
from ledger.sharing.links import secret_of, share_session
from tests.access.table import ANYONE, MARK, ROLES, SCORER, SIGNED_IN, VIEWER, areas
from tests.cast import Cast

ROWS = [row for area in areas() for row in area.ROWS]
# Noting a token's last use is no change to the club.
WRITE = re.compile(r'\s*(INSERT|DELETE|UPDATE (?!"\w+" SET "last_used_at"))', re.IGNORECASE)


def routes(patterns=None, prefix=""):
    """Pairs of a route and its API methods. A page has none, and needs one row of any method."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"\(\?P<(\w+)>.*\)\$?|<(?:\w+:)?(\w+)>", r"{\1\2}", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            view = getattr(pattern.callback, "cls", None)
            yield route, [name.upper() for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)]


def test_every_route_is_in_the_table():
    listed = {(row.method, row.route) for row in ROWS} | {(None, row.route) for row in ROWS}
    served = {(method, route) for route, methods in routes() for method in methods or [None]}

    missing = sorted(f"{method or 'a page at'} /{route}" for method, route in served - listed)
    assert not missing, "Not in tests/access/areas/:\n" + "\n".join(missing)
    assert {row.route for row in ROWS} <= {route for _method, route in served}


@dataclass
class World:
    cast: Cast
    ids: dict
    links: dict


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        cast, ids = Cast(), {}
        for area in areas():
            getattr(area, "furnish", lambda cast, ids: None)(cast, ids)
        for name in (*ROLES, "outsider"):
            member = getattr(cast, name)
            assert member.browser
            member.device, member.user_token = add_device(member.user, RequestFactory().get("/"))
        ids.update(userToken=cast.owner.user_token, device_id=cast.owner.device.pk)
        elsewhere = cast.owner.get(cast.owner.open())["id"]
        links = {
            role: secret_of(share_session(cast.owner.caller, ids["session_id"], role)[0]) for role in (VIEWER, SCORER)
        }
        links["elsewhere"] = secret_of(share_session(cast.owner.caller, elsewhere, SCORER)[0])
        yield World(cast, ids, links)


class Visit:
    """One request, which is undone afterwards."""

    def __init__(self, world, row, *, member=None, token=None, method=None, **other_ids):
        ids = {**world.ids, **{name: world.ids[key] for name, key in row.ids.items()}, **other_ids}
        client = Client(headers={"Accept-Language": "en", **({"Authorization": f"Bearer {token}"} if token else {})})
        client.cookies.update(member.browser.cookies.copy() if member else {})
        url = f"/{row.route}?{row.query}".format_map(ids)
        body, method = (row.body(world.ids) if callable(row.body) else row.body) or {}, method or row.method
        with rolled_back(), CaptureQueriesContext(connection) as queries:
            if method == "POST" and (row.multipart or not in_api(row)):
                self.response = client.post(url, body)
            else:
                self.response = client.generic(method, url, json.dumps(body) if body else "", "application/json")
            self.text = self.response.getvalue().decode(errors="replace")
        self.status = self.response.status_code
        self.writes = [query["sql"] for query in queries if WRITE.match(query["sql"])]

    def expect(self, status, who):
        assert self.status == status, (who, self.text[:300])
        return self

    def tells_nothing(self):
        assert MARK not in self.text

    def is_refused(self, status, who):
        self.expect(status, who).tells_nothing()
        assert self.writes == [], who


def in_api(row):
    return row.route.startswith("api/")


def methods_to_refuse(row):
    """A page's form is sent to its own address."""
    return {row.method} if in_api(row) else {row.method, "POST"}


def names_a_row(row):
    return bool(re.search(r"\{\w+_id\}", row.route))


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_who_may_call(world, db, row):
    if row.who == ANYONE:
        Visit(world, row).expect(row.status, "nobody")
        return
    for method in methods_to_refuse(row):
        nobody = Visit(world, row, method=method)
        nobody.is_refused(401 if in_api(row) else 302, "nobody")
        assert in_api(row) or nobody.response.url.startswith("/signin/")
    for role in ROLES:
        visit_as_member(world, row, role)
    visit_as_outsider(world, row)
    if "{slug}" in row.route and in_api(row):
        visit_by_table_link(world, row)
    if ("{slug}" in row.route and in_api(row)) or row.route.startswith("admin/"):
        visit_while_suspended(world, row)


def visit_as_member(world, row, role):
    member = getattr(world.cast, role)
    rank = ROLES.index(role) - (0 if row.who == SIGNED_IN else ROLES.index(row.who))
    credentials = [{"member": member}] if role == VIEWER or not in_api(row) else []
    if row.account_only:
        Visit(world, row, token=member.token).is_refused(403, f"a club's token as {role}")
    elif in_api(row):
        credentials.append({"token": member.token})
    # A user token is tried on either side of the line that the row draws.
    if in_api(row) and (rank in (-1, 0) or row.account_only):
        credentials.append({"token": member.user_token})
    for credential in credentials:
        if rank >= 0:
            Visit(world, row, **credential, device_id=member.device.pk).expect(row.status, role)
        else:
            for method in methods_to_refuse(row):
                Visit(world, row, method=method, **credential).is_refused(403, role)


def visit_as_outsider(world, row):
    outsider = world.cast.outsider
    if "{slug}" in row.route:
        Visit(world, row, member=outsider).is_refused(404, "an outsider")
        if in_api(row):
            Visit(world, row, token=outsider.token).is_refused(404, "an outsider's token")
            Visit(world, row, token=outsider.user_token).is_refused(404, "an outsider's user token")
    if names_a_row(row):
        for method in methods_to_refuse(row):
            visit = Visit(world, row, member=outsider, method=method, slug=outsider.slug)
            visit.is_refused(404, "an outsider with our ids in their own club")
    elif row.method == "GET":
        Visit(world, row, member=outsider, slug=outsider.slug).tells_nothing()


def visit_while_suspended(world, row):
    owner = world.cast.owner
    with rolled_back():
        Club.objects.filter(pk=world.cast.club.pk).update(suspended=True)
        credential = {"token": owner.user_token} if in_api(row) else {"member": owner}
        Visit(world, row, **credential).is_refused(403, "the owner of a suspended club")


def visit_by_table_link(world, row):
    for role in (VIEWER, SCORER):
        visit = Visit(world, row, token=world.links[role])
        if row.at_table and ROLES.index(role) >= ROLES.index(row.who):
            visit.expect(row.status, f"a {role}'s link")
        else:
            visit.is_refused(403, f"a {role}'s link")
    if row.at_table and names_a_row(row):
        Visit(world, row, token=world.links["elsewhere"]).is_refused(404, "a link to another session")
