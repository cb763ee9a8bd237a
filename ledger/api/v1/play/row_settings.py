"""What a sheet's row says of its round's setting, so that a phone can settle a correction with no network."""

from typing import Any

from rest_framework import serializers

from games import GAMES
from ledger.api.bodies import JsonObject
from ledger.api.openapi import game_schema
from ledger.api.shapes import Shape, integers
from ledger.play.models import Round, Session


class RowSettingShape(Shape):
    rules = JsonObject(
        game_schema("Rules"), help_text="Only those of the round's house rules that differ from the session's now."
    )
    stacks = integers(allow_null=True, help_text="What each seat held before it. Null without stacks.")
    due = serializers.IntegerField(help_text="The seat that was due to bank it.")
    next_due = serializers.IntegerField(help_text="The seat due to bank after it.")


def row_setting(session: Session, played: Round) -> dict[str, Any]:
    game = GAMES[session.game]
    rules = {} if played.rules == session.rules else game.read_rules(played.rules)
    return {
        "rules": {name: value for name, value in rules.items() if value != session.rules.get(name)},
        "stacks": played.table.get("stacks"),
        "due": played.table.get("due", 0),
        "next_due": played.next_due,
    }
