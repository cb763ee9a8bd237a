"""Bearer secrets. The database keeps a digest to recognise one by, never the secret."""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from typing import Self

from django.utils.crypto import salted_hmac


class Secret(str):
    """A secret that can be made again from its seed and the installation's key, so a retry gets the same answer."""

    prefix: str
    seed: str

    def __new__(cls, prefix: str, seed: str | None = None) -> Self:
        seed = seed or secrets.token_hex(24)
        keyed = salted_hmac("niutally.secret", seed, algorithm="sha256").digest()
        secret = super().__new__(cls, prefix + urlsafe_b64encode(keyed[:24]).decode())
        secret.prefix, secret.seed = prefix, seed
        return secret


def key_mark() -> str:
    """A few characters that tell the installation's key from another, and give nothing of it away."""
    return salted_hmac("niutally.key-mark", "", algorithm="sha256").hexdigest()[:12]


def digest_of(secret: str) -> str:
    """A secret's SHA-256, in hex. Secrets are long and random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
