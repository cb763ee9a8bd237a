"""The pages behind one-time links. Only a POST spends a link, since chat apps fetch whatever is pasted."""

from collections.abc import Callable
from typing import Any

from axes.utils import reset as clear_lockout
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from ledger.clubs import accounts
from ledger.clubs.links import Purpose, live_link
from ledger.clubs.models import Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.refusals import Missing, Refusal
from ledger.signin.forms import NewAccountForm, NewPasswordForm, SetUpForm
from ledger.signin.views import home_of

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = live_link(secret)
        return _PAGES[link.purpose](request, link, secret)
    except Missing as dead:
        return render(request, "signin/dead_link.html", {"detail": dead.detail}, status=404)


def _set_up(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(form: SetUpForm) -> str:
        data = form.cleaned_data
        club = data["slug"], data["name"], data["time_zone"]
        user = accounts.set_up(secret, data["username"], form.password_hash(), *club)
        _sign_in(request, user)
        return home_of(user.pk)

    return _form_page(request, link, SetUpForm, redeem)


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
        user = accounts.reset_password(secret, form.password_hash())
        _sign_in(request, user)
        return home_of(user.pk)

    return _form_page(request, link, NewPasswordForm, redeem)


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
            field = str(refusal.at[0]) if refusal.at else None
            form.add_error(field if field in form.fields else None, refusal.detail)
    return render(request, f"signin/link_{link.purpose}.html", {"form": form, "link": link})


def _sign_in(request: HttpRequest, user: User) -> None:
    clear_lockout(username=user.username)
    login(request, user, PASSWORD_BACKEND)


def _home_in_club(member: Membership) -> str:
    return f"{home_of(member.user_id)}?club={member.club.slug}" if Role(member.role).covers(Role.ADMIN) else "/"
