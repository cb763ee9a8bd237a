"""What the preview of a score sheet shows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from ledger.clubs.models import Club
from ledger.dashboard.admin.imports.sheet_view import SheetView
from ledger.dashboard.fields import player_field
from ledger.imports.matching import Chosen, match_reading
from ledger.imports.planning import Plan
from ledger.imports.seating import Sitting
from ledger.imports.sheets.choices import QUESTIONS, ROW_ROLES
from ledger.imports.sheets.evenings import Reading, SheetTab
from ledger.imports.sheets.places import BadSheet, Notice, Question
from ledger.refusals import Refusal

# Later evenings show their dates and totals, but not their rounds.
EVENINGS_IN_FULL = 200
# Each is offered beside every other.
MOST_NEW_NAMES_OFFERED = 150
FIRST_ROUNDS, LAST_ROUNDS = 12, 3
CELLS_LISTED = 40


def describe_reading(club: Club, reading: Reading, view: SheetView, chosen: Chosen) -> dict[str, Any]:
    """The preview's context for a sheet as read: enough to change a choice that led to a refusal."""
    matches = match_reading(club, reading, {})
    new = [name for name, match in matches.items() if match.how == "new"]
    return {
        "matches": [{"match": match, "chosen": chosen.get(name)} for name, match in matches.items()],
        "new_names": new if len(new) <= MOST_NEW_NAMES_OFFERED else (),
        "players": list(player_field(club).queryset or ()),
        **view.describe(reading.tables, reading.roles, left_out=reading.left_out),
        "left_out": _left_out(reading.left_out),
        "encodings": _encodings([notice.code for notice in reading.notices]),
        "tabs": reading.tabs if len(reading.tabs) > 1 else (),
    }


def describe_refusal(refusal: Refusal, view: SheetView, tabs: Sequence[int]) -> dict[str, Any]:
    listed, tables = refusal.extra.get("tabs", ()), refusal.tables if isinstance(refusal, BadSheet) else ()
    shown = {
        "refusal": refusal.detail,
        **view.describe(tables, refusal.extra.get("columns", {}), fault=refusal.extra),
        "warnings": refusal.extra.get("warnings", ()),
        "encodings": _encodings(refusal.extra.get("warning_codes", ())),
        "tabs": [SheetTab(tab["number"], tab["name"], not tabs or tab["number"] in tabs) for tab in listed],
    }
    if isinstance(refusal, Question):
        shown |= {
            "refusal": refusal.text,
            "option": refusal.option,
            "row_key": refusal.option == "rows" and refusal.extra["key"],
        }
        own: dict[str, Any] = {
            "rows": (_("This row is"), ROW_ROLES),
            "year": (_("Year of the first date that has none"), {}),
        }
        if asked := (own | QUESTIONS).get(refusal.option):
            answers = {answer: asked[1].get(answer, answer) for answer in refusal.extra["choices"]}
            shown |= {"question": asked[0], "answers": answers}
    return shown


def _encodings(warning_codes: Collection[str]) -> dict[str, Any]:
    return {"all": QUESTIONS["encoding"][1], "guessed": "encoding_guessed" in warning_codes}


def _left_out(entries: Sequence[Notice]) -> list[dict[str, Any]]:
    """The numbers that are left out, by tab and reason."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in entries:
        whole = _("column %(letter)s") % {"letter": each.place.letter}
        groups[each.place.tab_name, each.text].append(
            f"{each.place.letter}{each.place.row}" if each.place.row else whole
        )
    return [
        {"tab": tab, "why": why, "cells": cells[:CELLS_LISTED], "more": len(cells[CELLS_LISTED:])}
        for (tab, why), cells in groups.items()
    ]


def describe_plan(plan: Plan, dated: Collection[str]) -> dict[str, Any]:
    """The preview's context for a plan. `dated` has the keys of the evenings whose date was typed."""
    listed = {each.code for each in plan.left_out}
    return {
        "plan": plan,
        "undecided": any(match.candidates or (match.alike and not match.picked) for match in plan.people),
        "undated": any(sitting.evening.doubt for sitting in plan.sittings),
        "new_count": sum(match.how == "new" for match in plan.people),
        "warnings": [notice.say() for notice in plan.notices if notice.code not in listed],
        "evenings": [_evening(sitting, at < EVENINGS_IN_FULL) for at, sitting in enumerate(plan.sittings)],
        "dated": dated,
        **_whole_file(plan),
    }


def _whole_file(plan: Plan) -> dict[str, Any]:
    """Each player's total, rounds and sessions over the whole file, the highest total first."""
    lines: dict[int | str, Counter[str]] = defaultdict(Counter)
    for sitting in plan.sittings:
        columns = zip(*sitting.scores, strict=True)
        for match, total, scores in zip(sitting.seats, sitting.totals_with_adjustments(), columns, strict=True):
            lines[match.person].update(total=total, rounds=len(scores) - scores.count(None), sessions=1)
    people = sorted(plan.people, key=lambda match: -lines[match.person]["total"])
    days = [sitting.evening.day for sitting in plan.sittings]
    return {
        "file_totals": [(match.player or match.name, dict(lines[match.person])) for match in people],
        "file_club_total": -sum(line["total"] for line in lines.values()),
        "first_day": min(days),
        "last_day": max(days),
    }


def _evening(sitting: Sitting, in_full: bool) -> dict[str, Any]:
    count, rounds = len(sitting.scores), sitting.evening.rounds
    skipped = max(count - FIRST_ROUNDS - LAST_ROUNDS, 0)
    shown = [*range(FIRST_ROUNDS), *range(count - LAST_ROUNDS, count)] if skipped else range(count)
    totals, penalties = sitting.totals_with_adjustments(), []
    for seat, points, _note in sitting.adjustments:
        penalties.append({"scores": [points if each == seat else None for each in range(len(totals))], "club": -points})
    return {
        "sitting": sitting,
        "rounds": [
            {
                "number": index + 1,
                "scores": sitting.scores[index],
                "club": rounds[index].club_share or None,
                "skipped": skipped if index == FIRST_ROUNDS - 1 else 0,
            }
            for index in (shown if in_full else ())
        ],
        "penalties": penalties[:FIRST_ROUNDS],
        "totals": totals,
        "has_club": bool(penalties) or any(played.club_share for played in rounds),
        "club_total": -sum(totals),
    }
