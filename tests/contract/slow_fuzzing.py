"""A seeded schemathesis run over every operation: no 500, and no answer outside the document.

It calls Django in this process and undoes each request. No worker runs, so no address that it invents is contacted.
"""

import os
import zlib
from collections import Counter

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from config.wsgi import application
from tests.access.test_every_route import ROWS, rolled_back
from tests.contract.credentials import token_for
from tests.contract.documents import generated

EXAMPLES = int(os.environ.get("NIUTALLY_TEST_FUZZ_EXAMPLES", 12))
SEED = int(os.environ.get("NIUTALLY_TEST_FUZZ_SEED", 1))
CHECKS = [
    *(not_a_server_error, status_code_conformance, content_type_conformance),
    *(response_headers_conformance, response_schema_conformance),
]
SCHEMA = schemathesis.openapi.from_dict(generated())
SCHEMA.app = application
OPERATIONS = {result.ok().label: result.ok() for result in SCHEMA.get_all_operations()}


@pytest.fixture(autouse=True)
def _one_connection():
    """As Django's own test client does, or the test's transaction would be closed."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def aim(case, row, ids):
    """Random ids find nothing, so most cases get the table's; some get its good body, with their own fields over it."""
    luck = zlib.crc32(ascii([case.path_parameters, case.query, case.body]).encode())
    real = {**ids, **{name: ids[key] for name, key in row.ids.items()}}
    for name in case.path_parameters or {}:
        if name == "slug" or luck % 8:
            case.path_parameters[name] = real[name]
    good = row.body(ids) if callable(row.body) else row.body
    if good and isinstance(case.body, dict) and not row.multipart and luck // 8 % 2:
        case.body = {**good, **dict(list(case.body.items())[-1:])}


@pytest.mark.parametrize("label", OPERATIONS)
def test_an_operation_survives(world, db, label):
    operation, statuses = OPERATIONS[label], Counter()
    row = next((row for row in ROWS if str(row) == label), None)
    assert row, "the route needs a row in tests/access"
    token = token_for(operation.definition.raw, row, world)
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def fuzz(case):
        aim(case, row, world.ids)
        with rolled_back():
            response = case.call(headers={"Authorization": f"Bearer {token}"} if token else {})
        statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)

    fuzz()
    print(label, dict(statuses))
    assert set(statuses) - {401, 404}, "no case got as far as the route's own work"
