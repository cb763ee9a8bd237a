import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator

from games import GAMES
from ledger.api.openapi import examples
from tests.cast import BLACK_SWEEP
from tests.contract.documents import generated

REQUESTS = [(operation, name) for operation, named in examples.REQUESTS.items() for name in named]


def operations(document):
    return [(path, method, each) for path, item in document["paths"].items() for method, each in item.items()]


def test_the_document_is_valid_with_no_warning_and_is_the_one_served(client):
    document = generated()
    validate_schema(document)
    assert not GENERATOR_STATS
    assert client.get("/api/v1/schema", headers={"Accept-Language": "zh-Hant"}).json() == document


def test_every_operation_says_what_it_does_and_what_it_answers():
    for path, method, operation in operations(generated()):
        assert operation["description"].partition("\n\nLeast role")[0], (method, path)
        answers = [each for status, each in operation["responses"].items() if status.startswith("2")]
        assert answers, (method, path)
        assert all(media["schema"] for answer in answers for media in answer["content"].values()), (method, path)


def test_every_example_fits_its_schema():
    document, checked = generated(), 0
    for _path, _method, operation in operations(document):
        for message in (operation.get("requestBody", {}), *operation["responses"].values()):
            for media in message.get("content", {}).values():
                validator = Draft202012Validator({**media["schema"], "components": document["components"]})
                for example in media.get("examples", {}).values():
                    validator.validate(example["value"])
                    checked += 1
    assert checked > len(REQUESTS)


@pytest.mark.parametrize(("operation", "name"), REQUESTS)
def test_every_example_request_succeeds(api, operation, name):
    game = name.partition("_")[0]
    session = api.get(api.open(game))["id"]
    api.create(f"sessions/{session}/rounds/", BLACK_SWEEP if game == "niugui" else {"scores": [1, -1, 0, 0]})
    [(path, method)] = [each[:2] for each in operations(generated()) if each[2]["operationId"] == operation]
    url = path.format(slug=api.slug, game=game, session_id=session, number=1)
    answer = api.request(method.upper(), url, examples.REQUESTS[operation][name][1])
    assert answer.status_code in (200, 201), answer.json()
    assert {each.partition("_")[0] for each in examples.REQUESTS[operation]} == set(GAMES)


def test_no_house_rule_has_a_default_for_a_generated_client_to_send():
    """It would override what the club or the session has set."""
    for game in GAMES:
        rules = generated()["components"]["schemas"][f"{game.title()}Rules"]["properties"]
        assert [name for name, rule in rules.items() if "default" in rule] == []
