"""Settling a round: from its setting and what was entered to its scores, with no clock and no database."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Self

from django.utils.translation import gettext as _

from games import GAMES
from games.contract import Json, Settlement, Table
from ledger.clubs.merges import Merges
from ledger.clubs.players import seated_players
from ledger.journal.models import Transaction
from ledger.journal.posting import CLUB, Line, Posting
from ledger.play.models import Round, RoundValues, StoredTable
from ledger.refusals import Conflict, refusing_at


@dataclass(frozen=True, slots=True)
class Setting:
    """All that a round's scores depend on besides what was entered, and when it was played."""

    game: str
    seats: tuple[int, ...]
    """Player ids, those who sit out included."""
    rules: Mapping[str, Any]
    """Every house rule, as the game's `read_rules` gives them."""
    played_at: datetime
    day: date
    # The rest are the fields of `games.contract.Table`.
    due: int = 0
    stacks: Sequence[int] | None = None
    club_share: int = 0
    any_count: bool = False
    slip_rounds: Sequence[int] = ()
    """As in `StoredTable`. The game never sees it."""

    @classmethod
    def of(cls, game: str, values: RoundValues) -> Self:
        """The setting of a stored round."""
        rules = GAMES[game].read_rules(values.rules)
        return cls(game, tuple(values.seats), rules, values.played_at, values.day, **values.table)

    @property
    def table(self) -> StoredTable:
        table: StoredTable = {"due": self.due}
        if self.stacks:
            table["stacks"] = list(self.stacks)
        if self.any_count:
            table["any_count"] = True
        if self.club_share:
            table["club_share"] = self.club_share
        if self.slip_rounds:
            table["slip_rounds"] = list(self.slip_rounds)
        return table


@dataclass(frozen=True, slots=True)
class Settled:
    """A round that has been worked out, and is ready to store."""

    setting: Setting
    entered: Json
    """In the game's canonical form, so that equal rounds compare equal."""
    scores: tuple[int | None, ...]
    outcome: str
    facts: Json
    next_due: int
    drawn: int | None

    def columns(self) -> dict[str, Any]:
        """The fields of a `Round` that settling decides, by name."""
        setting = self.setting
        return {
            "seats": list(setting.seats),
            "rules": setting.rules,
            "table": setting.table,
            "played_at": setting.played_at,
            "day": setting.day,
            "entered": self.entered,
            "rules_version": GAMES[setting.game].version,
            "scores": list(self.scores),
            "outcome": self.outcome,
            "facts": self.facts,
            "next_due": self.next_due,
            "drawn": self.drawn,
        }


def settle(setting: Setting, entered: Mapping[str, Any], drawn: int | None = None) -> Settled:
    """Works out a round's scores, or raises the game's own error. It takes no lock and reads nothing.

    `drawn`, an earlier draw for the bank, stands if it still can.
    """
    result = _settlement(setting, entered, drawn)
    canonical = GAMES[setting.game].canonical(entered)
    return Settled(setting, canonical, result.scores, result.outcome or "", result.facts, result.next_due, result.drawn)


def _settlement(setting: Setting, entered: Mapping[str, Any], drawn: int | None) -> Settlement:
    def draw(seats: Sequence[int]) -> int:
        return drawn if drawn is not None and drawn in seats else secrets.choice(seats)

    table = Table(len(setting.seats), setting.stacks, setting.due, setting.club_share, setting.any_count)
    return GAMES[setting.game].settle(entered, setting.rules, table, draw)


def settle_or_refuse(setting: Setting, entered: Mapping[str, Any], merges: Merges, drawn: int | None = None) -> Settled:
    """As `settle`, but the game's error becomes a refusal, for which the players' names are read."""
    with refusing_at(seat_names=lambda: seat_names(setting, merges)):
        return settle(setting, entered, drawn)


def settle_again(game: str, values: RoundValues) -> Settlement:
    """Settles a stored round by today's rules code, changing nothing. Refuses one that is no longer legal."""
    with refusing_at():
        return _settlement(Setting.of(game, values), values.entered, values.drawn)


def seat_names(values: RoundValues | Setting, merges: Merges) -> list[str]:
    return [str(player) for player in seated_players(values.seats, merges)]


def require_different_people(played: Round, merges: Merges) -> None:
    """Refuses a round in which two seats that played have come to be one person, through a merge."""
    refuse_same_person(played.seats, [seat for seat, score in enumerate(played.scores) if score is not None], merges)


def refuse_same_person(seats: Sequence[int], playing: Sequence[int], merges: Merges) -> None:
    seat_of: dict[int, int] = {}
    for seat in playing:
        if (first := seat_of.setdefault(merges.person(seats[seat]), seat)) != seat:
            detail = _("The players in seats %(first)s and %(second)s have been merged into one person.")
            raise Conflict("same_person_twice", detail % {"first": first, "second": seat})


def lines_of(values: RoundValues) -> list[Line]:
    """A round's lines for the journal: each player's score, and any share of the club's.

    A draw posts zeros, so the journal knows who played. Those who sat out get no entry.
    """
    lines: list[Line] = list(values.scores_by_player.items())
    if share := values.club_share:
        lines.append((CLUB, share))
    return lines


def posting_for(played: Round) -> Posting:
    reference = {"session": played.session_id, "round": played.number}
    return Posting(Transaction.Kind.ROUND, played.day, lines_of(played), reference)
