"""Who may use the admin, and for which club. Memberships alone decide."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from ledger.access.browsers import sign_in_of
from ledger.clubs.callers import Caller
from ledger.clubs.models import Membership
from ledger.clubs.roles import Role

CURRENT_CLUB = "admin_club"


def admin_callers(request: HttpRequest) -> list[Caller]:
    """The signed-in user's `Caller` in each club that they own or administer, unless it is suspended."""
    if not hasattr(request, "admin_callers"):
        user_id = request.user.pk
        held = Membership.objects.filter(user=user_id, role__in=[Role.OWNER, Role.ADMIN], club__suspended=False)
        held = held.select_related("club")
        device = sign_in_of(request).device
        who: dict[str, Any] = {"user_id": user_id, "credential": device.credential if device else ""}
        callers = [Caller(each.club, Role(each.role), f"user:{user_id}", **who) for each in held.order_by("id")]
        request.admin_callers = callers  # type: ignore[attr-defined]
    return request.admin_callers  # type: ignore[attr-defined,no-any-return]


def caller_of(request: HttpRequest) -> Caller:
    """The signed-in user's `Caller` in their current club. Raises PermissionDenied if they administer none."""
    callers = admin_callers(request)
    if not callers:
        raise PermissionDenied
    return next((each for each in callers if each.club.slug == request.session.get(CURRENT_CLUB)), callers[0])


def switch_club(request: HttpRequest, slug: str) -> bool:
    """Makes this the session's current club. Returns False if the user doesn't administer it."""
    if not any(each.club.slug == slug for each in admin_callers(request)):
        return False
    if request.session.get(CURRENT_CLUB) != slug:
        request.session[CURRENT_CLUB] = slug
    return True
