"""Every limit on rates, on guessing and on strangers.

`NIUTALLY_THROTTLE=off` lifts all but the guesses at one user name and the number of groups.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ledger.access.askers import asker_of, kind_of_asker
from ledger.access.rate_limits import RateLimit
from ledger.clubs.models import Club
from ledger.refusals import Conflict

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Cap:
    """The most of something that a stranger's group may have."""

    most: int
    words: StrOrPromise

    def check(self, club: Club, wanted: int, at: str | None = None) -> None:
        """Refuses with 409 if the club is limited and `wanted` is too many."""
        if settings.THROTTLE and club.limited and wanted > self.most:
            lifted = gettext("Whoever runs this server can lift the limit.")
            detail = f"{str(self.words) % {'most': self.most}} {lifted}"
            raise Conflict("group_limit", detail, at=[at] if at else None, limit=self.most)


# By credential, or by address without one. Each kind of work has its own limit, so reaching one refuses nothing else.
_PER_MINUTE = _("The limit is %(most)s requests a minute.")
_TOO_MUCH = _("That is too much in one minute.")
REQUESTS = {
    "token": RateLimit("requests", lambda: settings.REQUESTS_A_MINUTE["token"], _PER_MINUTE),
    "link": RateLimit("requests", lambda: settings.REQUESTS_A_MINUTE["link"], _PER_MINUTE),
    "address": RateLimit("requests", lambda: settings.REQUESTS_A_MINUTE["address"], _PER_MINUTE),
}
HANDS = RateLimit("hands", lambda: settings.HANDS_A_MINUTE, _TOO_MUCH)
PHOTOS = RateLimit("photos", 60, _TOO_MUCH)
UPLOADED_KIBIBYTES = RateLimit("uploads", lambda: 3 * settings.MAX_UPLOAD_BYTES // 1024, _TOO_MUCH)

# By user name: at one address, and at all together. Past the second, each address gets a single try.
_LOCKED_OUT = _("Too many wrong passwords for this user name. An admin of your club can give you a password link.")
GUESSES_HERE = RateLimit("guesses", 5, _LOCKED_OUT, 15 * MINUTE, guards_a_password=True)
GUESSES_ANYWHERE = RateLimit("all guesses", 50, _LOCKED_OUT, 15 * MINUTE, guards_a_password=True)

# By address. A whole room shares one, so joining is allowed far more often, and only wrong guesses count.
NIGHT_SIGN_UPS = RateLimit("night sign-ups", 120, _TOO_MUCH)
SIGN_UPS = RateLimit("sign-ups", 30, _("One address can make %(most)s accounts an hour."), HOUR)
JOINS = RateLimit("joins", 300, _("%(most)s people an hour can join from one address."), HOUR)
NEW_GROUPS = RateLimit("groups", 30, _("One address can start %(most)s groups an hour."), HOUR)
CLUB_FILES = RateLimit(
    "club files", 10, _("One address can start %(most)s groups from files an hour, refused files included."), HOUR
)
WRONG_PASSWORDS = RateLimit("passwords", 20, _("Too many wrong passwords have come from this address."), MINUTE)
WRONG_CODES = RateLimit("codes", 20, _("Too many wrong codes have come from this address."), MINUTE)

# For each stranger.
MOST_GROUPS = 10

# For each stranger's group.
MEMBERS = Cap(200, _("This group can have %(most)s members."))
WEBHOOKS = Cap(2, _("This group can have %(most)s webhooks."))
SCHEDULES = Cap(3, _("This group can have %(most)s scheduled reports."))
RECIPIENTS = Cap(3, _("This group can email a report to %(most)s addresses."))
IMPORTED_ROUNDS = Cap(5000, _("This group can import %(most)s rounds at a time."))
SHEET_MEBIBYTES = Cap(2, _("This group can import a file of %(most)s MiB."))
SHEETS = RateLimit("sheets", 60, _("This group can have %(most)s sheets read a day, previews included."), DAY)
REPORTS = RateLimit("reports", 30, _("This group can ask for %(most)s reports a day."), DAY)
WEBHOOK_TESTS = RateLimit("webhook-tests", 60, _("This group can test or resend %(most)s messages an hour."), HOUR)


def count_request(request: HttpRequest) -> None:
    """Counts any request to the API, or refuses it with 429."""
    REQUESTS[kind_of_asker(request)].spend(asker_of(request))


def count_upload(request: HttpRequest) -> None:
    """Counts an uploaded score sheet by its size, or refuses it with 429. Every preview reads it anew."""
    UPLOADED_KIBIBYTES.spend(asker_of(request), int(request.META.get("CONTENT_LENGTH") or 0) // 1024)
