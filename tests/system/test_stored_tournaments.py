"""Tournaments that a release stored are mended as they are opened, and an ended one keeps its result."""

import json

import pytest

from tests.servers import ROOT
from tests.system.test_stored_formats import unpack, within

pytestmark = pytest.mark.slow
STORED = ROOT / "tests" / "fixtures" / "tournaments-2"


def test_stored_slips_and_signups_are_mended(installation, tmp_path):
    expected = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))
    announced, first_table = expected["announced"], expected["first_table"]
    for row in announced["rows"]:
        row["rounds"] = 16 if row["finalist"] else 8
    installation.run("restore", unpack(STORED, "backup", tmp_path))
    installation.run("rebuild_statistics")

    with installation.start(command="web").client(expected["token"]) as club:

        def rounds(path):
            return {row["player"]: row["rounds"] for row in club.get(path).json()["results"]}

        assert within(club.get("nights/1/result/").json(), announced) == announced
        assert rounds("standings/?game=niugui") == {row["player"]: row["rounds"] for row in announced["rows"]}
        assert list(rounds("ratings/").values()) == [1] * 4
        honours = club.get(f"players/{announced['rows'][0]['player']}/stats/?game=niugui").json()["honours"]
        assert honours[0]["place"] == 1

        night = club.get("nights/2/").json()
        assert [each["checked_in"] for each in club.get("nights/2/signups/").json()["results"]] == [True]
        assert [each["team"] for each in night["entrants"]] == ["红"] and night["warning_codes"] == ["slip_owed"]
        everyone = [*first_table, night["plan"][0][0][0]]
        totals = [{"player": each, "total": total} for each, total in zip(everyone, [4, 3, 2, 1, -10], strict=True)]
        assert club.put("nights/2/seatings/1/tables/1/slip/", json={"totals": totals}).is_success
        voided = night["schedule"][0]["sessions"][1]["session"]
        assert club.post(f"sessions/{voided}/rounds/1/restore/", json={"reason": "it was right"}).is_success
        assert list(rounds("nights/2/standings/").values()) == [8] * 9
    installation.stop()
    installation.run("verify_ledger")
