"""The committed OpenAPI documents. Run this to write them: `uv run python -m tests.contract.documents`."""

import argparse
import json
import os
import sys
from functools import cache
from pathlib import Path

import django

from tests.contract.breaks import breaks

CURRENT = Path(__file__).parents[2] / "docs" / "openapi.json"
RELEASED = Path(__file__).parent / "released.json"
"""What clients have been promised: the document of the last release."""
ANNOUNCED = ("kind may now be ['review', 'player_reviews']", "period may now be ['yearly', 'season']")
"""How the breaks end that CHANGELOG.md gives a step for. Empty it at a release."""
PROSE = ("description", "summary", "examples", "tags")


@cache
def _text():
    from ledger.api.openapi.document import document

    return json.dumps(document(), default=str)


def generated():
    return json.loads(_text())


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def unannounced_breaks(old, new):
    return [fault for fault in breaks(old, new) if not fault.endswith(ANNOUNCED)]


def _without_prose(node, holds_names=False):
    if isinstance(node, dict):
        kept = {key: inner for key, inner in node.items() if holds_names or key not in PROSE}
        return {key: _without_prose(inner, not holds_names and key == "properties") for key, inner in kept.items()}
    return [_without_prose(inner) for inner in node] if isinstance(node, list) else node


def main():
    parser = argparse.ArgumentParser(description="Writes docs/openapi.json, unless that would break a client.")
    parser.add_argument("--release", action="store_true", help="promise this document from now on, breaks and all")
    release = parser.parse_args().release
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    document = generated()
    found = {
        fault for path in (RELEASED, CURRENT) if path.exists() for fault in unannounced_breaks(read(path), document)
    }
    print("".join(f"Breaks clients: {fault}\n" for fault in sorted(found)), end="")
    if found and not release:
        sys.exit("Nothing was written. If no client can depend on these, pass --release.")
    CURRENT.write_text(json.dumps(document, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    if release:
        RELEASED.write_text(json.dumps(_without_prose(document), separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
