"""What a game can add to the statistics that every game has."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ledger.clubs.models import Club, Player
from ledger.stats.counting import Counts, Played, Sides, compare_scores
from ledger.stats.periods import Period


class GameStatistics:
    """The base class for a game's own statistics. See `ledger.per_game`.

    Raise `progress.FORMULA` when what it counts or rates changes.
    """

    rated = False
    """Whether `sides` can give any."""

    def count(self, played: Played, counts: Counts) -> None:
        """Adds a round to its players' counts, which are summed by day, period and career."""
        compare_scores(played, counts)

    def sides(self, played: Played) -> Sides | None:
        """A round's sides: two of one size, or one player and the rest. None leaves the round unrated."""
        return None

    def rare_hands(self, played: Played) -> Iterable[tuple[int, str]]:
        """The seat and type of each hand that is worth keeping as a `RareHand`."""
        return ()

    def figures(
        self, club: Club, person: Player, counts: Counter[str], players: Mapping[int, Player], period: Period
    ) -> object:
        """The game's own figures, from a person's counts in the period. `players` has their partners and opponents."""
        return None
