from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.dashboard.navigation import Section, add_page, add_to_sidebar
from ledger.dashboard.stats_pages import PeriodForm, StatsPage, chart, with_bars
from ledger.stats.overview import overview
from ledger.stats.progress import Freshness
from ledger.stats.standings import standings_in
from ledger.upkeep.backup_status import BackupStatus
from ledger.upkeep.keys import key_has_changed

LEADERS_SHOWN = 8


class Home(StatsPage):
    title = _("Overview")
    template_name = "dashboard/stats/home.html"

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        form, now = PeriodForm(self.club, freshness, self.request.GET), overview(self.club, freshness)
        period = form.chosen() or next(iter(form.periods.values()))
        boards = []
        for game, name in game_choices():
            rows = standings_in(self.club, game, period, freshness)
            boards.append({"game": game, "name": name, "rows": with_bars(rows[:LEADERS_SHOWN]), "count": len(rows)})
        by_game = [(name, [week.rounds[game] for week in now.weeks]) for game, name in game_choices()]
        rounds = [sum(week.rounds.values()) for week in now.weeks]
        # A young club's chart starts when the club did.
        start = min(next((index for index, count in enumerate(rounds) if count), 0), len(rounds) - 8)
        mondays = [f"{week.monday:%m-%d}" for week in now.weeks[start:]]
        return {
            "now": now,
            "backups": BackupStatus.now(),
            "automatic_backups": bool(settings.BACKUP_DAYS),
            "key_changed": key_has_changed(),
            "catching_up": now.catching_up,
            "periods": form.periods.values(),
            "period": period,
            "boards": boards,
            "this_week": rounds[-1],
            "last_week": rounds[-2],
            "half_year": sum(rounds),
            "activity": chart(mondays, *((name, counts[start:]) for name, counts in by_game)),
        }


add_page("", Home.as_view(), "index")
add_to_sidebar(Section.HOME, Home.title, "admin:index", "dashboard", 10)
