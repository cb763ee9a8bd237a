"""Who is asking, and how history remembers them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from ledger.clubs.models import Club, Membership, User
from ledger.clubs.roles import Role
from ledger.refusals import Forbidden, Missing

SYSTEM = "system"
# The kinds of credential that an app holds: an API token, and a user token for one club.
TOKEN, CLUB_DEVICE = "token", "clubdevice"


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is calling a service function: their club, their role, and the id that history stores."""

    club: Club
    role: Role
    actor: str
    """What history stores: `user:3`, `token:5`, `link:8`, `seat:2` or `system`. Never a name."""
    user_id: int | None = None
    session_id: int | None = None
    """Set for a credential that is good for one session alone."""
    deal_id: int | None = None
    """Set, with `session_id`, for a seat's token: it is good for one refereed round alone."""
    credential: str = ""
    """What the request came with, such as `device:12` or `token:5`. Whatever the caller makes ends with it."""

    @property
    def is_app(self) -> bool:
        """Whether this is an app's token, which acts in one club and must not reach its maker's account."""
        return self.credential.partition(":")[0] in (TOKEN, CLUB_DEVICE)

    def require(self, role: str) -> None:
        """Refuses with 403 unless the caller has this role or a higher one."""
        if not self.role.covers(role):
            detail = _("This needs the role “%(needed)s”, and yours is “%(role)s”.")
            raise Forbidden("role_too_low", detail % {"needed": Role(role).label, "role": self.role.label})


def no_such_club(slug: str) -> Missing:
    return Missing("club_not_found", _("You have no club with the short name “%(slug)s”.") % {"slug": slug[:64]})


def refuse_if_shut(club: Club) -> None:
    """Refuses a hidden club with 404, and a suspended one with 403. Every way into a club calls this."""
    if club.hidden_at:
        raise no_such_club(club.slug)
    if club.suspended:
        raise Forbidden("club_suspended", _("Whoever runs this server has suspended this group. Nothing is deleted."))


def system_caller(club: Club) -> Caller:
    """The caller for a command or a background task, which may do all that an owner may."""
    return Caller(club, Role.OWNER, SYSTEM)


def member_caller(user: User, slug: str, credential: str = "") -> Caller | None:
    """The user in their role in that club, or None if they aren't a member."""
    membership = Membership.objects.select_related("club").filter(user=user, club__slug=slug).first()
    if membership is None:
        return None
    return Caller(membership.club, Role(membership.role), f"user:{user.pk}", user.pk, credential=credential)
