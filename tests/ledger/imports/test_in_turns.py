"""An import and its undo take the lock in turns, and are all or nothing to whoever comes between them."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from ledger.clubs import locking
from ledger.imports.importing import undo_import
from ledger.journal.models import BulkWrite, Transaction
from ledger.play import bulk_writes, hooks
from ledger.play.models import Round, Session
from ledger.refusals import Busy, Conflict, Refusal
from ledger.stats.catching_up import catch_up
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, Cast
from tests.ledger.imports.bulk import (
    ROUNDS,
    SHEET,
    TOTALS,
    TRANSACTIONS,
    import_the_sheet,
    let_time_pass,
    row_counts,
    seen_by,
    take_small_turns,
)
from tests.ledger.imports.made_up_sheets import upload

pytestmark = pytest.mark.django_db(transaction=True)


class Died(BaseException):
    """Passes every `except Exception`, as a kill does."""


@pytest.fixture
def owner(transactional_db, monkeypatch):
    take_small_turns(monkeypatch)
    member = Cast().owner
    member.table = member.open()
    return member


@pytest.fixture
def between_turns(monkeypatch):
    """Takes a function to call before each turn, with the bulk write's row."""

    def call(function):
        def pause(since):
            assert not locking._held.get()
            if row := BulkWrite.objects.first():
                function(row)

        monkeypatch.setattr(bulk_writes, "let_others_write", pause)

    return call


def once_rounds_are_written(act):
    done = []

    def at_most_once(row):
        if row.rounds_done and not done:
            done.append(True)
            act()

    return at_most_once


def die():
    raise Died


def test_readers_see_none_of_an_import_and_then_all_of_it(owner, between_turns):
    before, progress = seen_by(owner), []

    def look(row):
        progress.append(row.rounds_done)
        if len(set(progress)) > len(set(progress[:-1])):
            assert seen_by(owner) == before

    between_turns(look)
    import_the_sheet(owner.caller)
    assert sorted(set(progress)) == [0, 3, ROUNDS, TRANSACTIONS]
    assert (owner.standings(), len(owner.all("journal/"))) == (TOTALS, TRANSACTIONS)
    assert (club_findings(owner.caller.club), BulkWrite.objects.count()) == ([], 0)


def test_readers_see_none_of_an_undo_and_then_all_of_it(owner, between_turns):
    sheet = import_the_sheet(owner.caller)
    before, seen = seen_by(owner), {}

    def look(row):
        unwritten = Round._base_manager.exclude(transaction=None).count()
        if (moment := (row.state, row.rounds_done, unwritten)) not in seen:
            seen[moment] = seen_by(owner)

    between_turns(look)
    undo_import(owner.caller, sheet.pk, "错了")
    after = seen_by(owner)
    assert {("writing", 3, ROUNDS), ("published", ROUNDS, ROUNDS), ("published", ROUNDS, 2)} <= set(seen)
    for (state, _done, _unwritten), view in seen.items():
        assert view == (after if state == "published" else before)
    assert (after["standings"], after["standing"], len(after["journal"])) == ({}, 0, 2 * TRANSACTIONS)
    assert club_findings(owner.caller.club) == []


def test_the_feeds_skip_nothing_and_hold_back_no_round_that_is_played_meanwhile(owner, between_turns):
    followed = {"journal": [], "events": []}

    def follow():
        for feed, rows in followed.items():
            rows += owner.all(f"{feed}/?cursor={rows[-1]['id']}" if rows else f"{feed}/")

    def play(_row):
        played = owner.create(f"{owner.table}rounds/", BLACK_SWEEP)
        follow()
        assert followed["journal"][-1]["round"] == played["number"]
        catch_up(owner.caller.club.pk)

    between_turns(play)
    undo_import(owner.caller, import_the_sheet(owner.caller).pk)
    play(None)
    assert followed == {feed: owner.all(f"{feed}/") for feed in followed}
    assert club_findings(owner.caller.club) == []


def test_a_name_that_is_added_meanwhile_is_the_same_player(owner, between_turns):
    between_turns(once_rounds_are_written(lambda: owner.create("players/", {"name": "新甲"})))
    import_the_sheet(owner.caller)
    assert (owner.standings(), len(owner.all("players/"))) == (TOTALS, 6)
    assert club_findings(owner.caller.club) == []


def test_two_of_its_players_merged_meanwhile_stop_the_import(owner, between_turns):
    owner.post(f"{owner.table}close/")
    ids, counts = owner.ids(), row_counts()
    between_turns(once_rounds_are_written(lambda: owner.post(f"players/{ids['王']}/merge/", {"into": ids["张三"]})))
    with pytest.raises(Refusal) as refused:
        import_the_sheet(owner.caller)
    assert (refused.value.code, row_counts()) == ("player_twice", counts)


def test_a_rule_for_imported_rounds_can_refuse_the_whole(owner, monkeypatch):
    def not_the_second_evening(session, settings):
        if settings[0].day.day == 8:
            raise Conflict("not_then", f"{len(settings)} rounds")

    rule = hooks.Rule(kinds={hooks.Kind.IMPORTED}, check=not_the_second_evening, concerns=bool)
    monkeypatch.setattr(hooks, "rules", [*hooks.rules, rule])
    counts = row_counts()
    with pytest.raises(Conflict, match="2 rounds"):
        import_the_sheet(owner.caller)
    assert row_counts() == counts


def test_a_round_that_an_undo_holds_is_corrected_later_and_one_it_has_yet_to_reach_now(owner, between_turns):
    sheet = import_the_sheet(owner.caller)
    first, second = (f"sessions/{each}/rounds/1/" for each in owner.get(f"imports/{sheet.pk}/")["sessions"])
    correction = {"scores": [3, -1, -1, -1], "reason": "记错了"}

    def correct():
        assert owner.put(first, correction, expect=503)["code"] == "busy"
        owner.put(second, correction)

    between_turns(once_rounds_are_written(correct))
    undo_import(owner.caller, sheet.pk)
    assert (owner.get(first)["version"], owner.get(second)["version"], owner.standings()) == (2, 3, {})
    assert club_findings(owner.caller.club) == []


def test_an_import_taken_for_dead_cannot_be_published(owner, between_turns):
    counts = row_counts()
    between_turns(once_rounds_are_written(lambda: (let_time_pass(), bulk_writes.clear_up_dead_writes())))
    with pytest.raises(Busy):
        import_the_sheet(owner.caller)
    assert row_counts() == counts


def test_a_key_gives_the_same_answer_to_an_import_and_an_undo_made_in_turns(owner):
    first, again = (upload(owner, SHEET.encode(), key="one") for _ in "12")
    assert (first, len(first["rounds"]), owner.standings()) == (again, ROUNDS, TOTALS)
    path = f"imports/{first['import']['id']}/undo/"
    first, again = (owner.post(path, headers={"Idempotency-Key": "two"}) for _ in "12")
    assert (first, owner.standings(), BulkWrite.objects.count()) == (again, {}, 0)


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


def test_a_backup_made_in_the_middle_restores_without_the_import(owner, between_turns, tmp_path):
    counts, file = row_counts(), tmp_path / "backup"
    between_turns(once_rounds_are_written(lambda: call_command("backup", file)))
    import_the_sheet(owner.caller)
    call_command("flush", interactive=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk_writes, "let_others_write", lambda since: None)
        call_command("restore", file)
    assert row_counts() == counts


def test_only_rows_that_were_never_published_can_be_deleted(owner, between_turns):
    owner.create(f"{owner.table}rounds/", BLACK_SWEEP)
    between_turns(once_rounds_are_written(die))
    with pytest.raises(Died):
        import_the_sheet(owner.caller)
    row, published = BulkWrite.objects.get(), Transaction.objects.get().pk

    def refused(statement):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)

    refused(f"DELETE FROM journal_entry WHERE transaction_id >= {row.first_id}")
    refused(f"UPDATE journal_bulkwrite SET first_id = {published}")
    BulkWrite.objects.update(state="discarding")
    refused(f"DELETE FROM journal_entry WHERE transaction_id = {published}")
    refused("UPDATE journal_bulkwrite SET state = 'published'")
    refused("DELETE FROM journal_bulkwrite")
    bulk_writes.clear_up(BulkWrite.objects.all())
    with pytest.raises(IntegrityError, match="append-only"):
        BulkWrite.objects.create(club=row.club, holding_club=row.club, first_id=published, gap_start=0, round_count=0)


def test_the_admin_sees_how_far_it_has_got(owner, between_turns):
    def progress():
        return owner.browser.get("/admin/imports/sheetimport/progress/").json()["under_way"]

    seen = []
    between_turns(once_rounds_are_written(lambda: seen.append(progress())))
    sheet = import_the_sheet(owner.caller)
    between_turns(once_rounds_are_written(lambda: seen.append(progress())))
    for _click in "12":
        assert owner.browser.post(f"/admin/imports/sheetimport/{sheet.pk}/undo/").status_code == 302
    assert seen == [{"text": "Importing: 3 of 6", "percent": 50}, {"text": "Undoing: 3 of 5", "percent": 60}]
    assert (progress(), owner.standings()) == (None, {})
