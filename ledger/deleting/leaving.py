"""Leaving a group with one's name erased, and deleting an account."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Exists, Model, OuterRef
from django.utils.translation import gettext as _

from ledger.access.models import Device
from ledger.clubs.belongings import club_models, foreign_keys
from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.hiding import hide, reveal
from ledger.clubs.locking import club_write
from ledger.clubs.members import end_membership, is_last_owner, leave_club
from ledger.clubs.models import UNCHOSEN, ApiToken, Club, FormerMember, Membership, OneTimeLink, User
from ledger.deleting.erasures import erase_own_player, withdraw_reports
from ledger.deleting.traces import note_trace
from ledger.play.erasing import Mentions, search_before_erasing, unname
from ledger.play.scrubbing import empty_the_log
from ledger.refusals import Conflict

# Begins the user name of a deleted account. One that was never chosen goes on in hexadecimal.
GONE = f"{UNCHOSEN}gone-"


def search_before_leaving(member: Membership) -> Mentions | None:
    """The slow part of erasing a member's name, which needs no lock."""
    return search_before_erasing(member.club, member.player_id) if member.player_id else None


def leave_nameless(caller: Caller, searched: Mentions | None) -> Membership:
    """As `leave_club`, and erases the caller's name in the history and that of the player whom they have claimed."""
    with club_write(caller.club.pk):
        member = leave_club(caller)
        _erase_name(member, searched)
        member.user.refresh_from_db()
        return member


def _erase_name(left: Membership, searched: Mentions | None) -> None:
    unname(left.club_id, left.user_id, rename=True)
    withdraw_reports(left.club)
    if left.player_id:
        erase_own_player(system_caller(left.club), left, searched)
        left.player = None
    note_trace(User)
    transaction.on_commit(empty_the_log)


def delete_account(user: User, *, erase_name: bool) -> None:
    """Takes the user out of all their groups, deleted ones too, and ends the account with its devices and codes.

    It is one transaction, under each club's lock. Refuses the only owner of a group that isn't deleted.
    """
    held = Membership.with_hidden.filter(user=user).select_related("club", "user").order_by("club")
    searched = {each.pk: search_before_leaving(each) for each in held} if erase_name else {}
    with transaction.atomic():
        for club_id in list(held.values_list("club", flat=True)):
            with club_write(club_id):
                for member in held.filter(club=club_id).exclude(club__hidden_because=Club.Hidden.PURGING):
                    _refuse_last_owner(member)
                    with _in_sight(member.club):
                        end_membership(member)
                        if erase_name:
                            _erase_name(member, searched.get(member.pk))
        if erase_name:
            for former in FormerMember.objects.filter(user=user).select_related("club"):
                withdraw_reports(former.club)
        _close(User.objects.get(pk=user.pk), erase_name)
        drop_unneeded_accounts()


def _refuse_last_owner(member: Membership) -> None:
    if not member.club.hidden_at and is_last_owner(member):
        detail = _("You are the only owner of “%(name)s”. Make someone else an owner, or delete the group, first.")
        raise Conflict("last_owner", detail % {"name": member.club.name}, club=member.club.slug)


@contextmanager
def _in_sight(club: Club) -> Iterator[None]:
    """Lets a deleted club be changed as any other is. Within one transaction, nobody else sees it."""
    deleted = club.hidden_because == Club.Hidden.DELETED and reveal(club.pk)
    yield
    if deleted:
        hide(club.pk, Club.Hidden.DELETED, club.hidden_at)


def _close(user: User, erase_name: bool) -> None:
    """Leaves of an account only what the history of its clubs needs: its id and, unless that is erased, its name."""
    username = GONE + secrets.token_hex(6)
    # History knows the token that `create_club` made by its being named after the sign-in name.
    ApiToken.objects.filter(user=user, name=user.username).update(name=username)
    OneTimeLink.objects.filter(user=user, club=None).delete()
    user.devices.all().delete()
    name = "" if erase_name else user.name
    User(
        pk=user.pk,
        username=username,
        name=name or _("Member %(id)s") % {"id": user.pk},
        named_at=user.named_at,
        date_joined=user.date_joined,
        password=make_password(None),
        is_active=False,
    ).save()
    note_trace(User, Device, ApiToken)


def drop_unneeded_accounts() -> None:
    """Removes what is left of the deleted accounts that no club refers to."""
    unneeded = User.objects.filter(is_active=False, username__startswith=GONE)
    models: list[type[Model]] = [Club, *club_models()]
    for model in models:
        for key in (key for key in foreign_keys(model) if key.related_model is User):
            unneeded = unneeded.filter(~Exists(model._base_manager.filter(**{key.name: OuterRef("pk")})))
    if unneeded.delete()[0]:
        note_trace(User)
