"""A club's join link: one address, dropped in the group's chat, that lets everybody in."""

from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.access.models import JoinLink
from ledger.clubs.callers import Caller, refuse_if_suspended
from ledger.clubs.locking import club_write
from ledger.clubs.members import admit
from ledger.clubs.models import Club, Membership, User
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Invalid, Missing

PREFIX = "nj_"
PATH = "/join/"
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
        JoinLink.objects.filter(club=caller.club).delete()
        return JoinLink.objects.create(club=caller.club, role=role, seed=secret.seed, digest=digest_of(secret))


def renew_join_link(caller: Caller) -> JoinLink | None:
    """As `make_join_link`, for the role of the present link. None if the club has no link."""
    with club_write(caller.club.pk):
        link = find_join_link(caller.club)
        return make_join_link(caller, link.role) if link else None


def delete_join_link(caller: Caller) -> JoinLink:
    """Deletes the join link under the club's lock; its members stay. Refuses as `get_join_link` does."""
    with club_write(caller.club.pk):
        link = get_join_link(caller)
        JoinLink.objects.filter(pk=link.pk).delete()
        return link


def secret_of(link: JoinLink, page: str = "") -> Secret | None:
    """The link's secret or, with `page`, its whole address, where the secret follows a # and so is in no log.

    None if the installation's key has changed. The link then still works, but can't be shown.
    """
    if digest_of(Secret(PREFIX, link.seed)) != link.digest:
        return None
    return Secret(f"{page}#{PREFIX}" if page else PREFIX, link.seed)


def link_behind(secret: str) -> JoinLink:
    """The join link with this secret. Refuses one that is unknown or replaced, and a suspended club's."""
    link = JoinLink.objects.filter(digest=digest_of(secret)).select_related("club").first()
    if link is None:
        raise Missing("link_dead", _("This link no longer works. Ask in the group for its new one."))
    refuse_if_suspended(link.club)
    return link


def join_by_link(secret: str, user: User) -> Membership:
    """Makes the user a member of the link's club, under its lock. It never lowers a role.

    Refuses a dead link, a suspended club and a full group.
    """
    with club_write(link_behind(secret).club_id):
        link = link_behind(secret)
        if not link.club.memberships.filter(user=user).exists():
            limits.MEMBERS.check(link.club, link.club.memberships.count() + 1)
        return admit(link.club_id, user, link.role)
