"""How routes become the OpenAPI document."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema

from games import GAMES

Schema = dict[str, Any]

PROBLEM: Schema = {
    "type": "object",
    "description": "An RFC 9457 problem. Some carry more members, such as the `round` that took a number.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "description": "Stable: branch on this."},
        "detail": {"type": "string", "description": "In the language of `Accept-Language`."},
        "errors": {
            "type": "array",
            "items": {
                "type": "object",
                "required": ["pointer", "detail"],
                "properties": {"pointer": {"type": "string"}, "detail": {"type": "string"}},
            },
        },
    },
}


def component(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _game_components() -> dict[str, Schema]:
    return {key.title() + name: schema for key, game in GAMES.items() for name, schema in game.schemas().items()}


def game_schema(prefix: str) -> Schema:
    """Any game's `Rules`, `Hand` or `Round`."""
    names = [key.title() + name for key, game in GAMES.items() for name in game.schemas() if name.startswith(prefix)]
    return {"anyOf": [component(name) for name in names]}


class EnvelopeSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Each form of a round, with the fields that the route takes beside it."""

    target_class = "ledger.api.bodies.Envelope"
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        ours = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)  # type: ignore[no-untyped-call]
        forms = [form for game in GAMES.values() for name, form in game.schemas().items() if name.startswith("Round")]
        return {
            "anyOf": [
                {
                    **form,
                    "properties": {**form["properties"], **ours["properties"]},
                    "required": [*form["required"], *ours.get("required", [])],
                }
                for form in forms
            ]
        }


def add_game_schemas(result: Schema, **context: Any) -> Schema:
    result["components"]["schemas"].update(_game_components(), Problem=PROBLEM)
    return result


class RouteSchema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.removesuffix("Shape")

    def get_operation(self, *args: Any, **kwargs: Any) -> Schema | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            content = {"application/problem+json": {"schema": component("Problem")}}
            operation["responses"]["default"] = {"description": "A refusal or a fault.", "content": content}
        return operation


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "ledger.api.authentication.BearerAuthentication"
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> Schema:
        return {"type": "http", "scheme": "bearer"}
