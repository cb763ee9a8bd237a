"""The sheet itself in a preview: its tables as written, with a role for each column and each row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.imports.sheets.choices import COLUMN_ROLES, ROLES, ROW_ROLES
from ledger.imports.sheets.columns import Columns
from ledger.imports.sheets.numbers import is_number
from ledger.imports.sheets.places import Notice

TABLES_SHOWN, COLUMNS_SHOWN = 60, 120
LINES_SHOWN, MORE_LINES_SHOWN = 300, 3000
"""Over all tables."""
FEWEST_LINES = 8

Reasons = Mapping[tuple[int | None, int | None, int | None], str]
"""Why a number is left out, by its tab, row and column."""


@dataclass(frozen=True, slots=True)
class SheetView:
    columns: Mapping[str, str]
    rows: Mapping[str, str]
    """The roles that the admin chose, by key."""
    every_row: bool

    def describe(
        self,
        tables: Sequence[Columns],
        found: Mapping[str, str],
        *,
        left_out: Sequence[Notice] = (),
        fault: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        """The preview's context for the tables. After a refusal, the last one found is the one at fault."""
        reasons = {(each.place.tab, each.place.row, each.place.column): each.text for each in left_out}
        listed = [*tables[-1:], *tables[: min(TABLES_SHOWN, len(tables) - 1)]] if fault else tables[:TABLES_SHOWN]
        most = max((MORE_LINES_SHOWN if self.every_row else LINES_SHOWN) // max(len(listed), 1), FEWEST_LINES)
        shown = [self._table(each, most, reasons, None if at else fault) for at, each in enumerate(listed)]
        seen: set[str] = set()
        for table in shown:
            own = {name for each in table["columns"] for name in (each.key, each.heading)}
            table["open"] = not seen or any(line["chosen"] for line in table["lines"])
            seen |= own
        # The names in a list of scores, and headings in tables that aren't shown.
        others = {name: self.columns.get(name, role) for name, role in found.items() if name not in seen}
        return {
            "tables": shown,
            "column_roles": list(COLUMN_ROLES.items()),
            "row_roles": ROW_ROLES,
            "columns": [(name, role, name in self.columns, ROLES) for name, role in others.items()],
            "every_row": self.every_row,
            "rows_hidden": any(line["skipped"] for table in shown for line in table["lines"]),
        }

    def _table(self, columns: Columns, most: int, reasons: Reasons, fault: Mapping[str, Any] | None) -> dict[str, Any]:
        """One table: its first lines, those that aren't rounds or were given a role, those at fault, and its last."""
        table, tab = columns.table, columns.table.tab
        shown = [each for each in columns.every if each.counts or each.chosen][:COLUMNS_SHOWN]
        labels = [place.row or place.letter for place in map(tab.place, table.lines)] if fault else []
        wanted = fault and fault.get("column" if tab.turned else "row")
        at_fault = labels.index(wanted) if wanted in labels else None
        near = () if at_fault is None else range(at_fault - 1, at_fault + (6 if columns.listed else 2))
        odd = [at for at, line in enumerate(table.lines) if line.number in columns.row_roles][:most]
        chosen = [at for at, line in enumerate(table.lines if self.rows else ()) if tab.address(line) in self.rows]
        first = range(most if self.every_row or len(table.lines) <= most else FEWEST_LINES)
        indexes = {at for at in (*first, *near, *odd, *chosen, len(table.lines) - 1) if 0 <= at < len(table.lines)}
        lines = []
        for at in sorted(indexes):
            line, place = table.lines[at], tab.place(table.lines[at])
            unclear = at == at_fault and fault and fault.get("option") in ("rows", "unlabelled")
            role = self.rows.get(key := tab.address(line)) or (
                "" if unclear else columns.row_roles.get(line.number, "round")
            )
            cells = []
            for each in shown:
                row, column = tab.cell(line, each.index)
                why = reasons.get((tab.number, row, column)) or (
                    is_number(line.cells[each.index]) and reasons.get((tab.number, None, column))
                )
                cells.append((line.cells[each.index], why or "ignore" in (role, each.role), why))
            about = {"at": place.row or place.letter, "key": key, "role": role, "chosen": key in self.rows}
            lines.append(about | {"cells": cells, "skipped": at and at - 1 not in indexes, "at_fault": at == at_fault})
        return {
            "tab": tab.name,
            "address": tab.address(table.heading).rpartition("!")[2] if table.heading.number else "",
            "turned": bool(tab.turned),
            "titles": [" ".join(line.filled) for line in table.titles[-3:]],
            "columns": shown,
            "headings": [(each, (own := table.column(each.index)).letter or own.row) for each in shown],
            "heading_at": (place := tab.place(table.heading)).row or place.letter,
            "lines": lines,
        }
