"""The OpenAPI document, and the page that shows it."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerView
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.openapi.document import document
from ledger.api.routes import PublicView


class Document(PublicView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(document())


site_urlpatterns = [
    path("schema/", Document.as_view(), name="api-schema"),
    path("docs/", SpectacularSwaggerView.as_view(url_name="api-schema"), name="api-docs"),
]
