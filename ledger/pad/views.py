"""The pad's pages hold no club's data. Their scripts get it from the API, so a phone can keep them for offline."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ledger.pad.pages import pad_page


@require_safe
@pad_page
def shell(request: HttpRequest, page: str, **read_by_script: object) -> HttpResponse:
    return render(request, f"pad/{page}.html")
