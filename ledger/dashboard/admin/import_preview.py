"""What the preview of a score sheet shows."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.clubs.models import Club
from ledger.dashboard.fields import player_field
from ledger.imports.matching import Chosen, match_names
from ledger.imports.planning import Plan
from ledger.imports.seating import Sitting
from ledger.imports.sheets.choices import QUESTIONS, ROLES
from ledger.imports.sheets.evenings import Reading, SheetTab
from ledger.imports.sheets.places import Question
from ledger.refusals import Refusal

COLUMN, PLAYER = "column", "player"
EVENINGS_SHOWN = 30
# Each is offered beside every other.
MOST_NEW_NAMES_OFFERED = 150
FIRST_ROUNDS, LAST_ROUNDS = 12, 3


def describe_reading(club: Club, reading: Reading, roles: Mapping[str, str], chosen: Chosen) -> dict[str, Any]:
    """Enough to change a choice that led to a refusal."""
    matches = match_names(club, reading.names, {})
    new = [name for name, match in matches.items() if match.how == "new"]
    return {
        "matches": [{"match": match, "chosen": chosen.get(name)} for name, match in matches.items()],
        "new_names": new if len(new) <= MOST_NEW_NAMES_OFFERED else (),
        "players": list(player_field(club).queryset or ()),
        **_columns(reading.roles, roles),
        "tabs": reading.tabs if len(reading.tabs) > 1 else (),
    }


def describe_refusal(refusal: Refusal, roles: Mapping[str, str], tabs: Sequence[int]) -> dict[str, Any]:
    listed = refusal.extra.get("tabs", ())
    shown = {
        "refusal": refusal.detail,
        **_columns(refusal.extra.get("columns", {}), roles),
        "tabs": [SheetTab(tab["number"], tab["name"], not tabs or tab["number"] in tabs) for tab in listed],
    }
    if isinstance(refusal, Question):
        question, labels = QUESTIONS[refusal.option]
        answers = {answer: labels[answer] for answer in refusal.extra["choices"]}
        shown |= {"refusal": refusal.text, "option": refusal.option, "question": question, "answers": answers}
    return shown


def _columns(found: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, Any]:
    roles = {**found, **{heading: role for heading, role in chosen.items() if role in ROLES}}
    return {
        "columns": [(heading, role, heading in chosen) for heading, role in roles.items()],
        "roles": list(ROLES.items()),
    }


def describe_plan(plan: Plan) -> dict[str, Any]:
    return {
        "plan": plan,
        "undecided": any(match.candidates for match in plan.people),
        "new_count": sum(match.how == "new" for match in plan.people),
        "warnings": [notice.say() for notice in plan.notices],
        "evenings": [_evening(sitting) for sitting in plan.sittings[:EVENINGS_SHOWN]],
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
