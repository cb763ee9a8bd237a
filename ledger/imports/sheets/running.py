"""Running totals. They add up to zero on every row just as rounds do, so it takes other signs to tell."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from ledger.imports.sheets import words
from ledger.imports.sheets.places import Question
from ledger.imports.sheets.rows import Row, RowReader, RowRole, Scores, misses

SAMPLE = 2000


def _changes(rows: Sequence[Row], afresh: Collection[int], held: Scores = ()) -> list[Scores]:
    """Each round's own scores. A blank keeps the total, and the count starts again on the lines in `afresh`."""
    opening: Scores = [0] * len(rows[0].scores)
    held, found = held or opening, list[Scores]()
    for row in rows:
        if row.role is RowRole.OPENING:
            held = opening = row.scores
        elif row.role is RowRole.ROUND:
            pairs = list(zip(row.scores, opening if row.line.number in afresh else held, strict=True))
            found.append([None if now is None else now - (before or 0) for now, before in pairs])
            held = [before if now is None else now for now, before in pairs]
    return found


def _make_zero(rows: Sequence[Scores]) -> list[bool]:
    return [not sum(filter(None, row)) for row in rows]


def _size(rows: Sequence[Scores]) -> int:
    return sum(score * score for row in rows for score in row if score)


def own_scores(reader: RowReader, carried: dict[str, int]) -> None:
    """Turns running totals into rounds. `carried` is each name's total before this table, and then after it."""
    names, rows, rounds = reader.columns.players.values(), reader.rows, reader.of(RowRole.ROUND)
    starts = {row.line.number for row in rounds if row.number == 1 or row is rounds[0]}
    starts |= {row.line.number for last, row in pairwise(rounds) if (row.day, row.session) != (last.day, last.session)}
    # Everyone may have begun with 100, though no row says so.
    each, over = divmod(rounds[0].sum + rounds[0].share, len(names))
    if each > 0 and not (over or each % 10 or None in rounds[0].scores or reader.of(RowRole.OPENING)):
        if not reader.choices.scores:
            text = _("These may be the totals so far, if everyone started with %(points)s.") % {"points": each}
            raise Question("maybe_running_totals", reader.place(rounds[0]), text, "scores", ["running"])
        rows = [Row(rounds[0].line, RowRole.OPENING, None, [each] * len(names)), *rows]
    restarted, went_on = _changes(rows, starts), _changes(rows, (), [carried.get(name, 0) for name in names])
    differing = (row for row, one, other in zip(rounds, restarted, went_on, strict=True) if one != other)
    if not reader.choices.each_evening and (first := next(differing, None)):
        text = _("With a new evening, the running totals may start again or carry on.")
        raise Question("running_across_evenings", reader.place(first), text, "each_evening")
    for row, scores in zip(rounds, went_on if reader.choices.each_evening == "carry" else restarted, strict=True):
        carried.update((name, total) for name, total in zip(names, row.scores, strict=True) if total is not None)
        row.scores, row.running = scores, True


def is_running(reader: RowReader) -> bool:
    if reader.choices.scores or reader.columns.running:
        return reader.choices.scores != "rounds"
    table, rounds = reader.table, reader.of(RowRole.ROUND)
    if proof := _proof(reader, rounds):
        text = _("Each row was read as the totals so far, since the sheet's own totals or opening row fit only that.")
        reader.notices.add("read_as_running", table.tab.place(), text)
    if proof is not None or len(rounds) < 2:
        return bool(proof)
    # A title, the tab's name or a label may speak of running totals.
    texts = [table.tab.name, *(cell for line in table.titles for cell in line.cells)]
    texts += [] if table.given else [*table.names, *rounds[0].line.cells]
    said = any(words.says_running(text) and words.plain(text) not in words.TOTAL for text in texts)
    said = said or any(words.plain(cell) in words.RUNNING for line in table.titles[-1:] for cell in line.cells)
    steps = _changes(
        reader.of(RowRole.OPENING, RowRole.ROUND)[: SAMPLE + 10], {row.line.number for row in rounds if row.number == 1}
    )
    if _may_be_running(reader, [row.scores for row in rounds[:SAMPLE]], steps[:SAMPLE], said=said):
        text = _("The rows look like running totals, but the headings don't say so.")
        raise Question("maybe_running_totals", table.tab.place(), text, "scores")
    return False


def _proof(reader: RowReader, rounds: Sequence[Row]) -> bool | None:
    """What the sheet's own totals and opening row show, if anything."""
    if any(row.sum and row.sum == rounds[0].sum for row in reader.of(RowRole.OPENING)[:1]):
        return True
    if any(row.checked for row in reader.rows):
        return False
    added, since = reader.sums(reader.of(RowRole.ROUND, RowRole.OPENING, RowRole.ADJUSTMENT)), list[Row]()
    for row in reader.of(RowRole.ROUND, RowRole.ADJUSTMENT, RowRole.TOTALS):
        if row.role is RowRole.TOTALS:
            columns = zip(*(each.scores for each in reversed(since or rounds)), strict=True)
            last = [next((score for score in column if score is not None), 0) for column in columns]
            summed = not (misses(row.scores, added) and misses(row.scores, reader.sums(since)))
            if any(row.scores) and summed == bool(misses(row.scores, last)):
                return not summed
            since = []
        else:
            since.append(row)
    return None


def _may_be_running(reader: RowReader, as_written: Sequence[Scores], steps: Sequence[Scores], *, said: bool) -> bool:
    fits_as_steps = all(map(reader.has_sides, steps))
    # About 2 for rounds, which owe nothing to the row before, and near 0 for totals, which stay close to it.
    drift = _size(steps) / size if (size := _size(as_written)) else 2
    if all(map(reader.has_sides, as_written)):
        return fits_as_steps and (said or (drift < 0.5 and len(set(map(tuple, as_written))) > 2))
    # Two rows are often alike by chance, and the same few again and again say nothing either way.
    varied = len(steps) > 2 and len(set(map(tuple, steps))) >= min(len(steps) * 0.75, 25)
    # Blanks for sitting out leave running totals short of zero, though each step makes it.
    blanks = all(_make_zero(steps)) and _make_zero(as_written).count(False) > 1
    return said or blanks or (fits_as_steps and any(map(any, steps[1:]))) or (varied and drift < 0.8)
