from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UsernameField
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.founding import time_zone_choices
from ledger.clubs.models import NAME_LENGTH

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


def is_locked_out(request: HttpRequest | None) -> bool:
    """django-axes marks the request while it is being authenticated."""
    return bool(getattr(request, "axes_locked_out", False))


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = _("User name")

    def get_invalid_login_error(self) -> ValidationError:
        if not is_locked_out(self.request):
            return ValidationError(gettext("The user name or the password is wrong."))
        detail = gettext(
            "Too many wrong passwords for this user name. Try again in %(minutes)s minutes, "
            "or ask an admin of your club for a password link."
        )
        return ValidationError(detail % {"minutes": settings.AXES_COOLOFF_TIME.seconds // 60})


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("Password again")
        self.fields["new_password2"].help_text = ""


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=PASSWORD_HELP,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    password_again = forms.CharField(
        label=_("Password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise ValidationError(gettext("The two passwords differ."))
        return again

    def password_hash(self) -> str:
        """Hashing is slow on purpose, so it is done before any transaction begins."""
        return make_password(self.cleaned_data["password"])


class NewAccountForm(NewPasswordForm):
    username = UsernameField(
        label=_("User name"),
        max_length=NAME_LENGTH,
        validators=[UnicodeUsernameValidator(message=_("Use letters, Chinese characters or digits, with no spaces."))],
    )
    field_order = ["username"]


class SetUpForm(NewAccountForm):
    name = forms.CharField(label=_("Your club's name"), max_length=NAME_LENGTH)
    slug = forms.CharField(
        label=_("Its short name"),
        max_length=50,
        help_text=_("For web addresses: letters (a-z), digits and hyphens, such as hechi. It can't be changed."),
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    time_zone = forms.ChoiceField(label=_("Its time zone"), choices=time_zone_choices, initial="Asia/Shanghai")
