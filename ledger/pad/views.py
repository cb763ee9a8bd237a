"""The pad's main pages. They hold no club's data, which scripts get from the API, so a phone can keep them offline."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import GAMES
from ledger.pad.examples import pictured_hands
from ledger.pad.pages import pad_page
from ledger.pad.rules_pages import rules_pages
from ledger.refusals import reader_language


@require_safe
@pad_page
def shell(request: HttpRequest, page: str, **read_by_script: object) -> HttpResponse:
    return render(request, f"pad/{page}.html", {"page": page, "rules_pages": rules_pages})


@require_safe
@pad_page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in rules_pages():
        raise Http404
    language = reader_language()
    names = {key: GAMES[key].name.say(language) for key in rules_pages()}
    context = {"game": GAMES[game].describe(language), "names": names, "hands": pictured_hands(game, language)}
    return render(request, f"pad/rules_{game}.html", context)
