"""Lists the modules that a page's script needs, so that with no bundler the browser still fetches them at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@cache
def modules_of(script: str) -> tuple[str, ...]:
    """The script and all that it imports, as static paths."""
    found = [script]
    for module in found:
        for relative in IMPORT.findall((STATIC / module).read_text(encoding="utf-8")):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))) not in found:
                found.append(path)
    return tuple(found)
