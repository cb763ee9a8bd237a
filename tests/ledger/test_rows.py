"""The plain statements agree with the ORM, and the write path stays short."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.clubs.models import ApiToken, Club
from ledger.db import rows
from ledger.events.models import Event
from ledger.play.models import Round, Session
from tests.cast import BLACK_SWEEP


def typed_values(row):
    return [(type(value), value) for value in (getattr(row, field.attname) for field in row._meta.concrete_fields)]


def test_find_reads_what_the_orm_reads(api):
    api.create(api.open(title="周五 %s") + "rounds/", BLACK_SWEEP)

    for model in (ApiToken, Club, Round, Session):
        expected = model.objects.get()
        assert [typed_values(row) for row in rows.find(model, id=[expected.pk, 2**70])] == [typed_values(expected)]
    assert rows.find(Club, id=[]) == rows.find(Club, slug="' OR 1=1 --") == []


def test_insert_gives_each_row_its_own_id_across_statements(cast):
    events = [
        Event(club=cast.club, kind="test", data={"index": index}) for index in range(2 * rows.ROWS_PER_STATEMENT + 1)
    ]
    rows.insert(events)

    assert [typed_values(row) for row in Event.objects.order_by("id")] == [typed_values(row) for row in events]


def statements(request):
    with CaptureQueriesContext(connection) as queries:
        request()
    return sum("SAVEPOINT" not in each["sql"] and "advisory" not in each["sql"] for each in queries)


def test_the_number_of_statements_doesnt_grow_with_a_session(api):
    session = api.open()
    for _ in range(2):
        api.create(session + "rounds/", BLACK_SWEEP)

    for key in "ab":
        assert (
            statements(lambda key=key: api.create(session + "rounds/", BLACK_SWEEP, headers={"Idempotency-Key": key}))
            == 17
        )
        assert statements(lambda: api.get(session + "sheet/")) == 10
        assert statements(lambda: api.get("sessions/")) == 6
        assert statements(lambda: api.get("journal/")) == 8
        api.create(session + "rounds/batch/", {"rounds": [BLACK_SWEEP] * 20})
        api.open()
