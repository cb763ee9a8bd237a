"""The folder that holds an installation's own files."""

import secrets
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
