from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db import connection


@dataclass(frozen=True, slots=True)
class Merges:
    """Who each merged player counts as. Rounds and entries keep the ids they were made with; readers fold them."""

    pointers: Mapping[int, int]

    @classmethod
    def of(cls, club_id: int) -> "Merges":
        # In SQL, because nearly every request asks.
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT id, merged_into_id FROM clubs_player WHERE club_id = %s AND merged_into_id IS NOT NULL",
                [club_id],
            )
            return cls(dict(cursor.fetchall()))

    def person(self, player_id: int) -> int:
        while player_id in self.pointers:
            player_id = self.pointers[player_id]
        return player_id

    def people(self, player_ids: Iterable[int]) -> list[int]:
        return [self.person(player_id) for player_id in player_ids]

    def ids_of(self, player_id: int) -> list[int]:
        """Every id under which this person has played."""
        person = self.person(player_id)
        return [person, *(alias for alias in self.pointers if self.person(alias) == person)]
