"""Reading server-sent events from a real server."""

import json
from contextlib import contextmanager


def events_in(lines):
    """Each as `{"id", "event", "data"}`."""
    fields = {}
    for line in lines:
        if line and not line.startswith(":"):
            name, _, value = line.partition(": ")
            fields[name] = value
        elif not line and fields:
            yield {"id": int(fields["id"]), "event": fields["event"], "data": json.loads(fields["data"])}
            fields = {}


@contextmanager
def listening(client, path, **options):
    """An httpx client's stream, with its `ready` event already read."""
    with client.stream("GET", path, **options) as response:
        assert response.status_code == 200, response.read()
        events = events_in(response.iter_lines())
        assert next(events)["event"] == "ready"
        yield events
