import gc
import json
import re
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import translation

from games import GAMES
from ledger.clubs.callers import system_caller
from ledger.imports.importing import import_sheet
from ledger.imports.matching import require_decided
from ledger.imports.planning import Plan, plan_import, read_for_club
from ledger.imports.sheets.choices import COLUMN_ROLES, QUESTIONS, ROW_ROLES, Choices
from ledger.imports.sheets.reading import column_roles
from ledger.upkeep.commands import LedgerCommand, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise ValueError(text)
    return name, value


def _evening(text: str) -> tuple[int, date]:
    number, day = _pair(text)
    return int(number), date.fromisoformat(day)


class Command(LedgerCommand):
    help = "Import a CSV, TSV, XLSX or XLS score sheet into a club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path)
        parser.add_argument("--game", choices=list(GAMES), required=True)
        parser.add_argument("--date", type=date.fromisoformat, help="for rounds that the sheet doesn't date")
        parser.add_argument("--year", type=int, help="of the first date that has none")
        parser.add_argument("--dry-run", action="store_true", help="show what would be imported, and store nothing")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the result as JSON")
        parser.add_argument("--refuse-repeat", action="store_true", help="changes nothing: it is the default")
        parser.add_argument("--repeat", choices=["import"], help="take in evenings that the club already has")
        several: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument("--tab", type=int, **several, help="read only this tab, counted from 1")
        parser.add_argument("--player", type=_pair, **several, metavar="NAME=WHO", help="another name, or #ID")
        parser.add_argument("--column", type=_pair, **several, metavar="HEADING=ROLE", help=", ".join(COLUMN_ROLES))
        parser.add_argument("--row", type=_pair, **several, metavar="LABEL=ROLE", help=", ".join(ROW_ROLES))
        parser.add_argument("--evening", type=_evening, **several, metavar="NUMBER=DATE", help="counted from 1")
        for name, (question, answers) in QUESTIONS.items():
            said = "; ".join(f"{answer}: {label}" for answer, label in answers.items())
            flag = f"--{name.replace('_', '-')}"
            parser.add_argument(flag, choices=list(answers), default="", help=f"{question}. {said}")

    def create_parser(self, *args: Any, **kwargs: Any) -> Any:
        with translation.override("en"):
            return super().create_parser(*args, **kwargs)

    def handle(self, *args: Any, slug: str, file: Path, game: str, **options: Any) -> None:
        # The collector would spend a fifth of the time on rows that are still in use.
        gc.set_threshold(100_000)
        migrate_if_needed()
        club = club_by_slug(slug)
        reading = read_for_club(club, _contents(file), file.name, _choices(game, options))
        chosen = {name: int(who[1:]) if re.fullmatch(r"#\d{1,18}", who) else who for name, who in options["player"]}
        if options["dry_run"]:
            plan = plan_import(club, game, reading, chosen)
            require_decided(plan.people)
            roles = ", ".join(f"{key}={role}" for key, role in column_roles(reading.tables).items())
            last_line = f"Columns: {roles}\nNothing was stored."
        else:
            caller = system_caller(club)
            sheet, plan = import_sheet(caller, game, reading, chosen, repeat=bool(options["repeat"]))
            last_line = f"Imported. To take it back: undo_import {slug} {sheet.pk}"
        self._print(_as_json(plan) if options["as_json"] else "\n".join([*_summary(plan), last_line]))

    def _print(self, text: str) -> None:
        # A terminal that can't show a name mustn't make a finished import look like a failure.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))


def _contents(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(settings.MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{file} can't be read: {error.strerror}.") from error


def _choices(game: str, options: dict[str, Any]) -> Choices:
    columns, rows = dict(options["column"]), dict(options["row"])
    for what, given, roles in (("column", columns, COLUMN_ROLES), ("row", rows, ROW_ROLES)):
        if set(given.values()) - set(roles):
            raise CommandError(f"A {what}'s role is one of: {', '.join(roles)}.")
    answers = {name: options[name] for name in (*QUESTIONS, "year")}
    answers["dates"] = dict(options["evening"])
    return Choices(**answers, game=game, day=options["date"], tabs=options["tab"], columns=columns, rows=rows)


def _as_json(plan: Plan) -> str:
    players, warnings = [match.name for match in plan.people], [notice.say() for notice in plan.notices]
    found = {"players": players, "rounds": list(plan.rounds()), "warnings": warnings}
    return json.dumps(found | {"left_out": plan.left_out_as_json()}, ensure_ascii=False)


def _summary(plan: Plan) -> list[str]:
    lines = []
    for sitting in plan.sittings:
        points = sitting.totals_with_adjustments()
        totals = ", ".join(f"{match.name} {total:+}" for match, total in zip(sitting.seats, points, strict=True))
        lines.append(f"{sitting.evening.day}, rounds: {len(sitting.scores)}. {totals}")
    if new := [match.name for match in plan.people if match.player is None]:
        lines.append(f"New players: {', '.join(new)}")
    lines += [f"“{match.written}” is {match.player}" for match in plan.matches.values() if match.how == "alias"]
    lines += [f"Left out: {each.say()}" for each in plan.left_out]
    return lines + [f"Warning: {notice.say()}" for notice in plan.notices]
