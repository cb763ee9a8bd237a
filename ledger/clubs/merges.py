from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ledger.clubs.models import Player


@dataclass(frozen=True, slots=True)
class Merges:
    """Who each merged player counts as. Rounds and entries keep the ids they were made with; readers fold them."""

    pointers: Mapping[int, int]

    @classmethod
    def of(cls, club_id: int) -> "Merges":
        merged = Player.objects.filter(club_id=club_id, merged_into__isnull=False)
        return cls(dict(merged.values_list("id", "merged_into_id")))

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
