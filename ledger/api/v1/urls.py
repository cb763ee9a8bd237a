"""Every route of the API. A module's `urlpatterns` go under `clubs/{slug}/`, and its `site_urlpatterns` at the top."""

import pkgutil
from importlib import import_module

from django.urls import URLPattern, include, path

from ledger.api import v1

_names = [module.name for module in pkgutil.walk_packages(v1.__path__, f"{v1.__name__}.")]
# Routes are tried in order, and most requests are for a round.
_names.sort(key=lambda name: name != f"{v1.__name__}.play.rounds")
_modules = [import_module(name) for name in _names if name != __name__]


def _routes(attribute: str) -> list[URLPattern]:
    return [route for module in _modules for route in getattr(module, attribute, ())]


urlpatterns = [path("clubs/<slug:slug>/", include(_routes("urlpatterns"))), *_routes("site_urlpatterns")]
