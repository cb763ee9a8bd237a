"""What every operation shares, added once the routes have been read."""

from http import HTTPStatus
from typing import Any

from ledger.api.openapi import examples
from ledger.api.openapi.components import Schema

JSON = "application/json"
ETAG = {"ETag": {"schema": {"type": "string"}}}
IF_NONE_MATCH = {
    "in": "header",
    "name": "If-None-Match",
    "schema": {"type": "string"},
    "description": "The `ETag` of an answer that you have; 304 if it would be the same.",
}
# Every JSON read has an ETag. These are the ones worth polling; a 304 in every operation would burden typed clients.
POLLED = {"get_session", "get_sheet", "list_sessions", "get_standings"}
# These can be sent with no body, as most were when they were released.
BODY_OPTIONAL = (
    "approve_new_phone",
    "claim_seat",
    "close_session",
    "delete_account",
    "leave_club",
    "let_member_back_in",
    "make_recovery_code",
)
# The first of these words in an operation's path says where it is listed; otherwise its first word does.
TAGS = {
    "rounds": "rounds",
    "swap": "rounds",
    "stream": "events",
    "adjustments": "adjustments",
    "top-ups": "adjustments",
    "deals": "deals",
    "report-schedules": "reports",
    **dict.fromkeys(("tokens", "members", "invitations", "links", "me", "paused"), "access"),
    **dict.fromkeys(("users", "signin", "signout", "account"), "accounts"),
    **dict.fromkeys(("clubs", "join", "join-link", "leave", "claims", "claim"), "groups"),
}
FIRST_TAGS = ("games", "sessions", "rounds", "players", "standings", "events", "webhooks")
REFUSALS = {
    "400": ("Malformed", "Malformed: a wrong JSON type, or an unknown field or parameter."),
    "401": ("NotSignedIn", "No credentials, or bad ones."),
    "403": ("Forbidden", "The role is too low, or the credential is for one session alone."),
    "404": ("NotFound", "No such thing, or not in a club of yours."),
    "409": ("Conflict", "It doesn't fit how things now stand."),
    "422": ("AgainstTheRules", "Well formed, but against the rules."),
    "429": ("TooMany", "Over a limit. Wait for `Retry-After` seconds."),
    "default": ("OtherProblem", "Any other refusal or fault, such as 413, or 503 with `Retry-After`."),
}


def finish_operation(path: str, method: str, operation: Schema) -> None:
    name, responses = operation["operationId"], operation["responses"]
    operation["summary"] = name.replace("_", " ").capitalize()
    operation["tags"] = [_tag(path)]
    if role := operation.get("x-role"):
        operation["description"] += f"\n\nLeast role: {role}."
        operation["description"] += " A table link may call it." if operation.get("x-at-table") else ""
    _describe_path(path, operation)
    for status, response in responses.items():
        response["description"] = response.get("description") or HTTPStatus(int(status)).phrase
    if name in POLLED:
        operation["parameters"].append(IF_NONE_MATCH)
        responses["200"]["headers"] = ETAG
        responses["304"] = {"description": "Not Modified", "headers": ETAG}
    for status in _refusals(method, operation):
        responses.setdefault(status, {"$ref": f"#/components/responses/{REFUSALS[status][0]}"})
    if name in examples.REQUESTS:
        operation["requestBody"]["content"][JSON]["examples"] = examples.as_openapi(examples.REQUESTS[name])
    if answers := examples.answers().get(name):
        next(iter(responses.values()))["content"][JSON]["examples"] = examples.as_openapi(answers)
    # An envelope has no `required` of its own for the generator to go by.
    if body := operation.get("requestBody"):
        body["required"] = name not in BODY_OPTIONAL


def _tag(path: str) -> str:
    words = [word for word in path.removeprefix("/api/v1").removeprefix("/clubs/{slug}").split("/") if word]
    return next((TAGS[word] for word in words if word in TAGS), words[0] if words else "club")


def tag_order(tag: str) -> tuple[int, str]:
    return FIRST_TAGS.index(tag) if tag in FIRST_TAGS else len(FIRST_TAGS), tag


def _describe_path(path: str, operation: Schema) -> None:
    """Describes `slug`, and sorts parameters into the path's order, in which generated clients take them."""

    def place(parameter: Schema) -> int:
        return path.index(f"{{{parameter['name']}}}") if parameter["in"] == "path" else len(path)

    operation.get("parameters", []).sort(key=place)
    for parameter in operation.get("parameters", []):
        if (parameter["in"], parameter["name"]) == ("path", "slug"):
            parameter["description"] = "The club's short name. `me/` tells a token its own."


def _refusals(method: str, operation: Schema) -> list[str]:
    applies = {
        "401": "security" in operation,
        "403": "x-role" in operation,
        "404": any(each["in"] == "path" for each in operation.get("parameters", [])),
        "409": method != "get" and "x-role" in operation,
    }
    return [status for status in REFUSALS if applies.get(status, True)]


def problem_responses() -> Schema:
    content = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    responses: Schema = {name: {"description": text, "content": content} for name, text in REFUSALS.values()}
    responses["TooMany"]["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    return responses


def name_the_forms(schemas: Schema) -> None:
    """Each titled member of a union becomes a component, so that a generated client has a class of that name."""
    for schema in list(schemas.values()):
        members = schema.get("oneOf") or schema.get("anyOf") or []
        for index, member in enumerate(members):
            if title := member.pop("title", None):
                schemas[title], members[index] = member, {"$ref": f"#/components/schemas/{title}"}


def without_generator_marks(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: without_generator_marks(inner) for name, inner in value.items() if name != "x-spec-enum-id"}
    return [without_generator_marks(inner) for inner in value] if isinstance(value, list) else value
