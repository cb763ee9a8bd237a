from typing import Any

from django.utils.translation import gettext_lazy as _

from ledger.dashboard.navigation import Button, Section, add_page, add_to_sidebar, url_of
from ledger.dashboard.stats_pages import PeriodForm, StatsPage, with_bars
from ledger.stats.models import PublicLink, Season
from ledger.stats.niugui_figures import club_ratings
from ledger.stats.progress import Freshness
from ledger.stats.ratings import RATED_GAME, SETTLED_AFTER
from ledger.stats.standings import standings


class Standings(StatsPage):
    title = _("Standings")
    template_name = "dashboard/stats/standings.html"

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        game, form = self.chosen_game(), PeriodForm(self.club, self.request.GET)
        shown: dict[str, Any] = {"game": game, "form": form}
        if period := form.chosen():
            rows = standings(self.club, game, period.first_day, period.last_day, period.min_rounds, freshness)
            shown |= {"period": period, "rows": with_bars(rows)}
        if game == RATED_GAME:
            ratings = club_ratings(self.club)
            shown |= {"ratings": ratings, "settled_after": SETTLED_AFTER, "catching_up": freshness.catching_up(game)}
        return shown

    def buttons(self) -> list[Button]:
        return [
            Button(_("seasons"), url_of(Season), "date_range"),
            Button(_("public standings link"), url_of(PublicLink), "public"),
        ]


add_page("standings/", Standings.as_view(), "standings")
add_to_sidebar(Section.RESULTS, Standings.title, "admin:standings", "leaderboard", 10)
