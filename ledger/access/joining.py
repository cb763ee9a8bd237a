"""A club's join link: one address, dropped in the group's chat, that lets everybody in."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ledger.access import limits
from ledger.access.models import JoinLink, NewPhone
from ledger.access.outlets import OutletKind
from ledger.clubs import credentials
from ledger.clubs.callers import Caller, refuse_if_shut
from ledger.clubs.locking import club_write
from ledger.clubs.members import admit, get_member, remove_member
from ledger.clubs.models import Club, Membership, User
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Invalid, Missing

PREFIX = "nj_"
PATH = "/join/"
KIND = "joinlink"
ROLES = (Role.SCORER, Role.VIEWER)


def find_join_link(club: Club) -> JoinLink | None:
    return JoinLink.objects.filter(club=club).first()


def get_join_link(caller: Caller) -> JoinLink:
    """The club's join link. Refuses anyone but an admin, and a club that has no link."""
    caller.require(Role.ADMIN)
    if link := find_join_link(caller.club):
        return link
    raise Missing("no_join_link", _("This club has no join link."))


def make_join_link(caller: Caller, role: str) -> JoinLink:
    """Makes the club's join link under its lock, and ends the earlier one. Those who came by that stay.

    Refuses anyone but an admin, and any role but scorer or viewer.
    """
    caller.require(Role.ADMIN)
    if role not in ROLES:
        raise Invalid("unknown_choice", _("A join link makes scorers or viewers."), at=["role"])
    secret = Secret(PREFIX)
    with club_write(caller.club.pk):
        if find_join_link(caller.club):
            delete_join_link(caller)
        link = JoinLink.objects.create(club=caller.club, role=role, seed=secret.seed, digest=digest_of(secret))
        credentials.note_made(caller, KIND, link.pk)
        return link


def give_new_secret(club: Club) -> None:
    """Ends the join link's secret and gives it another. Phones that are waiting for an admin go on waiting."""
    secret = Secret(PREFIX)
    JoinLink.objects.filter(club=club).update(seed=secret.seed, digest=digest_of(secret), created_at=timezone.now())


def renew_join_link(caller: Caller, going: Membership) -> None:
    """Renews the join link, if any, against a member who is about to go. Call it under the club's lock.

    If it would have been paused with them, the caller answers for it from now on.
    """
    if link := find_join_link(caller.club):
        give_new_secret(caller.club)
        if any(origin.kind == KIND and origin.row_id == link.pk for origin in credentials.lost_with(going, None)):
            credentials.take_over(caller, KIND, link.pk)


def shut_out(caller: Caller, member_id: int, *, renew: bool = True) -> Membership:
    """Removes a member as `remove_member` does, and with `renew` keeps them from coming back by the join link."""
    with club_write(caller.club.pk):
        if renew:
            renew_join_link(caller, get_member(caller, member_id))
        return remove_member(caller, member_id)


def delete_join_link(caller: Caller) -> JoinLink:
    """Deletes the join link under the club's lock; its members stay. Refuses as `get_join_link` does."""
    with club_write(caller.club.pk):
        link = get_join_link(caller)
        JoinLink.objects.filter(pk=link.pk).delete()
        credentials.forget(caller.club, KIND, [link.pk])
        return link


def secret_of(link: JoinLink, page: str = "") -> Secret | None:
    """The link's secret or, with `page`, its whole address, where the secret follows a # and so is in no log.

    None if the installation's key has changed. The link then still works, but can't be shown.
    """
    if digest_of(Secret(PREFIX, link.seed)) != link.digest:
        return None
    return Secret(f"{page}#{PREFIX}" if page else PREFIX, link.seed)


def link_behind(secret: str) -> JoinLink:
    """The join link with this secret. Refuses one that is unknown, replaced or paused, and a suspended club's."""
    links = JoinLink.objects.filter(digest=digest_of(secret), club__hidden_at=None)
    link = credentials.standing(KIND, links).select_related("club").first()
    if link is None:
        raise Missing("link_dead", _("This link no longer works. Ask in the group for its new one."))
    refuse_if_shut(link.club)
    return link


def join_by_link(secret: str, user: User) -> Membership:
    """Makes the user a member of the link's club, under its lock. It never changes a member's role.

    Refuses a dead link, a suspended club and a full group.
    """
    with club_write(link_behind(secret).club_id):
        link = link_behind(secret)
        if member := link.club.memberships.filter(user=user).first():
            return member
        limits.MEMBERS.check(link.club, link.club.memberships.count() + 1)
        return admit(link.club_id, user, link.role)


credentials.KINDS[KIND] = OutletKind(
    label=gettext_lazy("Join link"),
    rows=lambda club: JoinLink.objects.filter(club=club),
    worth_keeping=lambda link: True,
    stop=lambda links: NewPhone.objects.filter(link__in=links).delete(),
    shown_again=True,
    destination=lambda link: _("Anyone who has the link"),
    drop=lambda caller, link: delete_join_link(caller),
)
