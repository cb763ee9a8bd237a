from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UsernameField
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.access.passwords import check_password, hashing_slot
from ledger.clubs.founding import time_zone_choices
from ledger.clubs.models import NAME_LENGTH, User

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


class SignInForm(AuthenticationForm):
    """The form for a user name and password. Validating it may raise a refusal."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = _("User name")

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            assert self.request is not None
            self.user_cache = check_password(self.request, self.cleaned_data["username"], self.cleaned_data["password"])
        return self.cleaned_data


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=200,
        help_text=_("Your recovery code, or the code that your other phone shows under Me, then Account."),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("Password again")
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        with hashing_slot():
            return super().clean_old_password()

    def password_hash(self) -> str:
        return _hash(self.cleaned_data["new_password1"])


def _hash(password: str) -> str:
    """Hashes a password. That is slow on purpose, so it is done before any transaction begins."""
    with hashing_slot():
        return make_password(password)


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
        return _hash(self.cleaned_data["password"])


class NewAccountForm(NewPasswordForm):
    username = UsernameField(
        label=_("User name"),
        max_length=NAME_LENGTH,
        validators=[UnicodeUsernameValidator(message=_("Use letters, Chinese characters or digits, with no spaces."))],
    )
    field_order = ["username"]


def password_form_for(user: User) -> type[NewPasswordForm]:
    """The form for a new password, which also asks for a user name if the account has none."""
    return NewPasswordForm if user.chosen_username else NewAccountForm


class SetUpForm(NewAccountForm):
    name = forms.CharField(label=_("Your club's name"), max_length=NAME_LENGTH)
    slug = forms.CharField(
        label=_("Its short name"),
        max_length=50,
        required=False,
        help_text=_("Optional, for web addresses: letters (a-z), digits and hyphens, such as hechi."),
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    time_zone = forms.ChoiceField(label=_("Its time zone"), choices=time_zone_choices, initial="Asia/Shanghai")
