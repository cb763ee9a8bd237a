"""The ZIP that holds a group's file: its limits, its manifest, and its tables as lines of JSON."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from ledger.refusals import Invalid, TooLarge

FORMAT = "niutally-club"
VERSION = 1
FOLDER = "niutally"
MANIFEST = "niutally.json"

MIB = 1024**2
LONGEST_LINE = MIB
DEEPEST = 12
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError)
_ENCRYPTED = 0x1


class Limits(NamedTuple):
    """The most mebibytes that a file may have, and that its tables may unpack to."""

    packed: int
    unpacked: int


BY_COMMAND = Limits(1024, 8192)
UPLOADED = Limits(32, 512)
FROM_A_STRANGER = Limits(8, 64)


class Line(NamedTuple):
    number: int
    size: int
    value: Any


def damaged(place: str, fault: object) -> Invalid:
    detail = _("The group's file doesn't verify, so nothing was made. %(place)s: %(fault)s")
    return Invalid("damaged_club_file", detail % {"place": place, "fault": fault})


def place_of(table: str, line: object) -> str:
    return _("%(file)s, line %(line)s") % {"file": f"{table}.jsonl", "line": line}


def require_size(size: int, limits: Limits) -> None:
    """Refuses a file of too many bytes."""
    if size > limits.packed * MIB:
        raise _too_large(_("The file is larger than %(most)s MiB.") % {"most": limits.packed}, limits)


def _too_large(fault: str, limits: Limits) -> TooLarge:
    advice = _("Whoever runs this server can take in a larger one with “niutally import_club”.")
    return TooLarge("too_large", fault if limits == BY_COMMAND else f"{fault} {advice}")


class _SmallReads(BufferedReader):
    """A file that refuses a long read. `ZipFile` reads its directory in one, and makes an object of every entry."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > 2 * LONGEST_LINE:
            raise BadZipFile("its directory is too long")
        return super().read(size)


@contextmanager
def open_archive(path: Path, limits: Limits) -> Iterator["Archive"]:
    """Opens a group's file. Refuses any other kind of file, a later version, and one past the limits."""
    require_size(path.stat().st_size, limits)
    with _SmallReads(FileIO(path)) as file:
        begins_as_zip = file.read(2) == b"PK"
        try:
            zipped = ZipFile(file)
        except (*_ZIP_FAULTS, OSError, ValueError):
            if begins_as_zip:
                raise damaged("ZIP", _("It is cut short or damaged. Download it again.")) from None
            detail = _("This isn't a group's file, which is a ZIP. A score sheet is imported inside a group.")
            raise Invalid("not_a_club_file", detail) from None
        yield Archive(zipped, limits)


class Archive:
    """An open file. Its folder may lie anywhere in the ZIP, as it does once it has been unzipped and zipped again."""

    def __init__(self, zipped: ZipFile, limits: Limits) -> None:
        self._zipped = zipped
        members = {PurePosixPath(each.filename.replace("\\", "/")): each for each in zipped.infolist()}
        folder = _folder_among(list(members))
        self._members = {path.name: each for path, each in members.items() if path.parent == folder}
        unpacked = sum(each.file_size for name, each in self._members.items() if name.endswith(".jsonl"))
        if unpacked > limits.unpacked * MIB:
            raise _too_large(_("The file unpacks to more than %(most)s MiB.") % {"most": limits.unpacked}, limits)
        with self._opened(MANIFEST) as stream:
            self.manifest = _parsed(stream.read(LONGEST_LINE + 1), MANIFEST)
        _require_version(self.manifest)

    def lines(self, table: str, count: int) -> Iterator[Line]:
        """A table's rows. Refuses any number of them but `count`, so that nothing goes missing unseen."""
        name, found, number = f"{table}.jsonl", 0, 0
        # Some tools leave an empty file out of a ZIP.
        if count or name in self._members:
            with self._opened(name) as stream:
                while found <= count and (line := stream.readline(LONGEST_LINE + 1)):
                    number += 1
                    # An editor may add an empty line or two, but a million of them is no table.
                    if not line.isspace() or number > 2 * count + 10:
                        found += 1
                        yield Line(number, len(line), _parsed(line, place_of(table, number)))
        if found != count:
            raise damaged(name, _("It should have %(count)s rows.") % {"count": count})

    @contextmanager
    def _opened(self, name: str) -> Iterator[Any]:
        member: ZipInfo | None = self._members.get(name)
        if member is None:
            raise damaged(name, _("It is missing."))
        # The other methods can't be unpacked a little at a time.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(name, _("It has a password or an unusual compression. Make a plain ZIP of the folder."))
        try:
            with self._zipped.open(member) as stream:
                yield stream
        except (*_ZIP_FAULTS, OSError, ValueError):
            raise damaged(name, _("It is cut short or damaged. Download it again.")) from None


def _folder_among(paths: list[PurePosixPath]) -> PurePosixPath:
    folders = [path.parent for path in paths if path.name == MANIFEST]
    if len(folders) == 1:
        return folders[0]
    suffixes = {path.suffix.lower() for path in paths}
    if folders:
        detail = _("This ZIP holds several groups' files. Zip one at a time.")
    elif ".zip" in suffixes:
        detail = _("This ZIP holds another ZIP. Unzip it once, and choose the one inside.")
    elif ".csv" in suffixes or PurePosixPath("xl/workbook.xml") in paths:
        detail = _(
            "This holds only sheets for reading, as a workbook does, or an “All data” export from before groups could "
            "move. On the old server, upgraded if need be, download the group's file."
        )
    else:
        detail = _("This ZIP isn't a group's file: it has no %(name)s.") % {"name": MANIFEST}
    raise Invalid("not_a_club_file", detail)


def _require_version(manifest: Any) -> None:
    version = manifest.get("version") if isinstance(manifest, dict) and manifest.get("format") == FORMAT else None
    if type(version) is not int or version < 1:
        raise damaged(MANIFEST, _("It doesn't give the format and its version."))
    if version > VERSION:
        detail = _("A later release of Niutally made this file. This server must be upgraded to open it.")
        raise Invalid("newer_club_file", detail)


def _parsed(text: bytes, place: str) -> Any:
    if len(text) > LONGEST_LINE:
        raise damaged(place, _("It is longer than %(most)s MiB.") % {"most": LONGEST_LINE // MIB})
    try:
        value = json.loads(text)
        if text.count(b"[") + text.count(b"{") <= DEEPEST or not _deeper_than(DEEPEST, value):
            return value
    except ValueError:
        raise damaged(place, _("It isn't JSON in UTF-8.")) from None
    except RecursionError:
        pass
    raise damaged(place, _("It is nested more than %(most)s deep.") % {"most": DEEPEST})


def _deeper_than(depth: int, value: Any) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _step in range(depth):
        inside = (each for one in level for each in (one.values() if isinstance(one, dict) else one))
        if not (level := [each for each in inside if isinstance(each, list | dict)]):
            return False
    return True
