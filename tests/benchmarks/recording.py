"""Recording rounds over HTTP on PostgreSQL with 8 clients, beside a textbook viewset."""

import signal
import sys
import tempfile
from statistics import median

from tests.benchmarks.load import A_ROUND, Phone, keep_posting
from tests.postgres import own_postgres
from tests.servers import ROOT, Installation

CLIENTS = 8
PASSES = 5
SECONDS = 2
TARGETS = {"across clubs": 2.2, "in one club": 1.5}
TEXTBOOK = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.textbook.settings", "PYTHONPATH": str(ROOT)}


def rate(targets, body):
    load = keep_posting(targets, body, SECONDS)
    assert set(load.statuses) == {201}, load.statuses
    return load.rate


def compare(installation, tokens):
    """Our rate and its ratio to the textbook's, with a table for each client, spread over the clubs of `tokens`."""
    ours, theirs = [], []
    for client in range(CLIENTS):
        slug = list(tokens)[client % len(tokens)]
        phone = Phone(installation.port, tokens[slug])
        ours.append((phone, f"/api/v1/clubs/{slug}/sessions/{phone.open_table(slug, client)}/rounds/"))
        theirs.append((phone, f"/textbook/{phone.open_table(slug, client)}/rounds/"))
    _warm_up, *passes = [(rate(ours, A_ROUND), rate(theirs, {"entered": A_ROUND})) for _ in range(PASSES + 1)]
    return median(our for our, _their in passes), median(our / their for our, their in passes)


def main():
    with own_postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        installation = Installation(folder, postgres.url(), NIUTALLY_THROTTLE="off", **TEXTBOOK)
        tokens = {f"club{index}": installation.create_club(f"club{index}") for index in range(CLIENTS)}
        installation.start("--processes", "2", command="web")
        try:
            spread = compare(installation, tokens)
            together = compare(installation, {"club0": tokens["club0"]})
        finally:
            installation.stop(signal.SIGTERM)
    print(f"8 tables in 8 clubs: {spread[0]:.0f} rounds/s, {spread[1]:.2f}x the textbook viewset")
    print(f"8 tables in 1 club:  {together[0]:.0f} rounds/s, {together[1]:.2f}x the textbook viewset")
    return int(spread[1] < TARGETS["across clubs"] or together[1] < TARGETS["in one club"])


if __name__ == "__main__":
    sys.exit(main())
