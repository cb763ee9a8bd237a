from datetime import date, datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.models import Club
from ledger.refusals import Invalid

YEARS = range(1970, 2200)


def club_moment(club: Club, given: date | datetime | None, field: str) -> datetime:
    """Turns a given time into an aware one, or gives now for None. Refuses a year out of range.

    A time with no offset is in the club's zone, and a bare date is the start of that club day.
    """
    if given is None:
        return timezone.now()
    if given.year not in YEARS:
        detail = _("“%(field)s” must lie between the years %(first)s and %(last)s.")
        raise Invalid("out_of_range", detail % {"field": field, "first": YEARS[0], "last": YEARS[-1]}, at=[field])
    if not isinstance(given, datetime):
        return club.start_of(given)
    return given if given.tzinfo else given.replace(tzinfo=club.zone)
