"""Every route of the access table is in the document, and what it answers fits."""

import pytest
from jsonschema import Draft202012Validator

from tests.access.table import ANYONE
from tests.access.test_every_route import ROWS, Visit, in_api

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


@pytest.mark.parametrize("row", [row for row in ROWS if in_api(row) and row.route not in UNLISTED], ids=str)
def test_an_answer_fits_its_schema(world, db, strict, row):
    operation = strict["paths"][f"/{row.route}"][row.method.lower()]
    credential = {} if row.who == ANYONE else {"token": world.cast.owner.token}
    response = Visit(world, row, **credential).expect(row.status, "the owner").response
    if row.status >= 400:
        return
    media_type = response["Content-Type"].partition(";")[0]
    schema = operation["responses"][str(row.status)]["content"][media_type]["schema"]
    if media_type == "application/json":
        Draft202012Validator({**schema, "components": strict["components"]}).validate(response.json())
