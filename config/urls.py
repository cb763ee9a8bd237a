from django.contrib import admin
from django.urls import include, path

from config import hosts
from ledger.api import health, problems
from ledger.pad.privacy import privacy

urlpatterns = [
    path("healthz", health.alive, name="healthz"),
    path("readyz", health.ready, name="readyz"),
    path("api/v1/", include("ledger.api.v1.urls")),
    path("admin/", admin.site.urls),
    path("privacy/", privacy, name="privacy"),
    path("", include("ledger.pad.urls")),
    path("", include("ledger.pad.people_pages")),
    path("", include("ledger.signin.urls")),
]

handler400 = hosts.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
