"""Compiles the translations while the package is built, because most users have no gettext.

A catalogue may come in parts, as `django.po` and `django.nights.po`.
"""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        catalogues: dict[Path, Any] = {}
        for source in sorted(Path(self.root, "ledger").rglob("*.po")):
            with source.open("rb") as text:
                part = read_po(text)
            whole = catalogues.setdefault(source.with_name(source.name.partition(".")[0] + ".mo"), part)
            for message in part if whole is not part else ():
                if message.id:
                    whole[message.id] = message
        for target, whole in catalogues.items():
            with target.open("wb") as compiled:
                write_mo(compiled, whole)
