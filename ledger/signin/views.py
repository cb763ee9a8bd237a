"""Signing in by password or by code, and setting one's password."""

from contextlib import suppress
from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from ledger.access.browsers import asked_by_browser, sign_browser_in, sign_in_of
from ledger.access.codes import RECOVERY_DIGITS, digits_in, sign_in_by_code
from ledger.access.passwords import confirm_password, set_password
from ledger.clubs.models import Membership, User
from ledger.clubs.roles import Role
from ledger.refusals import Refusal
from ledger.signin.forms import ChangePasswordForm, CodeForm, NewPasswordForm, SignInForm, password_form_for

# Set by a recovery code, whose holder has usually forgotten the password.
MAY_SKIP_OLD_PASSWORD = "recovered"


def home_of(user_id: int | None) -> str:
    """Where a user goes on signing in: the admin if they run one of the operator's clubs, and else the pad."""
    held = Membership.objects.filter(user=user_id, role__in=[Role.OWNER, Role.ADMIN])
    return reverse("admin:index") if held.filter(club__founder=None, club__suspended=False).exists() else "/"


def show_refusal(form: Any, refusal: Refusal) -> None:
    field = str(refusal.at[0]) if refusal.at else None
    form.add_error(field if field in form.fields else None, refusal.detail)


class RefusingForm(FormView[Any]):
    """A form view that shows a refusal as an error. A refusal that asks the sender to wait keeps its status."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try:
            return self.form_valid(form) if form.is_valid() else self.form_invalid(form)
        except Refusal as refusal:
            show_refusal(form, refusal)
            response = self.form_invalid(form)
            if wait := refusal.extra.get("retry_after"):
                response.status_code, response["Retry-After"] = refusal.status, wait
            return response


class SignIn(RefusingForm, LoginView):
    template_name = "signin/signin.html"
    form_class = SignInForm

    def get_default_redirect_url(self) -> str:
        return home_of(self.request.user.pk)


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class SignInByCode(RedirectURLMixin, RefusingForm):
    """Signs a browser in by a code. Only a POST spends a code, since chat apps fetch whatever is pasted."""

    template_name = "signin/code.html"
    form_class = CodeForm
    next_page = "/"

    def form_valid(self, form: CodeForm) -> HttpResponse:
        request, code = self.request, digits_in(form.cleaned_data["code"])
        sign_browser_in(request, *sign_in_by_code(request, code, asked_by_browser(request, code)))
        if len(code) != RECOVERY_DIGITS:
            return redirect(self.get_success_url())
        self.request.session[MAY_SKIP_OLD_PASSWORD] = True
        return redirect(f"{reverse('account')}?recovered")


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class ChangePassword(LoginRequiredMixin, RedirectURLMixin, RefusingForm):
    template_name = "signin/password.html"

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def get_form(self, form_class: Any = None) -> NewPasswordForm | ChangePasswordForm:
        typed = self.request.POST if self.request.method == "POST" else None
        if self.user.has_usable_password() and not self.request.session.get(MAY_SKIP_OLD_PASSWORD):
            return ChangePasswordForm(self.user, typed)
        return password_form_for(self.user)(typed)

    def get_default_redirect_url(self) -> str:
        return home_of(self.request.user.pk)

    def form_invalid(self, form: NewPasswordForm | ChangePasswordForm) -> HttpResponse:
        # After a double tap the new password is set already, so the form no longer fits.
        typed, first = self.request.POST, "password" in self.request.POST
        if (wanted := typed.get("password" if first else "new_password1")) and "old_password" in form.errors:
            with suppress(Refusal):
                confirm_password(self.request, self.user, wanted)
                return self._done(first)
        return super().form_invalid(form)

    def _done(self, first: bool) -> HttpResponse:
        return render(self.request, "signin/password_changed.html", {"onward": self.get_success_url(), "first": first})

    def form_valid(self, form: NewPasswordForm | ChangePasswordForm) -> HttpResponse:
        device, first = sign_in_of(self.request).device, not self.user.has_usable_password()
        assert device is not None
        user = set_password(device, form.password_hash(), form.cleaned_data.get("username"))
        update_session_auth_hash(self.request, user)
        self.request.session.pop(MAY_SKIP_OLD_PASSWORD, None)
        return self._done(first)
