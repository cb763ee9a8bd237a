"""One table of every route and who may call it. It is the sum of the modules in `areas/`.

An area has `ROWS`, and may have `furnish(cast, ids)`, which makes one of each thing that its routes need and adds
their ids to `ids`. `core` is furnished first. A row's route is its URL pattern with each parameter as `{name}`, filled
in from `ids` by that name, or by the one given in `Row.ids`. Put MARK in the names of what you make: the test looks for
it in whatever is shown to people outside the club.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

MARK = "◆"
ROLES = VIEWER, SCORER, ADMIN, OWNER = "viewer", "scorer", "admin", "owner"
ANYONE = "anyone"
"""Needs no credentials, or has its secret in the address."""
SIGNED_IN = "signed in"
"""Any member of any club."""


@dataclass(frozen=True)
class Row:
    method: str
    route: str
    who: str
    """The lowest role that gets `status`, or ANYONE, or SIGNED_IN."""
    status: int = 200
    body: dict | Callable | None = None
    """Or a function of `ids`. It goes as JSON to the API, and as a form to a page."""
    query: str = ""
    ids: dict = field(default_factory=dict)
    """Parameters that are filled in from `ids` under another name."""
    at_table: bool = False
    """Whether a table link to the session `session_id` may call it too."""
    account_only: bool = False
    """Whether it takes only a user token or a cookie, and refuses a club's token of any role."""
    multipart: bool = False

    def __str__(self):
        return f"{self.method} /{self.route}"


def api(method, route, who, status=200, body=None, **more):
    return Row(method, "api/v1/clubs/{slug}/" + route, who, status, body, **more)


def admin_page(route, status=200, **more):
    return Row("GET", "admin/" + route, ADMIN, status, **more)


def admin_model(model, id_name, *, row_pages=(), list_pages=()):
    """A model's list, the page of the row `ids[id_name]`, and the pages under each. `model` is as "play/session"."""
    return [
        *(admin_page(f"{model}/{page}") for page in ("", *(f"{page}/" for page in list_pages))),
        *(admin_page(f"{model}/{{object_id}}/{page}/", ids={"object_id": id_name}) for page in ("change", *row_pages)),
    ]


def areas():
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "areas")])]
    return [importlib.import_module(f"tests.access.areas.{name}") for name in sorted(names, key="core".__ne__)]
