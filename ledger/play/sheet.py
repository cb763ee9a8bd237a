"""A session as it would look on paper: a column for each player, and a row for each round that stands."""

from dataclasses import dataclass

from ledger.clubs.merges import Merges
from ledger.play.models import Round, Session
from ledger.play.totals import PlayerTotal, session_totals


@dataclass(frozen=True, slots=True)
class SheetRow:
    ordinal: int
    """The round's place among those that stand, in order of play, so an undo leaves no gap."""
    round: Round
    changes: list[int | None]
    """By column; None for whoever didn't play."""
    running: list[int]
    """By column, rounds alone."""


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: list[PlayerTotal]
    adjusted: list[int]
    """Penalties and bonuses by column: with the last running total they make the column's total."""
    rows: list[SheetRow]
    round_count: int


def sheet_of(session: Session, merges: Merges, last: int | None = None) -> Sheet:
    """The session's sheet with running totals, or only its `last` rows.

    It works back from the totals, so those rows cost no more in a long session than in a short one.
    """
    columns = session_totals(session, merges)
    people = [column.player.pk for column in columns]
    adjusted = dict.fromkeys(people, 0)
    for player_id, amount in session.adjustments.filter(reversed_at=None).values_list("player_id", "amount"):
        if (person := merges.person(player_id)) in adjusted:
            adjusted[person] += amount
    running = [column.total - adjusted[column.player.pk] for column in columns]
    standing = session.rounds.standing()
    count, rows = standing.count(), []
    for back, played in enumerate(standing.order_by("-position")[:last]):
        scores = {merges.person(player_id): score for player_id, score in played.scores_by_player.items()}
        changes = [scores.get(person) for person in people]
        rows.append(SheetRow(count - back, played, changes, running))
        running = [total - (change or 0) for total, change in zip(running, changes, strict=True)]
    return Sheet(columns, list(adjusted.values()), rows[::-1], count)


def ordinal_of(played: Round) -> int:
    """The row of the sheet on which a round stands or, for a void one, the row before it."""
    return Round.objects.standing().filter(session=played.session_id, position__lte=played.position).count()
