"""The check for breaking changes, tried on changes to the real document."""

import pytest

from tests.contract.breaks import breaks
from tests.contract.documents import generated

ROUNDS = "/api/v1/clubs/{slug}/sessions/{session_id}/rounds/"
GONE = object()
RECORD, LIST = ("paths", ROUNDS, "post"), ("paths", ROUNDS, "get")


def schema(name, *steps):
    return "components", "schemas", name, *steps


def field(name, key, *steps):
    return schema(name, "properties", key, *steps)


def changed(path, value):
    """The breaks that one change makes. A function is given the old value."""
    old, new = generated(), generated()
    old["paths"], node = {ROUNDS: old["paths"][ROUNDS]}, new
    for step in path[:-1]:
        node = node[step]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value(node[path[-1]]) if callable(value) else value
    return "\n".join(breaks(old, new))


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (RECORD, GONE, "rounds/: removed"),
        ((*RECORD, "operationId"), "add_round", "operationId changed"),
        ((*RECORD, "x-role"), "admin", "higher role"),
        ((*RECORD, "x-at-table"), False, "table link"),
        ((*RECORD, "security"), lambda ways: ways[:1], "other credentials"),
        ((*RECORD, "responses", "201"), GONE, "succeeds with ['200']"),
        ((*LIST, "parameters"), lambda listed: listed[:-1], "query voided was removed"),
        ((*LIST, "parameters", -1, "required"), True, "query voided is now required"),
        (schema("NewRound", "oneOf"), lambda forms: forms[1:], "request"),
        (schema("NewRoundByResult", "required"), lambda names: [*names, "number"], "request.number is now required"),
        (field("NewRoundByResult", "setup"), GONE, "request.setup was removed"),
        (field("NewRoundByResult", "dry_run", "default"), True, "request.dry_run has another default"),
        (field("NewRoundByResult", "finish", "items", "maximum"), 3, "request.finish[] has a stricter maximum"),
        (field("NewRoundByResult", "played_at", "type"), "integer", "request.played_at no longer takes string"),
        (field("Round", "voided"), GONE, "answer.results[].voided was removed"),
        (schema("Round", "required"), lambda names: names[1:], "may now be missing"),
        (field("Round", "number", "type"), ["integer", "null"], "answer.number may now be null"),
        (field("Round", "number", "type"), "number", "answer.number may now be number"),
        (field("Round", "day", "format"), "date-time", "answer.day has another format"),
        (field("NiuguiFullRules", "flush_order", "enum"), ["suit", "rank", "luck"], "may now be ['luck']"),
        (field("Problem", "code"), GONE, "answer.code was removed"),
        (field("WebhookMessage", "club"), GONE, "webhook event: answer.club was removed"),
    ],
)
def test_a_breaking_change_is_told(path, value, told):
    assert told in changed(path, value)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/api/v1/more/"), {"get": {"operationId": "more"}}),
        ((*RECORD, "x-role"), "viewer"),
        ((*RECORD, "description"), "Other words."),
        ((*LIST, "parameters"), lambda listed: [*listed, {"in": "query", "name": "more", "schema": {}}]),
        (schema("NewRound", "oneOf"), lambda forms: [{"type": "object", "required": ["more"]}, *forms]),
        (field("NewRoundByResult", "more"), {"type": "string"}),
        (field("NewRoundByResult", "spade_2", "maximum"), 1000),
        (field("Round", "more"), {"type": "string"}),
        (field("Round", "outcome", "type"), "string"),
    ],
)
def test_an_addition_breaks_nothing(path, value):
    assert changed(path, value) == ""
