"""From a route and its serializers to an operation."""

import inspect
from typing import Any

from drf_spectacular.extensions import (
    OpenApiAuthenticationExtension,
    OpenApiSerializerExtension,
    OpenApiSerializerFieldExtension,
)
from drf_spectacular.openapi import AutoSchema

from ledger.api.bodies import Body
from ledger.api.openapi.components import Schema, game_schema, round_forms, settlements


class RouteSchema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.removesuffix("Shape")

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Schema:
        schema: Schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        # What came is the nearest base class's docstring, which is written for us and not for a client.
        schema.pop("description", None)
        if own := type(serializer).__doc__:
            schema["description"] = inspect.cleandoc(own)
        if isinstance(serializer, Body):
            schema["additionalProperties"] = False
        return schema


def _own_fields(extension: OpenApiSerializerExtension, auto_schema: AutoSchema, direction: Any) -> Schema:
    fields: Schema = auto_schema._map_serializer(extension.target, direction, bypass_extensions=True)  # type: ignore[no-untyped-call]
    return fields


class EnvelopeSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Each form of a round, with the fields that the route takes beside it."""

    target_class = "ledger.api.bodies.Envelope"
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        ours = _own_fields(self, auto_schema, direction)
        return {
            "oneOf": [
                {
                    **form,
                    "title": type(self.target).__name__ + name,
                    "properties": {**form["properties"], **ours["properties"]},
                    "required": [*form["required"], *ours.get("required", [])],
                }
                for name, form in round_forms().items()
            ]
        }


class SettlementSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = "ledger.api.v1.games.RoundResultShape"
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        name = type(self.target).__name__.removesuffix("Shape")
        return settlements(name, _own_fields(self, auto_schema, direction))


class GameSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = "ledger.api.v1.games.GameShape"

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        return game_schema("Description")


class JsonObjectSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = "ledger.api.bodies.JsonObject"
    match_subclasses = True
    priority = -1

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        return dict(self.target.schema)


class RulesSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """An answer has every rule, which also lets a generated client tell the games apart."""

    target_class = "ledger.api.bodies.Rules"

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        return game_schema("Rules" if isinstance(self.target.root, Body) else "FullRules")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "ledger.api.authentication.BearerAuthentication"
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> Schema:
        description = "An API token (`nt_…`), or the secret of a table link or of a seat."
        return {"type": "http", "scheme": "bearer", "description": description}
