"""Tables and tabs that only add up the others, and would double every score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.evenings import Evening
from ledger.imports.sheets.numbers import has_sides
from ledger.imports.sheets.places import Notices, Place, Question

Result = frozenset[tuple[str, int]]


def totals_of(evenings: Iterable[Evening]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for evening in evenings:
        totals.update(evening.totals())
    return {name: total for name, total in totals.items() if total}


def without_summaries(tabs: Sequence[list[Evening]], choices: Choices, notices: Notices) -> list[Evening]:
    """A tab that was asked for by its number is never left out as a whole."""
    tabs, every = [tab for tab in tabs if tab], [evening for tab in tabs for evening in tab]
    whole = totals_of(every) if len(tabs) > 2 and not choices.tabs else None
    half = next((tab for tab in tabs if whole and totals_of(tab + tab) == whole), None)
    written = {_scores(each) for each in every if not each.running} if any(each.running for each in every) else set()
    results, kept = _results(tabs), []

    def is_sum(each: Evening) -> bool:
        return (each.running and _scores(each) in written) or _restates(each, results, choices)

    for tab in tabs:
        sums = [tab is half if half else choices.unlabelled != "round" and is_sum(each) for each in tab]
        if all(sums) and not choices.tabs:
            place = Place(tab[0].place.tab, tab[0].place.tab_name)
            notices.add("tab_summary", place, _("This tab adds up the others, so it was left out."))
            continue
        for evening, summed in zip(tab, sums, strict=True):
            if summed and not all(sums):
                notices.add("summary_left_out", evening.place, _("This adds up other rounds, so it was left out."))
            else:
                kept.append(evening)
    return kept


def _scores(evening: Evening) -> tuple[object, ...]:
    return *evening.names, *(tuple(played.scores) for played in evening.rounds)


def _results(tabs: Sequence[list[Evening]]) -> dict[Result, list[Evening]]:
    """What each evening and each tab of several rounds comes to."""
    results: dict[Result, list[Evening]] = defaultdict(list)
    groups = (*([evening] for tab in tabs for evening in tab), *(tab for tab in tabs if len(tab) > 1))
    for group in (each for each in groups if len(groups) > 1 and sum(len(one.rounds) for one in each) > len(each)):
        results[frozenset(totals_of(group).items())] += group
    return results


def _restates(evening: Evening, results: Mapping[Result, list[Evening]], choices: Choices) -> bool:
    sources: list[Evening] = []
    for played in evening.rounds:
        result = frozenset((name, score) for name, score in zip(evening.names, played.scores, strict=True) if score)
        if not (found := results.get(result)) or any(each is evening for each in found):
            return False
        sources += found
    # A round with sides, or one among few players, may equal an evening's totals by chance.
    same_day = any(each.day == evening.day for each in sources)
    fewest = 3 if same_day or len(evening.rounds) > 1 else 4
    if any(
        not has_sides(choices.game, each.scores) and sum(map(bool, each.scores)) >= fewest for each in evening.rounds
    ):
        return True
    if same_day and any(evening.rounds[0].scores) and not choices.unlabelled:
        text = _("This equals the sum of other rounds: it may be totals, or a round.")
        raise Question("unlabelled_row", evening.place, text, "unlabelled")
    return same_day and choices.unlabelled == "totals"
