"""Brings a table's rows to rounds in order of play that each add up to zero. Every layout passes these checks."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from ledger.imports.sheets import words
from ledger.imports.sheets.places import BadSheet, Question
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.running import is_running, own_scores
from ledger.imports.sheets.totals import check_totals, find_unlabelled_totals

# So many draws in a row at the end of a table are rows that were never filled in.
UNUSED_ROWS = 4


def score_rows(reader: RowReader, earlier: dict[str, int], carried: dict[str, int]) -> None:
    """`earlier` is as for `check_totals`, and `carried` for `own_scores`."""
    reader.rows = _in_order_of_play(reader, [row for row in reader.rows if row.kind is not Kind.REMARK])
    find_unlabelled_totals(reader)
    if is_running(reader):
        own_scores(reader, carried)
    else:
        for row in (row for row in reader.of(Kind.OPENING) if any(row.scores)):
            reader.warn("opening_left_out", row, _("Opening balances aren't imported."))
    rounds = reader.of(Kind.ROUND)
    _settle_shares(reader, rounds)
    _require_zero(reader, rounds)
    check_totals(reader, earlier)
    _look_over(reader, rounds)
    _drop_unused(reader, rounds)


def _in_order_of_play(reader: RowReader, rows: list[Row]) -> list[Row]:
    """Many apps put the newest round first, and the rounds of several sessions may be mixed."""
    if numbers := [row.number for row in rows if row.number is not None]:
        steps = [later - earlier for earlier, later in pairwise(numbers)]
        backwards = steps.count(-1) * 2 > len(steps) and 1 not in steps
    else:
        moments = [str(reader.calendar.moment(row.day, row.clock)) for row in reader.of(Kind.ROUND) if row.day]
        backwards = len(moments) > 2 and all(later < earlier for earlier, later in pairwise(moments))
    rows = rows[::-1] if backwards else rows
    sessions = {key: at for at, key in enumerate(dict.fromkeys((row.day, row.session) for row in rows))}
    return sorted(rows, key=lambda row: sessions[row.day, row.session]) if reader.columns.of("session") else rows


def _drop_unused(reader: RowReader, rounds: Sequence[Row]) -> None:
    def unused(row: Row) -> bool:
        return not any(row.scores) and all(row.line.cells[at] in ("", "0") for at in (*reader.dates, *reader.others))

    if len(last := list(takewhile(unused, reversed(rounds)))) >= UNUSED_ROWS:
        text = _("From here to the end nobody scores, so these rows were taken as unused and left out.")
        reader.warn("rows_unused", last[-1], text)
        for row in last:
            row.kind = Kind.REMARK


def _settle_shares(reader: RowReader, rounds: Sequence[Row]) -> None:
    """The club's column may be what it takes or what the players pay, by round or so far, or only a memo."""
    if not any(written := [row.share for row in rounds]):
        return
    steps = [now - before for before, now in pairwise(accumulate(written, lambda held, now: now or held, initial=0))]
    needed, place = [-row.sum for row in rounds], reader.table.column(reader.club[0])
    readings = [written, [-share for share in written], steps, [-share for share in steps], [0] * len(rounds)]
    shares = max(readings, key=lambda reading: sum(map(int.__eq__, reading, needed)))
    if shares is readings[-1] and not any(needed):
        text = _("The players' scores add up to zero without this, so nothing went to the club's account.")
        reader.notices.add("club_left_out", place, text)
    elif sum(shares) * sum(written) < 0:
        reader.notices.add("club_sign", place, _("The sign of these points was turned, so that each round makes zero."))
    for row, share in zip(rounds, written if shares is readings[-1] and any(needed) else shares, strict=True):
        row.share = share


def _require_zero(reader: RowReader, rounds: Sequence[Row]) -> None:
    """Where most rounds fail, the fault is likelier to lie in how the columns were read than in the scores."""
    if faulty := [row for row in rounds if row.sum + row.share]:
        place, off_by, listed = reader.place(faulty[0]), faulty[0].sum + faulty[0].share, reader.table.given
        spare = [each for each in reader.columns.of("ignore") if each.numeric and not (each.known or each.chosen)]
        losses = any(each.losses for each in (reader.columns.of("player") if listed else spare))
        if (len(faulty) * 2 > len(rounds) and (spare or len(rounds) > 2)) or (not losses if listed else losses):
            text = _("This round makes %(sum)s, and not 0. A column may have the wrong role, or be missing.")
            code = "unclear_columns" if spare or listed else "not_zero_sum"
            raise Question(code, place, text % {"sum": f"{off_by:+}"}, "columns", off_by=off_by)
        text = _("The scores add up to %(sum)s, and must add up to 0.") % {"sum": f"{off_by:+}"}
        raise BadSheet("not_zero_sum", place, text, off_by=off_by)
    for row in (row for row in rounds if row.running or row.share):
        if max(abs(score or 0) for score in (*row.scores, row.share)) > MAX_SCORE:
            raise BadSheet("score_too_large", reader.place(row), _("A score is beyond the largest, which is 10^12."))


def _look_over(reader: RowReader, rounds: Sequence[Row]) -> None:
    """What is imported as written, but may not be what was meant."""
    numbered = [(index, row.number, row) for index, row in enumerate(rounds) if row.number is not None]
    for (before, earlier, above), (index, later, row) in pairwise(numbered):
        restarts = later == 1 and (earlier != 1 or (row.day, row.clock) != (above.day, above.clock))
        if later - earlier not in (1, index - before) and not restarts and row.session == above.session:
            text = _("Round %(later)s follows round %(earlier)s. The rounds were imported as they stand.")
            reader.warn("round_numbers", row, text % {"earlier": earlier, "later": later})
    notes = [each.index for each in reader.columns.of("round", "ignore") if each.numbers < each.counts.total()]
    for row, note in ((row, row.line.cells[index]) for index in notes for row in rounds):
        if words.says_void(note):
            reader.warn(
                "maybe_void", row, _("A note seems to call this round void, but it has scores and was imported.")
            )
        elif words.says_stand_in(note):
            text = _("A note speaks of a change of players, but the scores went to the names over the columns.")
            reader.warn("maybe_stand_in", row, text)
    # A second table begins where the players on both sides score in the same rounds, and never pay each other.
    edges, shared = set(range(3, len(reader.players) - 2)), Counter[int]()
    for row in rounds if edges else ():
        so_far = list(accumulate(score or 0 for score in row.scores))
        edges -= {at for at in edges if so_far[at - 1]}
        shared.update(at for at in edges if any(row.scores[:at]) and any(row.scores[at:]))
    for at in sorted(at for at in edges if shared[at] > 1)[:1]:
        text = _("The scores from here on make zero by themselves, like a second table's, but were read as one table.")
        reader.notices.add("two_tables", reader.table.column(reader.players[at]), text)
