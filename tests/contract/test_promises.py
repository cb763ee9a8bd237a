"""The committed document and the docs say what the code does."""

import re
from importlib import import_module
from pkgutil import walk_packages

from django.conf import settings

from games import contract
from games.text import Wording
from ledger.access import limits
from ledger.api import idempotency, paging
from ledger.api.openapi.event_data import EVENT_KINDS
from ledger.api.v1 import games
from ledger.api.v1.play import batches, rounds
from ledger.clubs import models, names
from ledger.imports.sheets import limits as sheets
from ledger.nights import attendance, organising
from ledger.refusals.codes import CODES
from ledger.reports import ordering, schedules
from ledger.webhooks import kinds, posting, subscriptions
from ledger.webhooks.models import URL_LENGTH
from tests.contract.documents import CURRENT, RELEASED, read, unannounced_breaks
from tests.servers import ROOT


def page(name):
    return (ROOT / "docs" / "apps" / name).read_text(encoding="utf-8")


def test_the_committed_document_is_current(document):
    is_current = read(CURRENT) == document
    assert is_current, "run: uv run python -m tests.contract.documents"


def test_nothing_breaks_a_client_of_the_last_release(document):
    assert unannounced_breaks(read(RELEASED), document) == []


def documented_codes():
    """Pairs of a code and its status, from its row or else its section's heading. An explanation has none."""
    for section in page("errors.md").split("\n## ")[1:]:
        for cells in (row.split("|")[1:] for row in section.splitlines() if row.startswith("|")):
            status = re.match(r"\d{3}", cells[1].strip()) or re.match(r"\d{3}", section)
            yield from ((code, status and int(status[0])) for code in re.findall(r"`(\w+)`", cells[0 if status else 1]))


def game_codes():
    """Of refusals and of explanations alike."""
    modules = [import_module(each.name) for each in walk_packages([str(ROOT / "games")], "games.")]
    values = [each for module in modules for each in vars(module).values()]
    values += [each for value in values if isinstance(value, dict) for each in value.values()]
    # Those that start `at_` only lead into another's sentence.
    return {each.code for each in values if isinstance(each, Wording) and not each.code.startswith("at_")}


def test_every_error_code_is_in_docs_errors_md_under_its_status():
    documented, ours = set(documented_codes()), {(code, status) for status, some in CODES.items() for code in some}
    listed = {code for code, _status in documented}
    assert sorted(ours - documented) == []
    assert sorted(game_codes() - listed) == []
    assert listed - {code for code, _status in ours} - game_codes() == {"older_rules_code"}


def test_every_kind_of_event_is_in_docs_events_md_and_openapi_and_webhooks_offer_only_real_ones():
    rows = [row.split("|")[1] for row in page("events.md").splitlines() if row.startswith("| `")]
    assert set(re.findall(r"`([\w.]+)`", "".join(rows))) == set(EVENT_KINDS) >= set(kinds.KINDS)


def test_the_table_of_limits_has_the_real_numbers():
    rows = [row.split("|")[1:3] for row in page("api.md").partition("## Limits")[2].split("\n\n")[1].splitlines()[2:]]
    assert [int(limit.replace(",", "")) for _what, limit in rows] == [
        *settings.REQUESTS_A_MINUTE.values(),
        *(settings.MAX_STREAMS_PER_CLUB, settings.MAX_STREAMS, limits.GUESSES_HERE.most),
        *(settings.MAX_JSON_BYTES / 1024**2, settings.MAX_JSON_DEPTH, settings.MAX_UPLOAD_BYTES / 1024**2),
        *(
            sheets.MAX_UNPACKED_BYTES / 1024**2,
            sheets.MAX_ROWS,
            sheets.MAX_CELLS,
            sheets.MAX_PLACES,
            sheets.MAX_LEFT_OUT,
            sheets.MAX_TABS,
        ),
        *(sheets.MAX_NAMES, sheets.MAX_EVENINGS, games.MOST_HANDS, batches.MOST_ROUNDS),
        *(paging.PageQuery().fields["limit"].max_value, rounds.SheetQuery().fields["last"].max_value),
        *(contract.MAX_SEATS, contract.MAX_SCORE, models.NAME_LENGTH, models.EXTERNAL_ID_LENGTH),
        *(names.REASON_LENGTH, idempotency.KEY_LENGTH, attendance.MAX_PLAYERS, organising.MAX_SEATINGS),
        *(ordering.MOST_WAITING, schedules.MOST_SCHEDULES, schedules.MOST_RECIPIENTS),
        *(subscriptions.MOST_WEBHOOKS, URL_LENGTH, posting.DEADLINE_SECONDS),
    ]
