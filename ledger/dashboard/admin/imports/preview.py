"""What the preview of a score sheet shows."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ledger.clubs.models import Club
from ledger.dashboard.fields import player_field
from ledger.imports.matching import Chosen, match_names
from ledger.imports.planning import Plan
from ledger.imports.seating import Sitting
from ledger.imports.sheets.choices import COLUMN_ROLES, QUESTIONS, ROLES
from ledger.imports.sheets.columns import Columns
from ledger.imports.sheets.evenings import Reading, SheetTab
from ledger.imports.sheets.places import BadSheet, Question
from ledger.refusals import Refusal

COLUMN, PLAYER = "column", "player"
EVENINGS_SHOWN = 30
# Each is offered beside every other.
MOST_NEW_NAMES_OFFERED = 150
FIRST_ROUNDS, LAST_ROUNDS = 12, 3
TABLES_SHOWN, COLUMNS_SHOWN, FIRST_LINES = 5, 120, 8


def describe_reading(club: Club, reading: Reading, roles: Mapping[str, str], chosen: Chosen) -> dict[str, Any]:
    """The preview's context for a sheet as read: enough to change a choice that led to a refusal."""
    matches = match_names(club, reading.names, {})
    new = [name for name, match in matches.items() if match.how == "new"]
    return {
        "matches": [{"match": match, "chosen": chosen.get(name)} for name, match in matches.items()],
        "new_names": new if len(new) <= MOST_NEW_NAMES_OFFERED else (),
        "players": list(player_field(club).queryset or ()),
        **_columns(reading.tables, reading.roles, roles, {}),
        "encodings": _encodings([notice.code for notice in reading.notices]),
        "tabs": reading.tabs if len(reading.tabs) > 1 else (),
    }


def describe_refusal(refusal: Refusal, roles: Mapping[str, str], tabs: Sequence[int]) -> dict[str, Any]:
    listed, tables = refusal.extra.get("tabs", ()), refusal.tables if isinstance(refusal, BadSheet) else ()
    shown = {
        "refusal": refusal.detail,
        **_columns(tables, refusal.extra.get("columns", {}), roles, refusal.extra),
        "warnings": refusal.extra.get("warnings", ()),
        "encodings": _encodings(refusal.extra.get("warning_codes", ())),
        "tabs": [SheetTab(tab["number"], tab["name"], not tabs or tab["number"] in tabs) for tab in listed],
    }
    if isinstance(refusal, Question) and refusal.option == "columns":
        shown |= {"refusal": refusal.text, "option": refusal.option}
    elif isinstance(refusal, Question):
        question, labels = QUESTIONS[refusal.option]
        answers = {answer: labels[answer] for answer in refusal.extra["choices"]}
        shown |= {"refusal": refusal.text, "option": refusal.option, "question": question, "answers": answers}
    return shown


def _encodings(warning_codes: Collection[str]) -> dict[str, Any]:
    return {"all": QUESTIONS["encoding"][1], "guessed": "encoding_guessed" in warning_codes}


def _columns(
    tables: Sequence[Columns], found: Mapping[str, str], chosen: Mapping[str, str], fault: Mapping[str, Any]
) -> dict[str, Any]:
    """The preview's tables and column roles.

    Tables with the same headings are shown once. After a refusal the last one found is the one at fault.
    """
    alike: dict[tuple[str, ...], Columns] = {}
    for columns in reversed(tables) if fault else tables:
        alike.setdefault(tuple(columns.table.names), columns)
    shown = [_table(each, fault if each is tables[-1] else {}) for each in list(alike.values())[:TABLES_SHOWN]]
    seen = {name for table in shown for each in table["columns"] for name in (each.key, each.heading)}
    # The names in a list of scores, and headings in tables that aren't shown.
    others = [(name, role, name in chosen) for name, role in {**found, **chosen}.items() if name not in seen]
    return {
        "tables": shown,
        "column_roles": list(COLUMN_ROLES.items()),
        "columns": [(name, role, own, COLUMN_ROLES if role not in ROLES else ROLES) for name, role, own in others],
    }


def _table(columns: Columns, fault: Mapping[str, Any]) -> dict[str, Any]:
    """One table for the preview: its first lines, those around the fault, and its last."""
    table, tab = columns.table, columns.table.tab
    shown = [each for each in columns.every if each.counts or each.chosen][:COLUMNS_SHOWN]
    labels = [place.row or place.letter for place in map(tab.place, table.lines)] if fault else []
    wanted = fault.get("column" if tab.turned else "row")
    at_fault = labels.index(wanted) if wanted in labels else None
    near = () if at_fault is None else range(at_fault - 1, at_fault + (6 if columns.listed else 2))
    indexes = sorted(at for at in {*range(FIRST_LINES), *near, len(table.lines) - 1} if 0 <= at < len(table.lines))
    return {
        "tab": tab.name,
        "turned": bool(tab.turned),
        "titles": [" ".join(line.filled) for line in table.titles[-3:]],
        "columns": shown,
        "heading_at": (place := tab.place(table.heading)).row or place.letter,
        "lines": [
            {
                "at": (place := tab.place(table.lines[at])).row or place.letter,
                "cells": [(table.lines[at].cells[each.index], each.role) for each in shown],
                "skipped": at and at - 1 not in indexes,
                "at_fault": at == at_fault,
            }
            for at in indexes
        ],
    }


def describe_plan(plan: Plan, dated: Collection[int] = ()) -> dict[str, Any]:
    """The preview's context for a plan. `dated` has the numbers of the evenings whose date was set."""
    return {
        "plan": plan,
        "undecided": any(match.candidates for match in plan.people),
        "new_count": sum(match.how == "new" for match in plan.people),
        "warnings": [notice.say() for notice in plan.notices],
        "evenings": [_evening(sitting) for sitting in plan.sittings[:EVENINGS_SHOWN]],
        "dated": dated,
        "more_evenings": max(len(plan.sittings) - EVENINGS_SHOWN, 0),
    }


def _evening(sitting: Sitting) -> dict[str, Any]:
    count, rounds = len(sitting.scores), sitting.evening.rounds
    skipped = max(count - FIRST_ROUNDS - LAST_ROUNDS, 0)
    shown = [*range(FIRST_ROUNDS), *range(count - LAST_ROUNDS, count)] if skipped else range(count)
    totals, penalties = sitting.totals(), []
    for seat, points, _note in sitting.adjustments:
        totals[seat] += points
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
            for index in shown
        ],
        "penalties": penalties[:FIRST_ROUNDS],
        "totals": totals,
        "has_club": bool(penalties) or any(played.club_share for played in rounds),
        "club_total": -sum(totals),
    }
