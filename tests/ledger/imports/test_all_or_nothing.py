"""An import is planned without the lock, and is then one transaction. So is its undo."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from ledger.clubs.locking import holds_lock
from ledger.imports import importing, writing
from ledger.imports.undoing import undo_import
from ledger.play.models import Session
from ledger.refusals import Refusal
from ledger.upkeep.verifying import club_findings
from tests.benchmarks.heavy_jobs import made_up_sheet
from tests.ledger.imports.bulk import ROUNDS, SHEET, TOTALS, TRANSACTIONS, import_the_sheet, row_counts, seen_by
from tests.ledger.imports.made_up_sheets import upload


@pytest.fixture
def owner(api):
    api.table = api.open()
    return api


@pytest.fixture
def once_settled(owner, monkeypatch):
    """Takes something to happen after the next import has been settled, and before it has the lock."""

    def arrange(act):
        def settle_and_act(*arguments):
            monkeypatch.undo()
            ready = importing.settle_import(*arguments)
            assert not holds_lock(owner.caller.club.pk)
            act()
            return ready

        monkeypatch.setattr(importing, "settle_import", settle_and_act)

    return arrange


def test_a_name_that_is_added_meanwhile_is_the_same_player(owner, once_settled):
    once_settled(lambda: owner.create("players/", {"name": "新甲"}))
    import_the_sheet(owner.caller)
    assert (owner.standings(), len(owner.all("players/")), len(owner.all("journal/"))) == (TOTALS, 6, TRANSACTIONS)
    assert club_findings(owner.caller.club) == []


def test_two_of_its_players_merged_meanwhile_stop_the_import(owner, once_settled):
    owner.post(f"{owner.table}close/")
    ids, counts = owner.ids(), row_counts()
    once_settled(lambda: owner.post(f"players/{ids['王']}/merge/", {"into": ids["张三"]}))
    with pytest.raises(Refusal) as refused:
        import_the_sheet(owner.caller)
    assert (refused.value.code, row_counts()) == ("player_twice", counts)


def test_the_same_sheet_imported_meanwhile_is_found_under_the_lock(owner, once_settled):
    once_settled(lambda: import_the_sheet(owner.caller))
    with pytest.raises(Refusal) as refused:
        import_the_sheet(owner.caller)
    assert (refused.value.code, owner.standings()) == ("already_imported", TOTALS)


def test_a_failure_at_the_last_statement_leaves_nothing(owner, monkeypatch):
    def disk_is_full(*_arguments):
        raise OSError("the disk is full")

    before = seen_by(owner), row_counts()
    monkeypatch.setattr(writing, "announce_all", disk_is_full)
    with pytest.raises(OSError, match="disk"):
        import_the_sheet(owner.caller)
    assert (seen_by(owner), row_counts()) == before


def test_an_undo_voids_a_corrected_round_and_leaves_one_that_is_void(owner):
    sheet = import_the_sheet(owner.caller)
    first, second = (f"sessions/{each}/rounds/1/" for each in owner.get(f"imports/{sheet.pk}/")["sessions"])
    owner.put(first, {"scores": [3, -1, -1, -1], "reason": "记错了"})
    owner.post(f"{second}void/", {"reason": "没打"})
    undo_import(owner.caller, sheet.pk, "错了")
    histories = [[each["reason"] for each in owner.get(path)["history"]] for path in (first, second)]
    assert (histories, owner.standings()) == ([["", "记错了", "错了"], ["", "没打"]], {})
    assert club_findings(owner.caller.club) == []


def test_a_sheet_long_enough_for_the_bulk_statements_is_stored_swapped_and_undone(owner):
    done = upload(owner, made_up_sheet("甲乙丙丁", 237, 130, date(2020, 1, 1)))
    session, totals = f"sessions/{done['id']}/", [sum(column) for column in zip(*done["rounds"][:130], strict=True)]
    pair = [each["player"] for each in done["totals"][:2]]
    owner.post(f"{session}swap/", {"players": pair, "first": 1, "last": 130, "reason": "坐错了"})
    assert list(owner.totals(session).values()) == [totals[1], totals[0], *totals[2:]]
    assert club_findings(owner.caller.club) == []
    owner.post(f"imports/{done['import']['id']}/undo/")
    assert (owner.standings(), club_findings(owner.caller.club)) == ({}, [])


def test_a_key_gives_the_same_answer_to_an_import_and_an_undo(owner):
    first, again = (upload(owner, SHEET.encode(), key="one") for _ in "12")
    assert (first, len(first["rounds"]), owner.standings()) == (again, ROUNDS, TOTALS)
    path = f"imports/{first['import']['id']}/undo/"
    first, again = (owner.post(path, headers={"Idempotency-Key": "two"}) for _ in "12")
    assert (first, owner.standings()) == (again, {})


def test_an_imported_session_ends_on_its_own_day_and_is_void_once_undone_unless_it_was_added_to(owner):
    sheet = import_the_sheet(owner.caller)
    plain, added_to = (f"sessions/{each}/" for each in owner.get(f"imports/{sheet.pk}/")["sessions"])
    assert owner.get(plain)["closed_at"].startswith("2024-03-01")
    owner.create(f"{added_to}adjustments/", {"player": owner.ids()["王"], "amount": 3, "reason": "奖励"})
    undo_import(owner.caller, sheet.pk)
    assert (owner.get(plain)["voided"], owner.get(added_to)["voided"]) == (True, False)

    # As the release left them, with an import that stands beside them.
    import_the_sheet(owner.caller)
    Session.objects.update(voided_at=None)
    migration = import_module("ledger.imports.migrations.0003_void_undone_sessions")
    migration.void_undone_sessions(apps, connection.schema_editor())
    assert [f"sessions/{each.pk}/" for each in Session.objects.exclude(voided_at=None)] == [plain]


def test_a_second_click_on_undo_changes_nothing(owner):
    sheet = import_the_sheet(owner.caller)
    for _click in "12":
        assert owner.browser.post(f"/admin/imports/sheetimport/{sheet.pk}/undo/").status_code == 302
    assert (owner.standings(), len(owner.all("journal/"))) == ({}, 2 * TRANSACTIONS)
