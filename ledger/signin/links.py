"""The pages behind one-time links. Only a POST spends a link, since chat apps fetch whatever is pasted."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from ledger.access.browsers import asked_by_browser, sign_browser_in
from ledger.access.coming_back import come_back, require_may_take_over
from ledger.access.devices import add_device_once, earlier_device
from ledger.access.passwords import reset_password
from ledger.clubs import accounts
from ledger.clubs.links import Purpose, live_link, used_link
from ledger.clubs.models import Club, Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.refusals import Conflict, Forbidden, Invalid, Missing, Refusal
from ledger.signin.forms import NewAccountForm, NewPasswordForm, SetUpForm, password_form_for
from ledger.signin.repeats import repeatable
from ledger.signin.views import home_of, show_refusal


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@repeatable
def follow(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = live_link(secret)
        return (_way_back if link.member_id else _PAGES[link.purpose])(request, link, secret)
    except (Missing, Forbidden) as dead:
        # This very browser may have used it, and never got the answer.
        if earlier := earlier_device(asked_by_browser(request, secret)):
            sign_browser_in(request, *earlier)
        if (earlier or request.method == "POST") and (used := used_link(secret)) and used.used_by_id == request.user.pk:
            return redirect(_onward(used))
        return render(request, "signin/dead_link.html", {"detail": dead.detail}, status=dead.status)


def _onward(used: OneTimeLink) -> str:
    """The page to which a link leads whoever has used it."""
    member = Membership.objects.filter(user=used.used_by).order_by("id").first()
    if used.purpose == Purpose.SETUP and member:
        return reverse("pad:start", args=[member.club.slug])
    if used.purpose == Purpose.PASSWORD or used.club is None or used.club.hidden_at:
        return home_of(used.used_by_id)
    if used.user_id:
        return f"/?club={used.club.slug}"
    admin = used.club.memberships.filter(user=used.used_by, role__in=[Role.ADMIN, Role.OWNER])
    return f"{home_of(used.used_by_id)}?club={used.club.slug}" if admin.exists() else "/"


def _go_on(secret: str) -> HttpResponse:
    used = used_link(secret)
    assert used is not None
    return redirect(_onward(used))


def _sign_in(request: HttpRequest, secret: str, redeem: Callable[[], User]) -> HttpResponse:
    """Spends the link by `redeem`, and signs the browser in as the user whom that gives."""
    device, own_secret = add_device_once(request, asked_by_browser(request, secret), redeem)
    sign_browser_in(request, device, own_secret)
    return _go_on(secret)


def _set_up(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(data: dict[str, Any], password_hash: str) -> User:
        slug = data["slug"] or _free_slug()
        return accounts.set_up(secret, data["username"], password_hash, slug, data["name"], data["time_zone"])

    return _form_page(request, link, secret, SetUpForm, redeem)


def _free_slug() -> str:
    slugs = (f"club{number}" for number in count(1))
    return next(slug for slug in slugs if not Club.with_hidden.filter(slug=slug).exists())


def _way_back(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    context: dict[str, Any] = {"link": link}
    user = request.user if isinstance(request.user, User) else None
    try:
        if user and link.member:
            require_may_take_over(user, link.member, link.made_by_id)
        if request.method == "POST" and user:
            come_back(secret, user)
            return _go_on(secret)
        if request.method == "POST":
            return _sign_in(request, secret, lambda: come_back(secret, None).user)
    except (Conflict, Invalid) as refusal:
        context["refusal"] = refusal.detail
    return render(request, "signin/link_way_back.html", context)


def _invitation(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(data: dict[str, Any], password_hash: str) -> User:
        return accounts.join_as_new_user(secret, data["username"], password_hash).user

    if "join" not in request.POST:
        return _form_page(request, link, secret, NewAccountForm, redeem)
    if isinstance(request.user, User):
        accounts.join(secret, request.user)
        return _go_on(secret)
    return redirect(request.path)


def _password(request: HttpRequest, link: OneTimeLink, secret: str) -> HttpResponse:
    def redeem(data: dict[str, Any], password_hash: str) -> User:
        return reset_password(secret, password_hash, data.get("username"))

    assert link.user is not None
    return _form_page(request, link, secret, password_form_for(link.user), redeem)


_PAGES: dict[str, Callable[[HttpRequest, OneTimeLink, str], HttpResponse]] = {
    Purpose.SETUP: _set_up,
    Purpose.INVITATION: _invitation,
    Purpose.PASSWORD: _password,
}


def _form_page(
    request: HttpRequest,
    link: OneTimeLink,
    secret: str,
    form_class: type[NewPasswordForm],
    redeem: Callable[[dict[str, Any], str], User],
) -> HttpResponse:
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _sign_in(request, secret, partial(redeem, form.cleaned_data, form.password_hash()))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, f"signin/link_{link.purpose}.html", {"form": form, "link": link})
