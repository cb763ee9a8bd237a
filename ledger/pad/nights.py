"""A night's pages on a phone. All but the results are empty until a script asks the API, by a link or as a member."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_safe

from ledger.nights.codes import night_with_link
from ledger.nights.remembering import remembered
from ledger.nights.result_sheet import sheet_of
from ledger.nights.state import NightState
from ledger.pad.pages import pad_page


@require_safe
@pad_page
def board(request: HttpRequest) -> HttpResponse:
    return render(request, "nights/board.html")


@require_safe
@pad_page
def table(request: HttpRequest) -> HttpResponse:
    return render(request, "nights/table.html")


@require_safe
@pad_page
def players(request: HttpRequest) -> HttpResponse:
    return render(request, "nights/player.html")


@require_safe
@pad_page
def signup(request: HttpRequest) -> HttpResponse:
    return render(request, "nights/signup.html")


@require_safe
@pad_page
def members_page(request: HttpRequest, slug: str, night_id: int) -> HttpResponse:
    return render(request, "nights/night.html", {"page": "home"})


def _sheet(state: NightState) -> str:
    return render_to_string("nights/sheet.html", {"sheet": sheet_of(state)})


@require_safe
@pad_page
def results(request: HttpRequest, secret: str) -> HttpResponse:
    if (night := night_with_link("results", secret)) and not night.club.hidden_at:
        return render(request, "nights/results.html", {"night": night, "body": remembered(night, _sheet)})
    return render(request, "nights/results.html", status=404)


urlpatterns = [
    path("pad/<slug:slug>/nights/<int:night_id>/", members_page, name="night"),
    path("night/board/", board, name="night_board"),
    path("night/table/", table, name="night_table"),
    path("night/me/", players, name="night_players"),
    path("night/signup/", signup, name="night_signup"),
    path("night/results/<slug:secret>", results, name="night_results"),
]
