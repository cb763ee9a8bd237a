"""Running totals. They add up to zero on every row just as rounds do, so it takes other signs to tell."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, pairwise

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


def changes(rows: Sequence[Row], afresh: Collection[int], held: Scores = ()) -> list[list[int | None]]:
    """Each round's own scores. A blank keeps the total, and the count starts again on the lines in `afresh`."""
    opening: Scores = [0] * len(rows[0].scores)
    held, found = held or opening, list[list[int | None]]()
    for row in rows:
        if row.kind is Kind.OPENING:
            held = opening = [score or 0 for score in row.scores]
        elif row.kind is Kind.ROUND:
            held = opening if row.line.number in afresh else held
            pairs = list(zip(row.scores, held, strict=True))
            found.append([None if now is None else now - (before or 0) for now, before in pairs])
            held = [before if now is None else now for now, before in pairs]
    return found


def own_scores(reader: RowReader, rows: Sequence[Row], days: Mapping[int, object], carried: dict[str, int]) -> None:
    """Turns running totals into rounds. `carried` is each name's total before this table, and then after it."""
    names, rounds = list(reader.columns.players.values()), [row for row in rows if row.kind is Kind.ROUND]
    starts = {row.line.number for row in rounds if row.number == 1} | {rounds[0].line.number}
    starts |= {
        row.line.number for last, row in pairwise(rounds) if days.get(row.line.number) != days.get(last.line.number)
    }
    rows = _with_opening(reader, rows, rounds[0])
    restarted, went_on = changes(rows, starts), changes(rows, (), [carried.get(name, 0) for name in names])
    differing = [at for at in range(len(rounds)) if restarted[at] != went_on[at]]
    if not differing or reader.choices.each_evening:
        carries = reader.choices.each_evening == "carry"
    else:
        first = rounds[differing[0]]
        carries = _carries_on(reader, first, [restarted[at] for at in differing], [went_on[at] for at in differing])
    for row, scores in zip(rounds, went_on if carries else restarted, strict=True):
        carried.update((name, total) for name, total in zip(names, row.scores, strict=True) if total is not None)
        row.scores, row.running = scores, True


def _with_opening(reader: RowReader, rows: Sequence[Row], first: Row) -> Sequence[Row]:
    """Everyone may have begun with 100, though no row says so."""
    each, over = divmod(_sum(first.scores) + first.share, len(first.scores))
    if each <= 0 or over or each % 10 or None in first.scores or any(row.kind is Kind.OPENING for row in rows):
        return rows
    text = _("Everyone was taken to start with %(points)s, so that the first round makes zero.") % {"points": each}
    reader.notices.add("opening_assumed", reader.place(first), text)
    return [Row(first.line, Kind.OPENING, None, [each] * len(first.scores)), *rows]


def _carries_on(reader: RowReader, first: Row, restarted: Sequence[Scores], went_on: Sequence[Scores]) -> bool:
    """From the first round of each evening, read both ways."""
    for fits in (lambda scores: not _sum(scores), has_sides):
        if all(map(fits, restarted)) != all(map(fits, went_on)):
            return all(map(fits, went_on))
    # The smaller scores are the likelier, but a round 1 speaks for starting again.
    carries = _size(went_on) * (9 if first.number == 1 else 1) < _size(restarted)
    if carries:
        text = _("The running totals were read as carrying on from the evening before.")
    else:
        text = _("The running totals were read as starting again with each evening.")
    reader.notices.add("running_across_evenings", reader.place(first), text)
    return carries


def is_running(reader: RowReader, rows: Sequence[Row]) -> bool:
    if reader.choices.scores or reader.columns.running:
        return reader.choices.scores != "rounds"
    rounds = [row for row in rows if row.kind is Kind.ROUND]
    if proof := _proof(rows, rounds):
        text = _("Each row was read as the totals so far, since the sheet's own totals or opening row fit only that.")
        reader.notices.add("read_as_running", reader.table.tab.place(), text)
    if proof is not None or len(rounds) < 2:
        return bool(proof)
    firsts = {row.line.number for row in rounds[:SAMPLE] if row.number == 1}
    as_written, steps = [row.scores for row in rounds[:SAMPLE]], changes(rows[: SAMPLE + 10], firsts)[:SAMPLE]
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
    if any(row.checked for row in rows):
        return False
    added = sums([row for row in rows if row.kind is not Kind.TOTALS], width)
    last = [next((row.scores[at] for row in reversed(rounds) if row.scores[at] is not None), 0) for at in range(width)]
    for totals in (row.scores for row in rows if row.kind is Kind.TOTALS and any(row.scores)):
        if agree(totals, added) or agree(totals, last):
            return not agree(totals, added)
    return None


def _drift(as_written: Sequence[Scores], steps: Sequence[Scores]) -> float:
    """About 2 for rounds, which owe nothing to the row before, and near 0 for totals, which stay close to it."""
    return _size(steps) / size if (size := _size(as_written)) else 2


def _size(rows: Sequence[Scores]) -> int:
    return sum(score * score for row in rows for score in row if score)
