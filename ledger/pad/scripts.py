"""Lists the modules that a page's script needs, so that with no bundler the browser still fetches them at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')


@cache
def modules_of(script: str, *, lazy: bool = False) -> tuple[str, ...]:
    """The script and all that it imports, as static paths. With `lazy`, also what they load later with `import()`."""
    found = [script]
    for module in found:
        source = Path(str(finders.find(module))).read_text(encoding="utf-8")
        for relative in IMPORT.findall(source) + (LAZY_IMPORT.findall(source) if lazy else []):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))) not in found:
                found.append(path)
    return tuple(found)
