"""The one rate limiter: so much of something in a period, for each asker. `limits.py` lists the limits."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from ledger.access.models import Usage
from ledger.access.request_counts import WINDOW_SECONDS, request_counts
from ledger.clock import has_lapsed
from ledger.clubs.models import Club
from ledger.refusals import TooMany
from ledger.refusals.codes import TooManyCode


@dataclass(frozen=True, slots=True)
class RateLimit:
    """A limit of `most` for each asker, who is anything with a `str`. A function as `most` reads a setting.

    With a `period`, which begins with the first use, the count is a row, and holds across processes and restarts.
    Without one it is for the clock's minute and kept in memory, which is cheap enough for every request.
    """

    name: str
    most: int | Callable[[], int]
    words: StrOrPromise
    period: timedelta | None = None
    guards_a_password: bool = False
    """`NIUTALLY_THROTTLE=off` doesn't lift such a limit."""

    def check(self, who: object, cost: int = 1) -> None:
        """Refuses with 429 unless `who` has this much left."""
        used, wait = self.used(who)
        if self._applies and used + cost > self._most:
            code: TooManyCode
            if self.period:
                code = "locked_out" if self.guards_a_password else "allowance_spent"
                later = _("Try again in %(minutes)s min.") % {"minutes": ceil(wait / 60)}
            else:
                code, later = "rate_limited", _("Try again in %(seconds)s s.") % {"seconds": wait}
            raise TooMany(code, f"{str(self.words) % {'most': self._most}} {later}", limit=self._most, retry_after=wait)

    def count(self, who: object, cost: int = 1) -> None:
        if not self._applies:
            return
        if self.period is None:
            request_counts().add(f"{self.name}:{who}", time.time(), cost)
        elif not self._row(who).update(used=F("used") + cost):
            now = timezone.now()
            lapsed = has_lapsed("resets_at", self.period) & Q(digest=self._digest(who))
            Usage.objects.filter(lapsed | Q(resets_at__lte=now)).delete()
            first = Usage(digest=self._digest(who), used=cost, resets_at=now + self.period)
            Usage.objects.bulk_create([first], ignore_conflicts=True)

    def spend(self, who: object, cost: int = 1) -> None:
        """Counts a use, or refuses it and counts nothing."""
        self.check(who, cost)
        self.count(who, cost)

    def spend_if_limited(self, club: Club) -> None:
        if club.limited:
            self.spend(club.pk)

    def used(self, who: object) -> tuple[int, int]:
        """How much `who` has used, and the seconds until that is forgotten."""
        if self.period is None:
            now = time.time()
            used = request_counts().add(f"{self.name}:{who}", now, 0) if self._applies else 0
            return used, ceil(WINDOW_SECONDS - now % WINDOW_SECONDS)
        row = self._row(who).first() if self._applies else None
        return (row.used, max(1, ceil((row.resets_at - timezone.now()).total_seconds()))) if row else (0, 1)

    def forget(self, who: object) -> None:
        """Starts the count of a limit with a period again."""
        self._row(who).delete()

    @property
    def _most(self) -> int:
        return self.most() if callable(self.most) else self.most

    @property
    def _applies(self) -> bool:
        return settings.THROTTLE or self.guards_a_password

    def _row(self, who: object) -> QuerySet[Usage]:
        return Usage.objects.filter(~has_lapsed("resets_at", self.period or timedelta()), digest=self._digest(who))

    def _digest(self, who: object) -> str:
        """The key of `who`'s count: an HMAC, so that the database doesn't give anyone's address away."""
        return salted_hmac(f"niutally.allowance.{self.name}", str(who), algorithm="sha256").hexdigest()
