"""The pages behind a club's public standings link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ledger.clubs.game_choice import game_choices
from ledger.pad.pages import pad_page
from ledger.refusals import Missing
from ledger.stats.public_link import club_showing_players, link_behind
from ledger.stats.ranking import ranking


@require_safe
@pad_page
def public_standings(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = link_behind(secret)
    except Missing as missing:
        return _gone(request, missing)
    retired = request.GET.get("retired") != "false"
    found = ranking(link.club, request.GET.get("game", ""), request.GET.get("period", ""), retired=retired)
    shown = {"club": link.club, "games": game_choices(), "game": found.game, "period": found.period, "ranking": found}
    return render(
        request, "pad/standings/page.html", {**shown, "retired": retired, "shows_players": link.shows_players}
    )


@require_safe
@pad_page
def public_player(request: HttpRequest, secret: str, player_id: int) -> HttpResponse:
    """A player's public page. Its script asks the public API for the figures."""
    try:
        club_showing_players(secret)
    except Missing as missing:
        return _gone(request, missing)
    return render(request, "pad/player.html", {"back": reverse("pad:standings", args=[secret])})


def _gone(request: HttpRequest, missing: Missing) -> HttpResponse:
    return render(request, "pad/standings/page.html", {"gone": missing.detail}, status=404)
