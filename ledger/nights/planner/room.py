from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Room:
    fewest: int
    """At a table."""
    most: int
    max_tables: int | None = None

    def sizes(self, players: int) -> list[int]:
        """The table sizes that seat the most players at the fewest tables: largest first, at most one apart."""
        tables = min(-(-players // self.most), players // self.fewest, self.max_tables or players)
        if not tables:
            return []
        size, larger = divmod(min(players, tables * self.most), tables)
        return [size + 1] * larger + [size] * (tables - larger)
