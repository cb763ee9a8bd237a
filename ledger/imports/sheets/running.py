"""Running totals. They add up to zero on every row just as rounds do, so it takes other signs to tell."""

from collections.abc import Sequence
from itertools import chain

from django.utils.translation import gettext as _

from ledger.imports.sheets import words
from ledger.imports.sheets.places import Question
from ledger.imports.sheets.rows import Kind, Row, RowReader

Scores = Sequence[int | None]
SAMPLE = 2000


def sums(rows: Sequence[Row], width: int) -> list[int]:
    return [sum(row.scores[index] or 0 for row in rows) for index in range(width)]


def agree(written: Scores, worked_out: Scores) -> bool:
    return all(total in (None, expected or 0) for total, expected in zip(written, worked_out, strict=True))


def has_sides(scores: Scores) -> bool:
    """Two against two, or one against three: the only ways in which a round of Niugui ends."""
    played = sorted(score for score in scores if score is not None)
    return len(played) == 4 and len(set(played)) <= 2 and sum(played) == 0


def changes(rows: Sequence[Row]) -> list[list[int | None]]:
    """Each round's own scores. A blank keeps the total, and the count starts afresh at a new round 1."""
    opening: Scores = [0] * len(rows[0].scores)
    held, found = list(opening), list[list[int | None]]()
    for row in rows:
        if row.kind is Kind.OPENING:
            opening = [score or 0 for score in row.scores]
            held = list(opening)
        elif row.kind is Kind.ROUND:
            held = list(opening) if row.number == 1 else held
            pairs = list(zip(row.scores, held, strict=True))
            found.append([None if now is None else now - (before or 0) for now, before in pairs])
            held = [before if now is None else now for now, before in pairs]
    return found


def is_running(reader: RowReader, rows: Sequence[Row]) -> bool:
    if reader.choices.scores or reader.columns.running:
        return reader.choices.scores != "rounds"
    rounds = [row for row in rows if row.kind is Kind.ROUND]
    if proof := _proof(rows, rounds):
        text = _("Each row was read as the totals so far, since the sheet's own totals or opening row fit only that.")
        reader.notices.add("read_as_running", reader.table.tab.place(), text)
    if proof is not None or len(rounds) < 2:
        return bool(proof)
    as_written, steps = [row.scores for row in rounds[:SAMPLE]], changes(rows[: SAMPLE + 10])[:SAMPLE]
    return _weigh(reader, as_written, steps, said=_is_said(reader, rounds[0]))


def _is_said(reader: RowReader, first: Row) -> bool:
    """Whether a title, the tab's name or a label speaks of running totals."""
    table = reader.table
    texts = [table.tab.name, *table.names, *first.line.cells, *chain(*(line.filled for line in table.titles))]
    if any(words.says_running(text) and words.plain(text) not in words.TOTAL for text in texts):
        return True
    return any(words.plain(cell) in words.RUNNING for line in table.titles[-1:] for cell in line.cells)


def _weigh(reader: RowReader, as_written: Sequence[Scores], steps: Sequence[Scores], *, said: bool) -> bool:
    place = reader.table.tab.place()
    fits_as_written, fits_as_steps = all(map(has_sides, as_written)), all(map(has_sides, steps))
    if said and fits_as_steps and not fits_as_written:
        reader.notices.add("read_as_running", place, _("Each row was read as the totals so far, as the title says."))
        return True
    drift, count = _drift(as_written, steps), len(steps)
    # The same few rows again and again say nothing either way.
    varied = len({tuple(row) for row in steps}) >= min(count * 0.75, 25)
    if fits_as_written:
        asked = said and fits_as_steps
        doubted = fits_as_steps and drift < 0.5 and len({tuple(row) for row in as_written}) > 2
    else:
        asked = said or (fits_as_steps and any(map(any, steps[1:]))) or (varied and drift < 0.5 and count > 4)
        # Blanks for sitting out leave running totals short of zero, though each step makes it.
        asked = asked or (not any(map(_sum, steps)) and sum(_sum(row) != 0 for row in as_written) > 1)
        doubted = varied and drift < 0.8 and count > 2
    if asked:
        text = _("The rows look like running totals, but the headings don't say so.")
        raise Question("maybe_running_totals", place, text, "scores")
    if doubted:
        text = _("Each row was read as one round's scores, though the rows could be running totals.")
        reader.notices.add("maybe_running_totals", place, text)
    return False


def _sum(scores: Scores) -> int:
    return sum(filter(None, scores))


def _proof(rows: Sequence[Row], rounds: Sequence[Row]) -> bool | None:
    """What the sheet's own totals and opening row show, if anything."""
    width = len(rounds[0].scores)
    opening = next((_sum(row.scores) for row in rows if row.kind is Kind.OPENING), 0)
    if opening and _sum(rounds[0].scores) == opening:
        return True
    added = sums([row for row in rows if row.kind is not Kind.TOTALS], width)
    last = [next((row.scores[at] for row in reversed(rounds) if row.scores[at] is not None), 0) for at in range(width)]
    for totals in (row.scores for row in rows if row.kind is Kind.TOTALS and any(row.scores)):
        if agree(totals, added) or agree(totals, last):
            return not agree(totals, added)
    return None


def _drift(as_written: Sequence[Scores], steps: Sequence[Scores]) -> float:
    """About 2 for rounds, which owe nothing to the row before, and near 0 for totals, which stay close to it."""
    size, moved = (sum(score * score for row in rows for score in row if score) for rows in (as_written, steps))
    return moved / size if size else 2
