"""Signing in, and changing one's password."""

from typing import Any

from django.contrib.auth.views import LoginView, PasswordChangeView, RedirectURLMixin
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from ledger.clubs.models import Membership
from ledger.clubs.roles import Role
from ledger.signin.forms import ChangePasswordForm, SignInForm, is_locked_out


def home_of(user_id: int | None) -> str:
    runs_a_club = Membership.objects.filter(user=user_id, role__in=[Role.OWNER, Role.ADMIN]).exists()
    return reverse("admin:index") if runs_a_club else "/"


class SignIn(LoginView):
    template_name = "signin/signin.html"
    form_class = SignInForm

    def get_default_redirect_url(self) -> str:
        return home_of(self.request.user.pk)

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if is_locked_out(self.request):
            response.status_code = 429
        return response


class ChangePassword(RedirectURLMixin, PasswordChangeView):
    template_name = "signin/password.html"
    form_class = ChangePasswordForm

    def get_default_redirect_url(self) -> str:
        return home_of(self.request.user.pk)

    def form_valid(self, form: Any) -> HttpResponse:
        onward = super().form_valid(form)["Location"]
        return render(self.request, "signin/password_changed.html", {"onward": onward})
