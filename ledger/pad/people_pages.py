"""The pad's pages for starting a group, joining one, inviting to it and looking after an account."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from ledger.access.signup import may_start_group
from ledger.clubs.models import User
from ledger.pad.views import shell


def start_group(request: HttpRequest, page: str = "start") -> HttpResponse:
    """The page for starting a group. Whoever may not is sent to the front page, which says how to get in."""
    allowed = may_start_group(request.user) if isinstance(request.user, User) else settings.SIGNUP_OPEN
    return shell(request, page) if allowed else redirect("pad:home")


urlpatterns = [
    path("start/", start_group, name="start_group"),
    path("start/file/", start_group, {"page": "from_file"}, name="start_from_file"),
    path("join/", shell, {"page": "join"}, name="join"),
    path("account/", login_required(shell), {"page": "account"}, name="account"),
    path("pad/<slug:slug>/members/", login_required(shell), {"page": "members"}, name="members"),
]
