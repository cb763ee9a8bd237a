"""How routes become the OpenAPI document."""

from ledger.api.openapi.components import Schema, component, game_schema

__all__ = ["Schema", "component", "game_schema"]
