"""Reading pasted names against the sign-ups and the club's players, for the organiser to look over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from ledger.clubs.models import Player
from ledger.clubs.names import name_key, storable
from ledger.nights.attendance import MAX_PLAYERS, refuse_crowd
from ledger.nights.expected import Listed, people_by_name, signups_of
from ledger.nights.pasted import PastedName, read_names
from ledger.nights.state import NightState
from ledger.refusals import Invalid

MOST_TEXT = 50 * MAX_PLAYERS


@dataclass(frozen=True, slots=True)
class Arrival:
    """One pasted name, or a line that holds none, with whom it stands for."""

    read: PastedName
    fitting: Sequence[Player] = ()
    """Nobody for a new name, and several for one that needs its label."""
    listed: Listed | None = None
    present: bool = False

    @property
    def player(self) -> Player | None:
        return self.fitting[0] if len(self.fitting) == 1 else None

    @property
    def candidates(self) -> list[int]:
        return [each.pk for each in self.fitting if not self.player]

    @property
    def name(self) -> str:
        return self.player.name if self.player else (self.listed and self.listed.signup.name) or self.read.name

    @property
    def team(self) -> str:
        return self.read.team or (self.listed.signup.team if self.listed and not self.present else "")

    @property
    def reference(self) -> dict[str, Any]:
        """The arrival as `check_in` takes it."""
        who = {"id": self.player.pk} if self.player else {"name": self.name}
        return {**who, "team": self.read.team} if self.read.team else who


class Door:
    """Everyone whom a name at a night's door could mean, read at once. It stores nothing."""

    def __init__(self, state: NightState) -> None:
        self.names, self.present = people_by_name(state.night.club_id), set(state.present)
        self.listed = signups_of(state)
        self._person = state.club_merges.person
        self._signups = {self.key_of(each): each for each in reversed(self.listed)}

    def key_of(self, listed: Listed) -> int | str:
        """The id of the one player whom a sign-up stands for, or else its `name_key`."""
        signup = listed.signup
        return self._person(signup.player_id) if signup.player_id else self._key(signup.name)

    def _key(self, name: str) -> int | str:
        fitting = self.names.get(name_key(name), ())
        return fitting[0].pk if len(fitting) == 1 else name_key(name)

    def read(self, text: str) -> list[Arrival]:
        """Reads pasted text. Refuses more than a night can take."""
        if len(text) > MOST_TEXT or text.count("\n") > 3 * MAX_PLAYERS:
            detail = _("That is too much text for a list of up to %(most)s names.") % {"most": MAX_PLAYERS}
            raise Invalid("too_long", detail, at=["text"])
        known = {*self.names, *(key for key in self._signups if isinstance(key, str))}
        arrivals = self.match(list(read_names("".join(filter(storable, text)), known)))
        refuse_crowd(sum(bool(each.name) for each in arrivals))
        return arrivals

    def match(self, names: Sequence[PastedName]) -> list[Arrival]:
        """Finds each name among the players and sign-ups. Someone who is named twice is given once."""
        arrivals: dict[object, Arrival] = {}
        for index, each in enumerate(names):
            if not name_key(each.name):
                arrivals[(index,)] = Arrival(each)
            elif (key := self._key(each.name)) not in arrivals or each.team:
                fitting = self.names.get(name_key(each.name), ())
                arrivals[key] = Arrival(each, fitting, self._signups.get(key), key in self.present)
        return list(arrivals.values())
