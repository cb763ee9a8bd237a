from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _

from ledger.dashboard.navigation import Button, Section, add_page, add_to_sidebar, url_of
from ledger.dashboard.stats_pages import PeriodForm, StatsPage, with_bars
from ledger.game_parts import part_of
from ledger.reports.models import Report
from ledger.stats.club_ratings import club_ratings
from ledger.stats.game_statistics import GameStatistics
from ledger.stats.models import PublicLink
from ledger.stats.periods import Period
from ledger.stats.progress import Freshness
from ledger.stats.ratings import SETTLED_AFTER
from ledger.stats.standings import standings_in


class Standings(StatsPage):
    title = _("Standings")
    template_name = "dashboard/stats/standings.html"

    def buttons(self) -> list[Button]:
        return [Button(_("Public standings link"), url_of(PublicLink), "public")]

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        game, form = self.chosen_game(), PeriodForm(self.club, freshness, self.request.GET)
        shown: dict[str, Any] = {"game": game, "form": form}
        retired = not self.request.GET.get("hide_retired")
        if period := form.chosen():
            rows = standings_in(self.club, game, period, freshness, retired=retired)
            shown |= {"period": period, "rows": with_bars(rows), "export": _export_url(game, period, retired)}
            shown["has_retired"] = not retired or any(each.player.retired for each in rows)
        if part_of(game, GameStatistics).rated:
            ratings = club_ratings(self.club, game=game)
            shown |= {"ratings": ratings, "settled_after": SETTLED_AFTER, "catching_up": freshness.catching_up(game)}
        return shown


def _export_url(game: str, period: Period, retired: bool) -> str:
    days = {"season": period.season_id} if period.season else {"from": period.first_day, "to": period.last_day}
    chosen = {"game": game, **days, "min_rounds": period.min_rounds, "hide_retired": not retired}
    # A minimum of 0 must overrule the season's own.
    given = {name: value for name, value in chosen.items() if value or (name == "min_rounds" and period.season)}
    return f"{url_of(Report, 'standings')}?{urlencode(given)}"


add_page("standings/", Standings.as_view(), "standings")
add_to_sidebar(Section.RESULTS, Standings.title, "admin:standings", "leaderboard", 10)
