"""The committed document and the docs say what the code does."""

import re

from django.conf import settings

from games import contract
from ledger.api import idempotency, paging
from ledger.api.openapi.event_data import EVENT_KINDS
from ledger.api.v1 import games
from ledger.api.v1.play import batches, rounds
from ledger.clubs import models, names
from ledger.imports.sheets import limits as sheets
from ledger.nights import attendance, organising
from ledger.reports import ordering, schedules
from ledger.webhooks import kinds, posting, subscriptions
from ledger.webhooks.models import URL_LENGTH
from tests.contract import sources
from tests.contract.breaks import breaks
from tests.contract.documents import CURRENT, RELEASED, read


def page(name):
    return (sources.ROOT / "docs" / "apps" / name).read_text(encoding="utf-8")


def test_the_committed_document_is_current(document):
    is_current = read(CURRENT) == document
    assert is_current, "run: uv run python -m tests.contract.documents"


def test_nothing_breaks_a_client_of_the_last_release(document):
    assert breaks(read(RELEASED), document) == []


def documented_codes():
    """Pairs of a code and its status, from its row or else its section's heading. An explanation has none."""
    for section in page("errors.md").split("\n## ")[1:]:
        for cells in (row.split("|")[1:] for row in section.splitlines() if row.startswith("|")):
            status = re.match(r"\d{3}", cells[1].strip()) or re.match(r"\d{3}", section)
            yield from ((code, status and int(status[0])) for code in re.findall(r"`(\w+)`", cells[0 if status else 1]))


def test_every_error_code_is_in_docs_errors_md_under_its_status():
    documented, raised = set(documented_codes()), sources.error_codes()
    listed = {code for code, _status in documented}
    assert sorted({(code, status) for code in raised for status in raised[code]} - documented) == []
    assert sorted(sources.game_codes() - listed) == []
    assert listed - set(raised) - sources.game_codes() == {"older_rules_code"}


def test_every_kind_of_event_is_in_docs_events_md_and_openapi_and_webhooks_offer_only_real_ones():
    rows = [row.split("|")[1] for row in page("events.md").splitlines() if row.startswith("| `")]
    assert set(re.findall(r"`([\w.]+)`", "".join(rows))) == sources.event_kinds() == set(EVENT_KINDS)
    assert set(kinds.KINDS) <= sources.event_kinds()


def test_the_table_of_limits_has_the_real_numbers():
    rows = [row.split("|")[1:3] for row in page("api.md").partition("## Limits")[2].split("\n\n")[1].splitlines()[2:]]
    assert [int(limit.replace(",", "")) for _what, limit in rows] == [
        *settings.REQUESTS_A_MINUTE.values(),
        *(settings.MAX_STREAMS_PER_CLUB, settings.MAX_STREAMS, settings.AXES_FAILURE_LIMIT),
        *(settings.MAX_JSON_BYTES / 1024**2, settings.MAX_JSON_DEPTH, settings.MAX_UPLOAD_BYTES / 1024**2),
        *(sheets.MAX_UNPACKED_BYTES / 1024**2, sheets.MAX_ROWS, sheets.MAX_CELLS, sheets.MAX_TABS),
        *(sheets.MAX_NAMES, sheets.MAX_EVENINGS, games.MOST_HANDS, batches.MOST_ROUNDS),
        *(paging.PageQuery().fields["limit"].max_value, rounds.SheetQuery().fields["last"].max_value),
        *(contract.MAX_SEATS, contract.MAX_SCORE, models.NAME_LENGTH, models.EXTERNAL_ID_LENGTH),
        *(names.REASON_LENGTH, idempotency.KEY_LENGTH, attendance.MAX_PLAYERS, organising.MAX_SEATINGS),
        *(ordering.MOST_WAITING, schedules.MOST_SCHEDULES, schedules.MOST_RECIPIENTS),
        *(subscriptions.MOST_WEBHOOKS, URL_LENGTH, posting.DEADLINE_SECONDS),
    ]
