"""The folder that holds an installation's own files."""

import secrets
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def prepare(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"NIUTALLY_DATA_DIR: can't create {folder}: {error.strerror}") from error
    return folder.resolve()


def secret_key(file: Path) -> str:
    """Reads the installation's key from `file`. It is made on first use, so that no two share one."""
    if not file.exists():
        draft = file.with_suffix(f".{secrets.token_hex(4)}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(file)
    return file.read_text().strip()


def keep_private(*paths: Path) -> None:
    """Closes each of these files and folders to other users, if it exists and is ours to change.

    The data folder itself keeps its mode: one that already existed may hold other things.
    """
    for path in paths:
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def keep_database_private(database: Path) -> None:
    """Creates SQLite's file before SQLite can, which would let anyone read it. Its -wal and -shm take its mode."""
    for ending in ("", "-lock"):
        with suppress(OSError):
            Path(f"{database}{ending}").touch(mode=0o600, exist_ok=False)
    keep_private(*(Path(f"{database}{ending}") for ending in ("", "-lock", "-wal", "-shm")))
