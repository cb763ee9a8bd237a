"""Every limit on strangers and on guessing. `NIUTALLY_THROTTLE=off` lifts all but the number of groups."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ledger.access.models import Usage
from ledger.clubs.models import Club
from ledger.refusals import Conflict, TooMany

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Allowance:
    """A limit of `most` uses in a period that begins with the first use.

    The count is a row, so it holds across processes and restarts.
    """

    name: str
    most: int
    period: timedelta
    words: StrOrPromise

    def check(self, who: object) -> None:
        """Refuses with 429 if `who` has none left."""
        if settings.THROTTLE and (spent := self._running(who).filter(used__gte=self.most).first()):
            wait = max(1, ceil((spent.resets_at - timezone.now()).total_seconds()))
            later = gettext("Try again in %(minutes)s min.") % {"minutes": ceil(wait / 60)}
            detail = f"{str(self.words) % {'most': self.most}} {later}"
            raise TooMany("allowance_spent", detail, limit=self.most, retry_after=wait)

    def count(self, who: object) -> None:
        if settings.THROTTLE and not self._running(who).update(used=F("used") + 1):
            now = timezone.now()
            Usage.objects.filter(resets_at__lte=now).delete()
            first = Usage(digest=self._digest(who), used=1, resets_at=now + self.period)
            Usage.objects.bulk_create([first], ignore_conflicts=True)

    def spend(self, who: object) -> None:
        self.check(who)
        self.count(who)

    def spend_if_limited(self, club: Club) -> None:
        if club.limited:
            self.spend(club.pk)

    def _running(self, who: object) -> QuerySet[Usage]:
        return Usage.objects.filter(digest=self._digest(who), resets_at__gt=timezone.now())

    def _digest(self, who: object) -> str:
        """The key of `who`'s count: an HMAC, so that the database doesn't give anyone's address away."""
        return salted_hmac(f"niutally.allowance.{self.name}", str(who), algorithm="sha256").hexdigest()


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


# By address. A whole room shares one, so joining is allowed far more often, and only wrong guesses count.
SIGN_UPS = Allowance("sign-ups", 30, HOUR, _("One address can make %(most)s accounts an hour."))
JOINS = Allowance("joins", 300, HOUR, _("%(most)s people an hour can join from one address."))
NEW_GROUPS = Allowance("groups", 30, HOUR, _("One address can start %(most)s groups an hour."))
WRONG_PASSWORDS = Allowance("passwords", 20, MINUTE, _("Too many wrong passwords have come from this address."))
WRONG_CODES = Allowance("codes", 20, MINUTE, _("Too many wrong codes have come from this address."))

# For each stranger.
MOST_GROUPS = 10

# For each stranger's group.
MEMBERS = Cap(200, _("This group can have %(most)s members."))
WEBHOOKS = Cap(2, _("This group can have %(most)s webhooks."))
SCHEDULES = Cap(3, _("This group can have %(most)s scheduled reports."))
RECIPIENTS = Cap(3, _("This group can email a report to %(most)s addresses."))
IMPORTED_ROUNDS = Cap(5000, _("This group can import %(most)s rounds at a time."))
SHEET_MEBIBYTES = Cap(2, _("This group can import a file of %(most)s MiB."))
SHEETS = Allowance("sheets", 60, DAY, _("This group can have %(most)s sheets read a day, previews included."))
REPORTS = Allowance("reports", 30, DAY, _("This group can ask for %(most)s reports a day."))
WEBHOOK_TESTS = Allowance("webhook-tests", 60, HOUR, _("This group can test or resend %(most)s messages an hour."))
