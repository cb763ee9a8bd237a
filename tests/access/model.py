"""The rule for credentials as a plain model, with no database: see docs/players/access.md."""

from dataclasses import dataclass, field
from datetime import timedelta
from math import inf

NOTHING, VIEWER, SCORER, ADMIN, OWNER = range(5)
ROLES = [None, "viewer", "scorer", "admin", "owner"]
PAUSED_KINDS = {"joinlink", "tablecodes", "boardlink", "signuplink", "resultslink", "webhook", "publiclink"}
# Any of the maker's devices can show these again, so they aren't one device's.
SHOWN_AGAIN = PAUSED_KINDS - {"webhook", "publiclink"} | {"link", "seat"}
LIFETIMES = {
    "device code": timedelta(minutes=10),
    "invitation": timedelta(days=7),
    "way back": timedelta(days=1),
    "password link": timedelta(days=1),
}


@dataclass(eq=False)
class Account:
    name: str
    role: int = NOTHING
    password: str = ""


@dataclass(eq=False)
class Credential:
    kind: str
    secret: str = field(repr=False)
    account: Account | None = None
    """Who answers for it. None for the operator."""
    maker: "Credential | None" = field(default=None, repr=False)
    role: int = NOTHING
    """What it may do, or grants."""
    needs: int = NOTHING
    """The role that its account must keep."""
    about: object = None
    """The account that it lets in, or the path of its session."""
    id: object = None
    expires: float = inf
    state: str = "live"


class Model:
    def __init__(self):
        self.accounts, self.credentials, self.now = [], [], 0

    def of_kind(self, *kinds, state=None):
        return [each for each in self.credentials if each.kind in kinds and state in (None, each.state)]

    def current(self, kind, **same):
        """The one of this kind that has not ended, if any."""
        fitting = (each for each in self.of_kind(kind) if same.items() <= vars(each).items())
        return next((each for each in fitting if each.state != "ended"), None)

    def add(self, kind, secret, maker=None, lasts=None, **facts):
        made = Credential(kind, secret, **facts)
        if lasts := lasts or LIFETIMES.get(kind):
            made.expires = self.now + lasts.total_seconds()
        if maker:
            made.maker, made.account, made.expires = maker, maker.account, min(made.expires, maker.expires)
        self.credentials.append(made)
        return made

    def works(self, credential):
        if credential.state != "live" or credential.expires <= self.now:
            return False
        if credential.kind in ("way back", "password link"):
            return NOTHING < credential.about.role <= credential.role
        return True

    def power(self, bearer):
        """The role in which a bearer token acts throughout the club."""
        if not self.works(bearer) or bearer.kind not in ("device", "club token", "token"):
            return NOTHING
        if bearer.kind == "device":
            return bearer.account.role
        return min(bearer.role, bearer.account.role) if bearer.kind == "club token" else bearer.role

    def made_by(self, maker):
        return [each for each in self.credentials if each.maker is maker]

    def end(self, credential):
        if credential:
            self.stop(credential)
            credential.state = "ended"

    def stop(self, credential):
        """It has lost its maker."""
        if credential.state == "live":
            credential.state = "paused" if credential.kind in PAUSED_KINDS else "ended"
            for each in self.made_by(credential):
                self.stop(each)

    def take_over(self, credential, admin):
        credential.maker, credential.account, credential.expires = admin, admin.account, admin.expires
        credential.state = "live"

    def set_role(self, account, role):
        account.role = role
        for each in self.credentials:
            if each.account is account and each.needs > role:
                self.stop(each)
            elif each.kind == "way back" and each.about is account and role == NOTHING:
                self.end(each)

    def sign_out(self, device, *, lost):
        if device.kind == "device":
            for each in self.made_by(device):
                if each.kind in SHOWN_AGAIN or not (lost or each.kind == "device code"):
                    each.maker = None
        self.end(device)

    def replace_password(self, account, password, on=None):
        for each in self.of_kind("device", "club token", "recovery code"):
            if each.account is account and each is not on:
                self.sign_out(each, lost=True)
        account.password = password

    def stop_the_expired(self):
        for each in self.credentials:
            if each.expires <= self.now:
                self.stop(each)
