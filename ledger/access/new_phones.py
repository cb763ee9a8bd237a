"""“That's me, on another phone”: a way back in with no link to pass round.

The phone makes up a key, asks by the join link, and shows a few digits. An admin who sees the same digits approves,
which makes a way-back link whose secret only that key gives. From there on it is that link, with all of its limits.
"""

import secrets
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.access.coming_back import require_may_take_over, way_back_link
from ledger.access.joining import link_behind
from ledger.access.models import NewPhone
from ledger.clock import sure_now
from ledger.clubs.callers import Caller
from ledger.clubs.claims import claims_in
from ledger.clubs.links import WAY_BACK_LIFETIME
from ledger.clubs.locking import club_write
from ledger.clubs.models import Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Conflict, Invalid, Missing

DIGITS = 4
# For each member. Past it the oldest goes, so that a prankster's requests keep nobody waiting for a day.
MOST_WAITING = 3


def _seed_of(key: str) -> str:
    return digest_of(f"new phone {key}")


def way_back_secret(key: str) -> Secret:
    """The secret of the way-back link that approving this phone makes."""
    return Secret("", _seed_of(key))


def _waiting() -> QuerySet[NewPhone]:
    return NewPhone.objects.filter(created_at__gt=timezone.now() - WAY_BACK_LIFETIME)


def find_request(key: str) -> NewPhone | None:
    """The request made with this key, while it waits for an admin."""
    return _waiting().filter(seed=_seed_of(key)).first()


def ask_to_come_back(join: str, player_id: int, key: str, *, device: str, address: str, user: User | None) -> NewPhone:
    """Asks for the membership that has claimed this player, under the club's lock. The same key gives the same request.

    Refuses a dead join link, a player whom nobody has claimed, a `user` who is in the club already, and a member whom
    nobody could approve.
    """
    if earlier := find_request(key):
        return earlier
    club_id = link_behind(join).club_id
    limits.JOINS.spend(address)
    with club_write(club_id):
        link = link_behind(join)
        if not (claimants := claims_in(club_id).get(player_id)):
            raise Conflict("not_claimed", _("Nobody has joined as this player, so you can simply join."))
        member = claimants[-1]
        if user:
            require_may_take_over(user, member)
        others = link.club.memberships.exclude(pk=member.pk).values_list("role", flat=True)
        if not any(Role(role).covers(Role.ADMIN) and Role(role).covers(member.role) for role in others):
            detail = _(
                "Nobody in this group can let its owner back in. "
                "Use your recovery code or password, or ask whoever runs this server."
            )
            raise Conflict("nobody_can_approve", detail)
        if OneTimeLink.objects.filter(digest=digest_of(way_back_secret(key))).exists():
            raise Invalid("key_reused", _("This key has been approved before. Make a new one."), at=["key"])
        waiting = list(NewPhone.objects.filter(member=member).order_by("-pk"))
        NewPhone.objects.filter(pk__in=[each.pk for each in waiting[MOST_WAITING - 1 :]]).delete()
        while (digits := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}") in {each.digits for each in waiting}:
            pass
        asked = {"link": link, "member": member, "digits": digits, "device": device, "created_at": timezone.now()}
        return NewPhone.objects.update_or_create(seed=_seed_of(key), defaults=asked)[0]


def requests_for(admin: Caller | Membership) -> QuerySet[NewPhone]:
    """The requests that this member may approve, the oldest first. There are none unless they are an admin."""
    own = Role(admin.role)
    below = [role for role in Role if own.covers(role) and own.covers(Role.ADMIN)]
    waiting = _waiting().filter(link__club=admin.club, member__role__in=below).exclude(member__user=admin.user_id)
    return waiting.select_related("member__user", "member__player").order_by("pk")


def clubs_with_requests(club_ids: Sequence[int]) -> set[int]:
    """Those of these clubs at which some phone is waiting."""
    return set(_waiting().filter(link__club__in=club_ids).values_list("link__club", flat=True))


def answer_request(caller: Caller, request_id: int, *, approve: bool, renew: bool = True) -> NewPhone:
    """Approves or refuses a request under the club's lock. To approve one refuses the others for that member.

    `renew` is as for `way_back_link`. Refuses an id that isn't among `requests_for` the caller.
    """
    with club_write(caller.club.pk):
        if (asked := requests_for(caller).filter(pk=request_id).first()) is None:
            raise Missing("request_not_found", _("This phone is no longer waiting. Ask them to try again."))
        if approve:
            way_back_link(caller, asked.member_id, renew=renew, secret=Secret("", asked.seed))
        NewPhone.objects.filter(**({"member": asked.member} if approve else {"pk": asked.pk})).delete()
        return asked


def drop_expired_requests() -> None:
    if (expired := NewPhone.objects.filter(created_at__lte=sure_now() - WAY_BACK_LIFETIME)).exists():
        expired.delete()
