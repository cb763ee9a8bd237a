"""The public link as an outlet, which is paused when the admin who made it goes."""

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import OutletKind
from ledger.clubs.credentials import KINDS
from ledger.stats.models import PublicLink
from ledger.stats.public_link import revoke_public_link

KINDS["publiclink"] = OutletKind(
    label=_("Public standings"),
    rows=lambda club: PublicLink.objects.filter(club=club),
    worth_keeping=lambda link: link.paused_at is None,
    destination=lambda link: gettext("Anyone who has the link"),
    stop=lambda links: links.update(paused_at=timezone.now()),
    resume=lambda caller, link: PublicLink.objects.filter(pk=link.pk).update(paused_at=None),
    drop=lambda caller, link: revoke_public_link(caller),
)
