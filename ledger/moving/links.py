"""An address that downloads a report with no cookie, since WeChat hands downloads to a browser that has none.

Nothing is stored. It is signed, lasts a few minutes, and works only while the device that asked could download too.
"""

from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext as _

from ledger.access.devices import is_signed_in
from ledger.access.models import Device
from ledger.clubs.callers import member_caller, refuse_if_shut
from ledger.refusals import Missing
from ledger.reports.models import Report
from ledger.reports.ordering import get_report

LIFETIME = timedelta(minutes=15)
_SALT = "niutally.download"


def download_secret(device: Device, report: Report) -> str:
    return signing.dumps([device.pk, report.club.slug, report.pk], salt=_SALT)


def report_behind(secret: str) -> Report:
    """The report that a link leads to. Refuses one that is old, and one whose maker has since lost the report."""
    try:
        device_id, slug, report_id = signing.loads(secret, salt=_SALT, max_age=LIFETIME)
    except signing.BadSignature:
        raise _dead() from None
    device = Device.objects.select_related("user").filter(pk=device_id).first()
    if not (device and is_signed_in(device) and (caller := member_caller(device.user, slug))):
        raise _dead()
    refuse_if_shut(caller.club)
    return get_report(caller, report_id)


def _dead() -> Missing:
    return Missing("link_dead", _("This download link has expired. Go back to the group, and ask for the file again."))
