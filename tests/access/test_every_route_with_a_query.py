"""Every route of the API, with a query parameter that it doesn't document."""

import re
from dataclasses import replace

import pytest

from ledger.api.openapi.document import document
from tests.access.table import ANYONE
from tests.access.test_every_route import ROWS, Visit, in_api, world  # noqa: F401 (a fixture)

pytestmark = pytest.mark.slow
# The OpenAPI document and its page aren't operations, and tools add parameters of their own to them.
OPERATIONS = [row for row in ROWS if in_api(row) and row.route not in ("api/v1/schema/", "api/v1/docs/")]


def unnamed(route):
    return re.sub(r"\{\w+\}", "{}", route).strip("/")


@pytest.fixture(scope="module")
def documented():
    return {
        (method.upper(), unnamed(path)): [each["name"] for each in about.get("parameters", []) if each["in"] == "query"]
        for path, operations in document()["paths"].items()
        for method, about in operations.items()
    }


@pytest.mark.parametrize("row", OPERATIONS, ids=str)
def test_only_documented_parameters_are_known(world, db, documented, row):  # noqa: F811
    known = documented[row.method, unnamed(row.route)]
    asked = replace(row, query="&".join([*known, "dry_run=true", "preview"]))

    visit = Visit(world, asked, token=None if row.who == ANYONE else world.cast.owner.user_token)

    visit.is_refused(400, "a preview")
    refusal = visit.response.json()
    assert refusal["code"] == "unknown_field"
    assert [each["pointer"] for each in refusal["errors"]] == ["/dry_run", "/preview"]
