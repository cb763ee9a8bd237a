"""A night's links as outlets, which are paused when their maker goes, and whom its tables' links may name."""

from functools import partial

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ledger.access.outlets import OutletKind
from ledger.clubs.callers import Caller
from ledger.clubs.credentials import KINDS
from ledger.nights import codes
from ledger.nights.models import Attendance, Night
from ledger.play import link_limits
from ledger.play.models import Session

LABELS: dict[codes.Link, StrOrPromise] = {
    "board": _("Link to the board"),
    "signup": _("Sign-up link"),
    "results": _("Public results"),
}


def _is_in_use(link: codes.Link, night: Night) -> bool:
    """Whether anyone would miss this link. If not it simply ends, or years of nights would wait to be kept."""
    lasting = link == "results" or (link == "board" and night.is_tournament)
    return codes.has_link(night, link) and (lasting or not night.ended_at)


def _stop_links(link: codes.Link, nights: QuerySet[Night]) -> None:
    unused = [night.pk for night in nights if not _is_in_use(link, night)]
    Night.objects.filter(pk__in=unused).update(**{f"{link}_seed": "", f"{link}_digest": ""})


def _drop_link(link: codes.Link, caller: Caller, night: Night) -> None:
    codes.change_link(caller, night.pk, link, renew=False)


def _stop_codes(nights: QuerySet[Night]) -> None:
    for night in nights:
        if night.ended_at:
            codes.replace_codes(night)
        codes.end_scoring_links(night)


def _drop_codes(caller: Caller, night: Night) -> None:
    codes.replace_codes(night)
    codes.note_codes(caller, night)


def _in_the_room(session: Session) -> QuerySet[Attendance, int]:
    return Attendance.objects.filter(night__seatings__sessions__session=session).values_list("player", flat=True)


for _link, _label in LABELS.items():
    KINDS[codes.kind_of(_link)] = OutletKind(
        label=_label,
        rows=lambda club: club.nights.all(),
        worth_keeping=partial(_is_in_use, _link),
        stop=partial(_stop_links, _link),
        shown_again=True,
        destination=str,
        drop=partial(_drop_link, _link),
    )
KINDS[codes.TABLE_CODES] = OutletKind(
    label=_("Table QR codes"),
    rows=lambda club: club.nights.all(),
    worth_keeping=lambda night: not night.ended_at,
    stop=_stop_codes,
    shown_again=True,
    destination=str,
    drop=_drop_codes,
)
link_limits.in_the_room.append(_in_the_room)
