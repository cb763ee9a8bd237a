"""What a game can add to the review that every game has."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ledger.clubs.models import Club
from ledger.review.awards import AwardRule
from ledger.review.play import Person, Play
from ledger.review.values import Luck, Number, Praise, RarestHand
from ledger.stats.periods import Period
from ledger.stats.records import Pairing


class GameReview:
    """The base class for a game's own awards and figures, made from its counts. See `ledger.per_game`."""

    awards: Sequence[AwardRule] = ()

    def numbers(self, counts: Counter[str]) -> Iterable[Number]:
        """The game's own numbers, from one person's counts or everyone's. Those of zero aren't shown."""
        return ()

    def praise(self, person: Person) -> Iterable[Praise]:
        """The kind things that are true of a person, the best first."""
        return ()

    def partner(self, person: Person, play: Play) -> Pairing | None:
        return None

    def rarest_hands(self, club: Club, period: Period) -> dict[int, RarestHand]:
        """Each person's least likely hand in the period."""
        return {}

    def luck(self, person: Person) -> Luck | None:
        return None
