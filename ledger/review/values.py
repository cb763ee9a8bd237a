"""What a review holds. Its words are in the language that was active when it was made."""

from dataclasses import dataclass
from datetime import date

from ledger.clubs.models import Player
from ledger.nights.models import Night
from ledger.stats.honours import Honour
from ledger.stats.periods import Period
from ledger.stats.records import Record
from ledger.stats.standings import Standing


@dataclass(frozen=True, slots=True)
class Moment:
    """The evening or round behind a figure."""

    day: date
    session: int | None
    """None if they sat at several tables that day."""
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Number:
    key: str
    title: str
    value: int

    @property
    def figure(self) -> str:
        return f"{self.value:,}"


@dataclass(frozen=True, slots=True)
class Month:
    month: date
    """Its first day."""
    name: str
    nights: int
    rounds: int
    players: int
    """How many different people came."""
    visits: int
    """Everyone's nights, added up."""


@dataclass(frozen=True, slots=True)
class RaceLine:
    player: Player
    points: list[int]
    """At the end of each of the race's days."""
    place: int | None
    days_led: int


@dataclass(frozen=True, slots=True)
class Race:
    days: list[date]
    lines: list[RaceLine]
    lead_changes: int
    summary: str


@dataclass(frozen=True, slots=True)
class PodiumPlace:
    player: Player
    place: int
    total: int


@dataclass(frozen=True, slots=True)
class Event:
    night: Night
    players: int
    podium: list[PodiumPlace]
    team_winners: list[Player]

    @property
    def winners(self) -> list[Player]:
        return [each.player for each in self.podium if each.place == 1]


@dataclass(frozen=True, slots=True)
class Winner:
    people: list[Player]
    """One, or the two of a partnership."""
    moment: Moment
    detail: str = ""
    cards: list[str] | None = None


@dataclass(frozen=True, slots=True)
class Award:
    key: str
    title: str
    about: str
    value: float
    figure: str
    players: list[int]
    """The ids of all who share it."""
    winners: list[Winner]


@dataclass(frozen=True, slots=True)
class Praise:
    """Something true and kind about one player."""

    key: str
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class CurvePoint:
    day: date
    points: int


@dataclass(frozen=True, slots=True)
class BestNight:
    total: int
    rounds: int
    moment: Moment


@dataclass(frozen=True, slots=True)
class Companion:
    """A partner and the points won together, or an opponent and the points that passed from them."""

    player: Player
    rounds: int
    points: int
    text: str


@dataclass(frozen=True, slots=True)
class RarestHand:
    type: str
    name: str
    cards: list[str] | None
    """None where only the type was called."""
    ways: int
    possible: int
    """`ways` of this many hands are of the type, under the rules of its round."""
    odds: str
    moment: Moment


@dataclass(frozen=True, slots=True)
class TypeLuck:
    type: str
    name: str
    special: bool
    seen: int
    expected: float


@dataclass(frozen=True, slots=True)
class Luck:
    """A player's hands beside the exact odds."""

    hands: int
    summary: str
    types: list[TypeLuck]


@dataclass(frozen=True, slots=True)
class PlayerReview:
    player: Player
    place: int | None
    players: int
    """How many have a place."""
    total: int
    league_points: int | None
    rounds: int
    nights: int
    first_day: date
    record: Record
    praise: Praise
    highlights: list[Praise]
    numbers: list[Number]
    curve: list[CurvePoint]
    best_night: BestNight | None
    partner: Companion | None
    nemesis: Companion | None
    favourite: Companion | None
    rarest_hand: RarestHand | None
    titles: list[Honour]
    awards: list[Award]
    """Each with their own entries alone as its `winners`."""
    luck: Luck | None


@dataclass(frozen=True, slots=True, eq=False)
class Review:
    """One review may be handed to many readers, so none may change it."""

    game: str
    period: Period
    title: str
    finished: bool
    """Whether the period is over."""
    catching_up: bool
    stuck: bool
    numbers: list[Number]
    months: list[Month]
    race: Race
    standings: list[Standing]
    events: list[Event]
    awards: list[Award]
    players: dict[int, PlayerReview]
    """Of everyone who played a round, by person, best first."""
