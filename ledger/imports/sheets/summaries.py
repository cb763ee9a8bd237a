"""Tables and tabs that only add up the others, and would double every score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.evenings import Evening
from ledger.imports.sheets.places import Notices, Place
from ledger.imports.sheets.running import has_sides
from ledger.imports.sheets.totals import warn_of_totals

Result = frozenset[tuple[str, int]]


def totals_of(evenings: Iterable[Evening]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for evening in evenings:
        totals.update(evening.totals())
    return {name: total for name, total in totals.items() if total}


def without_summaries(tabs: Sequence[list[Evening]], choices: Choices, notices: Notices) -> list[Evening]:
    """A tab that was asked for by its number is never left out as a whole."""
    tabs = [tab for tab in tabs if tab]
    if len(tabs) > 2 and not choices.tabs and (whole := totals_of(evening for tab in tabs for evening in tab)):
        for tab in tabs:
            if {name: 2 * total for name, total in totals_of(tab).items()} == whole:
                _warn_of_tab(tab, notices)
                return [evening for other in tabs if other is not tab for evening in other]
    results, kept = _results(tabs), []
    some_running = any(evening.running for tab in tabs for evening in tab)
    written = {_scores(each) for tab in tabs for each in tab if some_running and not each.running}
    for tab in tabs:
        summaries = [
            each
            for each in (tab if choices.unlabelled != "round" else ())
            if (each.running and _scores(each) in written) or _restates(each, results, notices)
        ]
        if len(summaries) == len(tab) and not choices.tabs:
            _warn_of_tab(tab, notices)
            continue
        left_out = set(map(id, summaries)) if len(summaries) < len(tab) else set()
        for evening in tab:
            if id(evening) in left_out:
                notices.add("summary_left_out", evening.place, _("This adds up other rounds, so it was left out."))
            else:
                kept.append(evening)
    return kept


def _scores(evening: Evening) -> tuple[object, ...]:
    return *evening.names, *(tuple(played.scores) for played in evening.rounds)


def _warn_of_tab(tab: Sequence[Evening], notices: Notices) -> None:
    place = Place(tab[0].place.tab, tab[0].place.tab_name)
    notices.add("tab_summary", place, _("This tab adds up the others, so it was left out."))


def _results(tabs: Sequence[list[Evening]]) -> dict[Result, list[Evening]]:
    """What each evening and each tab of several rounds comes to."""
    results: dict[Result, list[Evening]] = defaultdict(list)
    if sum(map(len, tabs)) > 1:
        for group in (*([evening] for tab in tabs for evening in tab), *(tab for tab in tabs if len(tab) > 1)):
            if sum(len(evening.rounds) for evening in group) > len(group):
                results[frozenset(totals_of(group).items())] += group
    return dict(results)


def _restates(evening: Evening, results: Mapping[Result, list[Evening]], notices: Notices) -> bool:
    sources: list[Evening] = []
    for played in evening.rounds:
        result = frozenset((name, score) for name, score in zip(evening.names, played.scores, strict=True) if score)
        found = results.get(result, [])
        if not found or any(each is evening for each in found):
            return False
        sources += found
    # A round of Niugui, or one among few players, may equal an evening's totals by chance.
    same_day = any(each.day == evening.day for each in sources)
    fewest = 3 if same_day or len(evening.rounds) > 1 else 4
    if any(not has_sides(played.scores) and sum(map(bool, played.scores)) >= fewest for played in evening.rounds):
        return True
    if same_day and any(evening.rounds[0].scores):
        warn_of_totals(notices, evening.place)
    return False
