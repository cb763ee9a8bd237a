"""A club night's two pages that need no sign-in. Each is empty until its script sends the secret after the #."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ledger.pad.pages import pad_page


@require_safe
@pad_page
def board(request: HttpRequest) -> HttpResponse:
    return render(request, "nights/board.html")


@require_safe
@pad_page
def table(request: HttpRequest) -> HttpResponse:
    return render(request, "nights/table.html")
