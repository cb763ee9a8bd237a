"""The page behind a club's public standings link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import GAMES
from ledger.clubs.game_choice import game_choices
from ledger.pad.pages import pad_page
from ledger.refusals import Missing
from ledger.snapshots import one_snapshot
from ledger.stats.periods import periods_on
from ledger.stats.progress import Freshness
from ledger.stats.public_link import club_behind
from ledger.stats.seasons import seasons_of
from ledger.stats.standings import standings


@require_safe
@pad_page
def public_standings(request: HttpRequest, secret: str) -> HttpResponse:
    """A shared address outlives the season that it names, so an unknown choice gives the usual view."""
    try:
        club = club_behind(secret)
    except Missing as missing:
        return render(request, "pad/standings/page.html", {"gone": missing.detail}, status=404)
    with one_snapshot():
        periods, freshness = periods_on(club.today(), seasons_of(club)), Freshness.of(club)
        period = periods.get(request.GET.get("period", "")) or next(iter(periods.values()))
        # Unless a game is asked for, the first that anyone has played.
        games = [key for key in GAMES if key == request.GET.get("game")] or list(GAMES)
        days = period.first_day, period.last_day
        boards = ((key, standings(club, key, *days, period.min_rounds, freshness)) for key in games)
        game, rows = next((board for board in boards if board[1]), (games[0], []))
    shown = {"club": club, "games": game_choices(), "game": game, "periods": periods.values(), "period": period}
    return render(request, "pad/standings/page.html", {**shown, "rows": rows})
