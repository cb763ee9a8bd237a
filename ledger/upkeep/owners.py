"""The owner of a club that a command makes."""

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from ledger.clubs.callers import Caller
from ledger.clubs.links import operator_password_link
from ledger.clubs.models import Club, User
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token
from ledger.upkeep.commands import address_of


def find_or_add_user(username: str) -> User:
    user = User(username=User.normalize_username(username))
    user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError as error:
        raise CommandError(f"--owner: {' '.join(error.messages)}") from error
    return User.objects.get_or_create(username=user.username, defaults={"password": user.password})[0]


def owners_way_in(club: Club, user: User) -> str:
    """Makes the owner a token, and a password link if they need one. Gives the lines to print, with the token last."""
    _token, secret = issue_token(Caller(club, Role.OWNER, f"user:{user.pk}", user.pk), user.username[:64], Role.OWNER)
    lines = [f"Its owner is an account that signed up here by the name of {user.name}."] if user.name else []
    if not user.has_usable_password():
        link = address_of(operator_password_link(user))
        lines.append(f"Its owner can choose a password here (the link works once): {link}")
    return "\n".join([*lines, "An owner's API token, shown only now:", secret])
