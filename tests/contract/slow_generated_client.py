"""A client made by a stock generator keeps score."""

import json
import os
import subprocess
import sys
from pathlib import Path

from ledger.api.openapi import examples

GENERATOR = Path(sys.executable).with_name("openapi-python-client")


def test_a_generated_client_records_a_round_of_each_game(installation, document, tmp_path, monkeypatch):
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    # Its one setting: it knows no image types, and would warn of the route for a QR code.
    (tmp_path / "config.json").write_text(json.dumps({"content_type_overrides": {"image/svg+xml": "text/plain"}}))
    command = [
        GENERATOR,
        "generate",
        "--path=openapi.json",
        "--meta=none",
        "--config=config.json",
        "--output-path=niutally_client",
        "--fail-on-warning",
    ]
    # It formats what it writes with the ruff beside it.
    environment = {**os.environ, "PATH": f"{GENERATOR.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    from niutally_client import AuthenticatedClient, models
    from niutally_client.api.events import list_events
    from niutally_client.api.rounds import record_round
    from niutally_client.api.sessions import get_session, open_session

    token = installation.create_club()
    with AuthenticatedClient(installation.start().url, token, httpx_args={"trust_env": False}) as client:
        players = [models.PlayerReference(name=name) for name in ("王", "张三", "阿强", "Mei")]
        seating = models.NewSession(models.NewSessionGame.NIUGUI, players, rules=models.NiuguiRules(base=10))
        niugui = open_session.sync("hechi", client=client, body=seating)
        sweep = models.NewRoundByResult(spade_2=0, spade_3=2, finish=[0, 2], number=niugui.next_round)
        played = record_round.sync("hechi", niugui.id, client=client, body=sweep, idempotency_key="first")
        assert (played.number, played.scores) == (1, [20, -20, 20, -20])
        assert get_session.sync("hechi", niugui.id, client=client).totals[0].total == 20
        opened, recorded = (event.data for event in list_events.sync("hechi", client=client).results)
        assert (opened.game, recorded.scores) == ("niugui", played.scores)

        refused = record_round.sync("hechi", niugui.id, client=client, body=sweep)
        assert (refused.code, refused.round_.scores) == ("round_taken", played.scores)

        niuniu = open_session.sync(
            "hechi", client=client, body=models.NewSession(models.NewSessionGame.NIUNIU, players)
        )
        played = record_round.sync(
            "hechi", niuniu.id, client=client, body=models.NewRoundBySeats.from_dict(examples.BY_TYPES)
        )
        assert isinstance(niuniu.rules, models.NiuniuFullRules)
        assert (played.scores, played.facts.banker) == ([0, 8, -4, -4], 0)
