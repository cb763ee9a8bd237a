"""Lets a module that a release offered, and that has since moved, be imported by its old name."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "ledger.api.live.holding": "ledger.api.live.open_requests",
    "ledger.api.v1.batches": "ledger.api.v1.play.batches",
    "ledger.api.v1.rounds": "ledger.api.v1.play.rounds",
    "ledger.api.v1.sheet_uploads": "ledger.api.v1.imports.sheet_uploads",
    "ledger.dashboard.admin.report_requests": "ledger.dashboard.admin.reports.requests",
    "ledger.events.bells": "ledger.events.listening",
    "ledger.events.nudges": "ledger.events.waking",
}


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
