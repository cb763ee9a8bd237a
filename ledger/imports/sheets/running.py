"""Running totals. They add up to zero on every row just as rounds do, so it takes other signs to tell."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from ledger.imports.sheets import words
from ledger.imports.sheets.places import Question
from ledger.imports.sheets.rows import Kind, Row, RowReader, Scores, misses

SAMPLE = 2000


def _changes(rows: Sequence[Row], afresh: Collection[int], held: Scores = ()) -> list[Scores]:
    """Each round's own scores. A blank keeps the total, and the count starts again on the lines in `afresh`."""
    opening: Scores = [0] * len(rows[0].scores)
    held, found = held or opening, list[Scores]()
    for row in rows:
        if row.kind is Kind.OPENING:
            held = opening = row.scores
        elif row.kind is Kind.ROUND:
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
    names, rows, rounds = reader.columns.players.values(), reader.rows, reader.of(Kind.ROUND)
    starts = {row.line.number for row in rounds if row.number == 1 or row is rounds[0]}
    starts |= {row.line.number for last, row in pairwise(rounds) if (row.day, row.session) != (last.day, last.session)}
    # Everyone may have begun with 100, though no row says so.
    each, over = divmod(rounds[0].sum + rounds[0].share, len(names))
    if each > 0 and not (over or each % 10 or None in rounds[0].scores or reader.of(Kind.OPENING)):
        text = _("Everyone was taken to start with %(points)s, so that the first round makes zero.") % {"points": each}
        reader.warn("opening_assumed", rounds[0], text)
        rows = [Row(rounds[0].line, Kind.OPENING, None, [each] * len(names)), *rows]
    restarted, went_on = _changes(rows, starts), _changes(rows, (), [carried.get(name, 0) for name in names])
    differing = [both for both in zip(rounds, restarted, went_on, strict=True) if both[1] != both[2]]
    answer = reader.choices.each_evening
    carries = answer == "carry" if answer or not differing else _carries_on(reader, *zip(*differing, strict=True))
    for row, scores in zip(rounds, went_on if carries else restarted, strict=True):
        carried.update((name, total) for name, total in zip(names, row.scores, strict=True) if total is not None)
        row.scores, row.running = scores, True


def _carries_on(reader: RowReader, rows: Sequence[Row], restarted: Sequence[Scores], went_on: Sequence[Scores]) -> bool:
    """From the first round of each evening, read both ways."""
    for fit in (_make_zero, lambda rounds: map(reader.has_sides, rounds)):
        if all(fit(restarted)) != all(fit(went_on)):
            return all(fit(went_on))
    # The smaller scores are the likelier, but a round 1 speaks for starting again.
    if carries := _size(went_on) * (9 if rows[0].number == 1 else 1) < _size(restarted):
        text = _("The running totals were read as carrying on from the evening before.")
    else:
        text = _("The running totals were read as starting again with each evening.")
    reader.warn("running_across_evenings", rows[0], text)
    return carries


def is_running(reader: RowReader) -> bool:
    if reader.choices.scores or reader.columns.running:
        return reader.choices.scores != "rounds"
    table, rounds = reader.table, reader.of(Kind.ROUND)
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
    steps = _changes(reader.rows[: SAMPLE + 10], {row.line.number for row in rounds if row.number == 1})
    return _weigh(reader, [row.scores for row in rounds[:SAMPLE]], steps[:SAMPLE], said=said)


def _proof(reader: RowReader, rounds: Sequence[Row]) -> bool | None:
    """What the sheet's own totals and opening row show, if anything."""
    if any(row.sum and row.sum == rounds[0].sum for row in reader.of(Kind.OPENING)[:1]):
        return True
    if any(row.checked for row in reader.rows):
        return False
    added = reader.sums(reader.of(Kind.ROUND, Kind.OPENING, Kind.ADJUSTMENT))
    columns = zip(*(row.scores for row in reversed(rounds)), strict=True)
    last = [next((score for score in column if score is not None), 0) for column in columns]
    for totals in filter(any, (row.scores for row in reader.of(Kind.TOTALS))):
        if not (misses(totals, added) and misses(totals, last)):
            return bool(misses(totals, added))
    return None


def _weigh(reader: RowReader, as_written: Sequence[Scores], steps: Sequence[Scores], *, said: bool) -> bool:
    place, count = reader.table.tab.place(), len(steps)
    fits_as_written, fits_as_steps = all(map(reader.has_sides, as_written)), all(map(reader.has_sides, steps))
    if said and fits_as_steps and not fits_as_written:
        reader.notices.add("read_as_running", place, _("Each row was read as the totals so far, as the title says."))
        return True
    # About 2 for rounds, which owe nothing to the row before, and near 0 for totals, which stay close to it.
    drift = _size(steps) / size if (size := _size(as_written)) else 2
    # The same few rows again and again say nothing either way.
    varied = len(set(map(tuple, steps))) >= min(count * 0.75, 25)
    if fits_as_written:
        asked, doubted = said and fits_as_steps, fits_as_steps and drift < 0.5 and len(set(map(tuple, as_written))) > 2
    else:
        asked = said or (fits_as_steps and any(map(any, steps[1:]))) or (varied and drift < 0.5 and count > 4)
        # Blanks for sitting out leave running totals short of zero, though each step makes it.
        asked = asked or (all(_make_zero(steps)) and _make_zero(as_written).count(False) > 1)
        doubted = varied and drift < 0.8 and count > 2
    if asked:
        text = _("The rows look like running totals, but the headings don't say so.")
        raise Question("maybe_running_totals", place, text, "scores")
    if doubted:
        text = _("Each row was read as one round's scores, though the rows could be running totals.")
        reader.notices.add("maybe_running_totals", place, text)
    return False
