"""Every route of the access table is in the document, and what it answers and announces fits."""

import json

import pytest
from jsonschema import Draft202012Validator

from ledger.db.bulk_rows import insert_like
from ledger.events import outbox
from ledger.events.models import Event
from tests.access.test_every_route import ROWS, Visit, in_api
from tests.contract.credentials import token_for

UNLISTED = ("api/v1/schema/", "api/v1/docs/")


def closed(node):
    """Clients must allow for new fields, so the document does. Here, a field that it doesn't list is a fault."""
    if isinstance(node, dict):
        inner = {key: closed(each) for key, each in node.items()}
        has_fields = node.get("type") in ("object", ["object", "null"]) and "properties" in node
        return {"additionalProperties": False, **inner} if has_fields else inner
    return [closed(each) for each in node] if isinstance(node, list) else node


@pytest.fixture(scope="module")
def strict(document):
    return closed(document)


@pytest.fixture
def events(monkeypatch):
    """Caught as they are stored, since a visit is undone."""
    made = []

    def catch(template, columns, records):
        made.extend(Event(kind=kind, data=json.loads(data)) for kind, _session, data in records)
        insert_like(template, columns, records)

    monkeypatch.setattr(outbox, "insert_like", catch)
    return made


def check_events(strict, events):
    forms = {kind: schema for schema in strict["components"]["schemas"].values() for kind in schema.get("x-kinds", [])}
    for event in events:
        Draft202012Validator(forms[event.kind]).validate(json.loads(json.dumps(event.data)))


def test_the_events_of_a_club_fit_the_forms_of_their_kinds(world, db, strict):
    assert Event.objects.filter(kind="import.recorded").exists()
    check_events(strict, Event.objects.all())


@pytest.mark.parametrize("row", [row for row in ROWS if in_api(row) and row.route not in UNLISTED], ids=str)
def test_an_answer_fits_its_schema(world, db, strict, events, row):
    operation = strict["paths"][f"/{row.route}"][row.method.lower()]
    visit = Visit(world, row, token=token_for(operation, row, world))
    response = visit.expect(200 if row.status == 401 else row.status, "the right credential").response
    check_events(strict, events)
    media_type = response["Content-Type"].partition(";")[0]
    # 501 comes where the photo extra isn't installed.
    answer = operation["responses"]["default" if visit.status == 501 else str(visit.status)]
    if "$ref" in answer:
        answer = strict["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    schema = answer["content"][media_type]["schema"]
    if media_type == "application/json":
        Draft202012Validator({**schema, "components": strict["components"]}).validate(response.json())
