"""Who each name in a sheet is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.text import clip
from ledger.clubs.models import Club, Player
from ledger.clubs.names import clean_text, name_key
from ledger.clubs.players import players_named, referenced_player
from ledger.imports.remembered import RememberedName
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.words import is_placeholder
from ledger.imports.spellings import likeness_key, unpadded
from ledger.refusals import Conflict, Invalid, refusing_at

# How the club's own exports write a player with a label, and one whose name has been erased.
_LABELLED = re.compile(r"(.+?)\s*[(（](.+)[)）]")
_ERASED = re.compile(r"(?:Player|玩家) ?([0-9]{1,15})")

Chosen = Mapping[str, int | str]
"""By the sheet's name: a player's id, or another name to use in its place."""


@dataclass(frozen=True, slots=True)
class Match:
    written: str
    name: str
    player: Player | None
    """None for someone new, or while there are `candidates` to choose from."""
    candidates: list[Player] = field(default_factory=list)
    alike: str = ""
    """For someone new: a player, or an earlier new name in the sheet, that is the same in the other script."""
    picked: bool = False
    """Whoever is importing said who it is."""
    remembered: bool = False
    """It is this player because an earlier import said so."""
    overrules: bool = False
    """It is `remembered`, though the name is another player's too."""

    @property
    def person(self) -> int | str:
        """Equal for two names that are one person."""
        return self.player.pk if self.player else name_key(self.name)

    @property
    def how(self) -> str:
        if self.player is None:
            return "undecided" if self.candidates else "new"
        return "name" if name_key(self.written) in (self.player.name_key, name_key(str(self.player))) else "alias"


def match_reading(club: Club, reading: Reading, chosen: Chosen) -> dict[str, Match]:
    """Matches each name as `chosen`, or else as remembered, or else by itself. Refuses a choice for any other name."""
    names, exact = reading.names, _exact_names(reading)
    picks, keys = {name_key(name): pick for name, pick in chosen.items()}, set(map(name_key, names))
    for name in chosen:
        if name_key(name) not in keys:
            detail = _("The sheet has no player called “%(name)s”.") % {"name": clip(name)}
            raise Invalid("not_in_sheet", detail, at=["players", name])
    matches, memories = (
        {},
        {each.name_key: each for each in RememberedName.objects.filter(club=club, name_key__in=keys)},
    )
    for name in names:
        with refusing_at("players", name):
            match = _match(club, name, picks.get(key := name_key(name), name), exact=name in exact)
        matches[name] = replace(match, picked=True) if key in picks else _recalled(club, match, memories.get(key))
    if new := [match for match in matches.values() if match.how == "new" and match.written not in exact]:
        players = Player.objects.filter(club=club, erased=False).values_list("name", flat=True)
        known = {likeness_key(name): name for name in players}
        for match in new:
            if name_key(alike := known.setdefault(likeness_key(match.name), match.name)) != name_key(match.name):
                matches[match.written] = replace(match, alike=alike)
    return matches


def _exact_names(reading: Reading) -> set[str]:
    """The names whose endings are no padding: those of an export, and 王（东） and 王（西） in one round."""
    if any(each.table.exported for each in reading.tables):
        return set(reading.names)
    exact, bare = set[str](), {name: name_key(unpadded(name)) for name in reading.names}
    for evening in (each for each in reading.evenings if len({bare[name] for name in each.names}) < len(each.names)):
        for played in evening.rounds:
            scored = [name for name, score in zip(evening.names, played.scores, strict=True) if score is not None]
            together = Counter(bare[name] for name in scored)
            exact |= {name for name in scored if together[bare[name]] > 1}
    return exact


def _match(club: Club, written: str, pick: int | str, *, exact: bool = False) -> Match:
    name = written if isinstance(pick, int) else clean_text(pick, "name")
    found = [referenced_player(club, pick)] if isinstance(pick, int) else _called(club, name)
    if not (found or exact) and pick == written and unpadded(name) != name:
        return _match(club, written, unpadded(name))
    return Match(written, found[0].shown_name, found[0]) if len(found) == 1 else Match(written, name, None, found)


def _recalled(club: Club, match: Match, memory: RememberedName | None) -> Match:
    """A memory gives way to a player of that name who has been added since."""
    called = [match.player] if match.player else match.candidates
    if memory is None or any(player.created_at > memory.created_at for player in called):
        return match
    if (player := referenced_player(club, memory.player_id)) == match.player:
        return match
    return Match(match.written, player.shown_name, player, remembered=True, overrules=bool(called))


def remember_names(club: Club, matches: Iterable[Match], players: Mapping[int | str, Player]) -> None:
    """Keeps who each picked name was said to be, but for seats such as 东. `players` is by `Match.person`.

    The caller holds the club's lock.
    """
    picked = {
        name_key(match.written): player
        for match in matches
        if match.picked and not is_placeholder(match.written) and (player := players.get(match.person))
    }
    RememberedName.objects.filter(club=club, name_key__in=picked).delete()
    RememberedName.objects.bulk_create(
        RememberedName(club=club, name_key=key, player=player) for key, player in picked.items() if not player.erased
    )


def _called(club: Club, name: str) -> list[Player]:
    if found := players_named(club, name):
        return found
    if labelled := _LABELLED.fullmatch(name):
        return players_named(club, labelled[1], labelled[2])
    if erased := _ERASED.fullmatch(name):
        return list(Player.objects.filter(club=club, pk=int(erased[1]), erased=True, merged_into=None))
    return []


def require_decided(matches: Iterable[Match]) -> None:
    """Refuses a name that fits several players."""
    for match in matches:
        if match.candidates:
            detail = _("“%(name)s” fits several players. Say which one the sheet means.") % {"name": match.written}
            raise Conflict("ambiguous_name", detail, at=["players", match.written], candidates=match.candidates)
