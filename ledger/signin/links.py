"""The pages behind one-time links. Only a POST spends a link, since chat apps fetch whatever is pasted."""

from collections.abc import Callable
from itertools import count
from typing import Any

from axes.utils import reset as clear_lockout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from ledger.access.browsers import sign_browser_in
from ledger.clubs import accounts
from ledger.clubs.links import Purpose, live_link
from ledger.clubs.models import Club, Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.refusals import Forbidden, Invalid, Missing, Refusal
from ledger.signin.forms import NewAccountForm, NewPasswordForm, SetUpForm, password_form_for
from ledger.signin.views import home_of, show_refusal


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = live_link(secret)
        return (_way_back if link.member_id else _PAGES[link.purpose])(request, link, secret)
    except (Missing, Forbidden) as dead:
        return render(request, "signin/dead_link.html", {"detail": dead.detail}, status=dead.status)


def _set_up(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(form: SetUpForm) -> str:
        data = form.cleaned_data
        slug = data["slug"] or _free_slug()
        user = accounts.set_up(secret, data["username"], form.password_hash(), slug, data["name"], data["time_zone"])
        _sign_in(request, user)
        return reverse("pad:start", args=[slug])

    return _form_page(request, link, SetUpForm, redeem)


def _free_slug() -> str:
    slugs = (f"club{number}" for number in count(1))
    return next(slug for slug in slugs if not Club.objects.filter(slug=slug).exists())


def _way_back(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    context: dict[str, Any] = {"link": link}
    try:
        if request.method == "POST":
            if isinstance(request.user, User):
                member = accounts.join(secret, request.user)
            else:
                member = accounts.come_back(secret)
                _sign_in(request, member.user)
            return redirect(f"/?club={member.club.slug}")
    except Invalid as refusal:
        context["refusal"] = refusal.detail
    return render(request, "signin/link_way_back.html", context)


def _invitation(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(form: NewAccountForm) -> str:
        member = accounts.join_as_new_user(secret, form.cleaned_data["username"], form.password_hash())
        _sign_in(request, member.user)
        return _home_in_club(member)

    if "join" not in request.POST:
        return _form_page(request, link, NewAccountForm, redeem)
    if isinstance(request.user, User):
        return redirect(_home_in_club(accounts.join(secret, request.user)))
    return redirect(request.path)


def _password(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(form: NewPasswordForm) -> str:
        user = accounts.reset_password(secret, form.password_hash(), form.cleaned_data.get("username"))
        _sign_in(request, user)
        return home_of(user.pk)

    assert link.user is not None
    return _form_page(request, link, password_form_for(link.user), redeem)


_PAGES: dict[str, Callable[[HttpRequest, OneTimeLink, str], HttpResponse]] = {
    Purpose.SETUP: _set_up,
    Purpose.INVITATION: _invitation,
    Purpose.PASSWORD: _password,
}


def _form_page(
    request: HttpRequest, link: OneTimeLink, form_class: type[NewPasswordForm], redeem: Callable[[Any], str]
) -> HttpResponse:
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(redeem(form))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, f"signin/link_{link.purpose}.html", {"form": form, "link": link})


def _sign_in(request: HttpRequest, user: User) -> None:
    clear_lockout(username=user.username)
    sign_browser_in(request, user)


def _home_in_club(member: Membership) -> str:
    return f"{home_of(member.user_id)}?club={member.club.slug}" if Role(member.role).covers(Role.ADMIN) else "/"
