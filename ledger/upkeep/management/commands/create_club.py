from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import transaction

from ledger.clubs.callers import Caller
from ledger.clubs.founding import found_club
from ledger.clubs.links import operator_password_link
from ledger.clubs.models import User
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token
from ledger.upkeep.commands import LedgerCommand, address_of
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Create a club, and print an owner's API token as the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the club's short name in addresses")
        parser.add_argument("--name", required=True)
        parser.add_argument("--owner", required=True, metavar="USER", help="made, with no password, if new")

    def handle(self, *args: Any, slug: str, name: str, owner: str, **options: Any) -> None:
        migrate_if_needed()
        with transaction.atomic():
            user = find_or_add_user(owner)
            club = found_club(slug, name, user)
            caller = Caller(club, Role.OWNER, f"user:{user.pk}", user.pk)
            _token, secret = issue_token(caller, user.username[:64], Role.OWNER)
            link = None if user.has_usable_password() else operator_password_link(user)
        self.stdout.write(f"Created the club {club.slug}.")
        if user.name:
            self.stdout.write(f"Its owner is an account that signed up here by the name of {user.name}.")
        if link:
            self.stdout.write(f"Its owner can choose a password here (the link works once): {address_of(link)}")
        self.stdout.write(f"An owner's API token, shown only now:\n{secret}")


def find_or_add_user(username: str) -> User:
    user = User(username=User.normalize_username(username))
    user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError as error:
        raise CommandError(f"--owner: {' '.join(error.messages)}") from error
    return User.objects.get_or_create(username=user.username, defaults={"password": user.password})[0]
