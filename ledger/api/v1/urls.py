from django.urls import include, path
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

from ledger.api.v1 import (
    access,
    adjustments,
    batches,
    club,
    corrections,
    deal_seats,
    deals,
    events,
    games,
    journal,
    overview,
    player_stats,
    players,
    report_schedules,
    reports,
    rounds,
    seasons,
    sessions,
    standings,
    streams,
    table_links,
    webhooks,
)

in_a_club = [
    *club.urlpatterns,
    *players.urlpatterns,
    *sessions.urlpatterns,
    *table_links.urlpatterns,
    *rounds.urlpatterns,
    *batches.urlpatterns,
    *corrections.urlpatterns,
    *deals.urlpatterns,
    *deal_seats.urlpatterns,
    *adjustments.urlpatterns,
    *standings.urlpatterns,
    *seasons.urlpatterns,
    *overview.urlpatterns,
    *player_stats.urlpatterns,
    *journal.urlpatterns,
    *reports.urlpatterns,
    *report_schedules.urlpatterns,
    *access.urlpatterns,
    *events.urlpatterns,
    *streams.urlpatterns,
    *webhooks.urlpatterns,
]

urlpatterns = [
    *games.urlpatterns,
    path("clubs/<slug:slug>/", include(in_a_club)),
    path("standings/<slug:secret>/", standings.PublicStandings.as_view()),
    path("me/", club.Me.as_view()),
    path("schema/", SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2]), name="api-schema"),
    path("docs/", SpectacularSwaggerView.as_view(url_name="api-schema"), name="api-docs"),
]
