"""Scores: their limit, and a row of them entered by hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.contract import MAX_SCORE, MAX_SEATS, Json, Settlement, Table
from games.errors import Illegal, Path
from games.reading import read_integer, read_object
from games.seating import Seating, canonical_seating, out_of_points, read_by_seat
from games.text import Message, Wording

_SCORE_TOO_LARGE = Wording(
    "score_too_large",
    "{seat:seat}的得分超出了 ±{max} 的范围。",
    "{seat:seat}的得分超出了 ±{max} 的範圍。",
    "The score of {seat:seat} would be beyond ±{max}.",
)
_NOT_ZERO_SUM = Wording(
    "not_zero_sum",
    "各家得分相加应为 {expected}，现在差了 {off_by:+d}。",
    "各家得分相加應為 {expected}，現在差了 {off_by:+d}。",
    "The scores must add up to {expected}, and are off by {off_by:+d}.",
)
_TOO_MANY_BLANKS = Wording(
    "too_many_blanks",
    "只能留空一家的得分，现在留空的有{seats:seats}。",
    "只能留空一家的得分，現在留空的有{seats:seats}。",
    "Only one score can be left to fill in, but these are blank: {seats:seats}.",
)
_BY_HAND = Wording(
    "entered_by_hand", "本局得分为手动录入。", "本局得分為手動輸入。", "The scores were entered by hand."
)
_FILLED_IN = Wording(
    "score_filled_in",
    "{seat:seat}的得分补为 {score}，正好平账。",
    "{seat:seat}的得分補為 {score}，正好平帳。",
    "{seat:Seat} scores {score}, which balances the round.",
)


@dataclass(frozen=True, slots=True)
class Row:
    """Scores as the table gave them, balanced."""

    seating: Seating
    scores: tuple[int | None, ...]
    explanation: tuple[Message, ...]

    def settlement(self, next_due: int) -> Settlement:
        return Settlement(self.scores, None, {}, self.explanation, next_due)


def by_seat(scores: Mapping[int, int], seating: Seating, path: Path = ()) -> tuple[int | None, ...]:
    """Lists scores by seat, and refuses one that is too large to store. Every settlement's pass through here."""
    for seat, score in scores.items():
        if abs(score) > MAX_SCORE:
            raise Illegal(_SCORE_TOO_LARGE(seat=seat, max=MAX_SCORE), path)
    return tuple(seating.spread(scores))


def is_by_hand(entered: object) -> bool:
    return isinstance(entered, Mapping) and "scores" in entered


def read_row(entered: Mapping[str, Any], table: Table, fewest: int, most: int) -> Row:
    """Scores entered by hand, with one blank filled in. Refuses a row that doesn't add up."""
    read_object(entered, (), ("scores",), ("sitting_out",))
    places, seating = read_by_seat(entered, "scores", table)
    scores = {
        seat: read_integer(score, ("scores", seat), -MAX_SCORE, MAX_SCORE)
        for seat, score in enumerate(places)
        if score is not None
    }
    seating = seating.without(out_of_points(places, table))
    seating.require_players(*((1, MAX_SEATS) if table.any_count else (fewest, most)), ("scores",))
    filled = _fill_blank(scores, seating, -table.club_share)
    explanation = (_BY_HAND(), *(_FILLED_IN(seat=seat, score=score) for seat, score in filled.items()))
    return Row(seating, by_seat(scores | filled, seating, ("scores",)), explanation)


def canonical_row(entered: Mapping[str, Any]) -> Json:
    return {"scores": list(entered["scores"]), **canonical_seating(entered)}


def _fill_blank(scores: Mapping[int, int], seating: Seating, total: int) -> dict[int, int]:
    blanks = [seat for seat in seating.playing if seat not in scores]
    off_by = sum(scores.values()) - total
    if len(blanks) > 1:
        raise Illegal(_TOO_MANY_BLANKS(seats=blanks), ("scores", blanks[1]))
    if off_by and not blanks:
        raise Illegal(_NOT_ZERO_SUM(expected=total, off_by=off_by), ("scores",))
    return dict.fromkeys(blanks, -off_by)
