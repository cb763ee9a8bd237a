"""The page that tells players what is stored, and how to have it removed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ledger.deleting import erasures
from ledger.pad.pages import pad_page


@require_safe
@pad_page
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "deleted_days": settings.DELETED_DAYS,
        "erasing_days": erasures.KEPT.days,
        # The backup that replaces the last one to hold something may come a day later.
        "backup_days": settings.BACKUP_DAYS and settings.BACKUP_DAYS + 1,
    }
    return render(request, "pad/privacy.html", context)
