"""Deleting a group, and bringing it back. Neither changes what the group holds, so it comes back as it was."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access.signup import require_room_for_a_group
from ledger.clock import sure_now
from ledger.clubs.callers import Caller, member_caller, no_such_club, refuse_if_shut
from ledger.clubs.hiding import hide, reveal
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Membership, User
from ledger.clubs.names import name_key
from ledger.clubs.roles import Role
from ledger.events.models import Event
from ledger.refusals import Invalid
from ledger.reports.models import Mailing
from ledger.webhooks.models import Delivery, Webhook
from ledger.webhooks.queueing import queue_for

# What was waiting to be sent is no news after a longer absence than this.
STALE_AFTER = timedelta(days=1)


def stamp_for(club: Club) -> datetime:
    """The moment from which to count days. A clock that is behind can't put it before the club's last event."""
    last = Event.objects.filter(club=club).order_by("-pk").values_list("created_at", flat=True).first()
    return max(timezone.now(), last or club.created_at)


def purge_time(club: Club) -> datetime:
    """When a deleted club's time is up."""
    assert club.hidden_at is not None
    return club.hidden_at + timedelta(days=settings.DELETED_DAYS)


def deleted_clubs() -> QuerySet[Club]:
    return Club.with_hidden.filter(hidden_because=Club.Hidden.DELETED)


def deleted_clubs_of(user: User) -> QuerySet[Club]:
    """The deleted clubs that the user owned, and so may bring back."""
    return deleted_clubs().filter(memberships__user=user, memberships__role=Role.OWNER)


def delete_club(caller: Caller, name: str) -> Club:
    """Hides the club from everyone, under its lock. Refuses anyone but an owner, and a name that isn't the club's."""
    caller.require(Role.OWNER)
    with club_write(caller.club.pk):
        club = Club.with_hidden.get(pk=caller.club.pk)
        if name_key(name) != name_key(club.name):
            detail = _("That isn't this group's name. To delete it, type “%(name)s”.") % {"name": club.name}
            raise Invalid("wrong_name", detail, at=["name"])
        hide(club.pk, Club.Hidden.DELETED, stamp_for(club))
        club.refresh_from_db()
        return club


def undelete_own_club(user: User, slug: str) -> Membership:
    """Brings back a deleted club that the user owned, under its lock. One that is back already stays as it is.

    Refuses anyone else, a suspended club, and its founder if they have started all the groups that they may meanwhile.
    """
    club = deleted_clubs_of(user).filter(slug=slug).first()
    if club is None:
        return _as_owner(user, slug)
    with club_write(club.pk):
        if club.founder == user and deleted_clubs().filter(pk=club.pk).exists():
            require_room_for_a_group(user)
        undelete_club(club)
        return _as_owner(user, slug)


def _as_owner(user: User, slug: str) -> Membership:
    if (caller := member_caller(user, slug)) is None:
        raise no_such_club(slug)
    refuse_if_shut(caller.club)
    caller.require(Role.OWNER)
    return Membership.objects.get(club=caller.club, user=user)


def undelete_club(club: Club) -> bool:
    """Brings a deleted club back, under its lock. False if it isn't deleted any more."""
    with club_write(club.pk):
        deleted_at = deleted_clubs().filter(pk=club.pk).values_list("hidden_at", flat=True).first()
        if deleted_at is None:
            return False
        if sure_now() - deleted_at > STALE_AFTER:
            _give_up_sending(club)
        return reveal(club.pk)


def _give_up_sending(club: Club) -> None:
    """Marks the waiting webhook messages and emails as not sent. An admin can still send a message again."""
    for webhook in Webhook.objects.filter(club=club, off_because=""):
        while queue_for(webhook):
            pass
    waiting = Delivery.objects.filter(webhook__club=club).exclude(next_attempt_at=None)
    waiting.update(status=Delivery.Status.FAILED, next_attempt_at=None)
    unsent = Mailing.objects.filter(report__club=club, status=Mailing.Status.WAITING)
    unsent.update(status=Mailing.Status.FAILED, error=_("The group was deleted before this could be sent."))
