"""What the pages of statistics share: a choice of game and period, and figures made ready for charts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club
from ledger.dashboard.fields import DayField
from ledger.dashboard.pages import Page
from ledger.db.snapshots import one_snapshot
from ledger.refusals import Missing
from ledger.stats.periods import CHOSEN_DAYS, Period, periods_in
from ledger.stats.progress import Freshness
from ledger.stats.seasons import MAX_MIN_ROUNDS
from ledger.stats.standings import Standing


class StatsPage(Page):
    """A page of statistics, whose figures are all read in one snapshot."""

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        raise NotImplementedError

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        with one_snapshot():
            freshness = Freshness.of(self.club)
            figures = self.figures(freshness)
        stuck = figures.get("catching_up") and freshness.stuck()
        return super().get_context_data(
            games=game_choices(), stuck=stuck, failure=bool(freshness.failure), **figures, **more
        )

    def chosen_game(self, default: str = next(iter(GAMES))) -> str:
        if (game := self.request.GET.get("game") or default) not in GAMES:
            raise Missing("unknown_game", gettext("The games are: %(games)s.") % {"games": ", ".join(GAMES)})
        return game


class PeriodForm(forms.Form):
    period = forms.ChoiceField(label=_("period"), required=False)
    first_day = DayField(label=_("first day"), required=False)
    last_day = DayField(label=_("last day"), required=False)
    min_rounds = forms.IntegerField(
        label=_("rounds needed to be ranked"), required=False, min_value=0, max_value=MAX_MIN_ROUNDS
    )

    def __init__(self, club: Club, freshness: Freshness, data: Any) -> None:
        # A minimum that was typed for one period doesn't follow to the next.
        if data.get("shown") not in (None, data.get("period")):
            data = {name: value for name, value in data.items() if name != "min_rounds"}
        super().__init__(data, label_suffix="")
        self.periods = periods_in(club, freshness, data.get("period") or "")
        choices = [*((each.key, each.name) for each in self.periods.values()), (CHOSEN_DAYS, _("Other dates…"))]
        self.fields["period"].choices = choices  # type: ignore[attr-defined]

    def chosen(self) -> Period | None:
        """The period chosen, or None if the form has errors."""
        if not self.is_valid():
            return None
        given = self.cleaned_data
        if given["period"] != CHOSEN_DAYS:
            period = self.periods[given["period"] or next(iter(self.periods))]
        elif given["first_day"] and given["last_day"] and given["first_day"] > given["last_day"]:
            self.add_error("first_day", _("The first day is after the last."))
            return None
        else:
            period = Period(CHOSEN_DAYS, "", given["first_day"], given["last_day"])
        self.fields["min_rounds"].widget.attrs["placeholder"] = period.min_rounds
        return period if given["min_rounds"] is None else replace(period, min_rounds=given["min_rounds"])


def with_bars(rows: Sequence[Standing]) -> list[tuple[Standing, int]]:
    """Pairs each row with the length of its bar, as a percentage of the longest."""
    longest = max((abs(each.score) for each in rows), default=0) or 1
    return [(each, round(100 * abs(each.score) / longest)) for each in rows]


def chart(labels: Sequence[object], *series: tuple[object, Sequence[float | None]]) -> dict[str, Any]:
    """A bar chart's data for charts.js."""
    named = [{"name": str(name), "values": list(values)} for name, values in series]
    return {"labels": [str(each) for each in labels], "series": named}
