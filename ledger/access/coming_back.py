"""Letting back in a member who has no way into their account.

The membership moves to another account, and nobody is signed in to the old one. So an admin's help can't lead into the
member's other clubs, now or later. History shows who let the new account in.
"""

from django.utils.translation import gettext as _

from ledger.access.joining import give_new_secret, renew_join_link
from ledger.clubs.accounts import add_named_user
from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.history import public_name
from ledger.clubs.links import NewLink, Purpose, end_links, make_link, redeeming
from ledger.clubs.locking import club_write
from ledger.clubs.members import admit, get_member, remove_member
from ledger.clubs.models import NAME_LENGTH, Membership, OneTimeLink, User
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.refusals import Conflict, Forbidden, Invalid


def way_back_link(caller: Caller, member_id: int, *, renew: bool = True, secret: Secret | None = None) -> NewLink:
    """Makes a link that moves a membership to whoever opens it, and ends any earlier one, under the club's lock.

    With `renew` the join link is made anew, or the lost phone could join again. Refuses anyone but an admin, a member
    who outranks them, and their own membership.
    """
    caller.require(Role.ADMIN)
    with club_write(caller.club.pk):
        member = get_member(caller, member_id)
        caller.require(member.role)
        if member.user_id == caller.user_id:
            raise Forbidden("own_account", _("You can't let yourself back in. Ask another admin."))
        end_links(OneTimeLink.objects.filter(member=member))
        if renew:
            renew_join_link(caller, member)
        whose = {"member": member, "user": member.user, "role": member.role}
        return make_link(caller, Purpose.INVITATION, secret, renews_join_link=renew, **whose)


def come_back(secret: str, user: User | None) -> Membership:
    """Spends a way-back link to give its member's role and player to this account, or to a new one of the same name.

    Refuses a dead link, a link of another kind, and an account that is another member of the club.
    """
    with redeeming(secret) as link:
        if (lost := link.member) is None:
            raise Invalid("wrong_link", _("This link is for something else."))
        if user:
            require_may_take_over(user, lost, link.made_by_id)
        link.used_by = user or add_named_user(public_name(lost.user, lost.player) or lost.user.username[:NAME_LENGTH])
        if link.used_by == lost.user:
            return lost
        member = admit(lost.club_id, link.used_by, lost.role)
        remove_member(system_caller(lost.club), lost.pk)
        member.player_id = lost.player_id
        member.save(update_fields=["player"])
        if link.renews_join_link and Role(lost.role).covers(Role.ADMIN):
            # Until now an admin's lost phone could read the renewed link too.
            give_new_secret(lost.club)
        return member


def require_may_take_over(user: User, lost: Membership, maker_id: int | None = None) -> None:
    """Refuses the link's maker and every other member, who would become this one and drop them from the club."""
    if user.pk == maker_id:
        raise Invalid("own_link", _("You made this link. Send it to the member who has lost their phone."))
    if user != lost.user and user.memberships.filter(club=lost.club_id).exists():
        detail = _(
            "This phone is already in the group as %(you)s, so it can't become someone else. "
            "If you joined twice, first leave the group under Me, then Account."
        )
        raise Conflict("already_member", detail % {"you": user})
