"""Finding and adding players."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import count
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _

from ledger.clubs.locking import club_write, holds_lock
from ledger.clubs.merges import Merges
from ledger.clubs.models import EXTERNAL_ID_LENGTH, Club, Player
from ledger.clubs.names import clean_text, name_key, storable
from ledger.db import rows
from ledger.db.bulk_rows import insert_like, take_ids
from ledger.refusals import Conflict, Invalid, Malformed, Missing, refusing_at

Reference = Mapping[str, Any]
"""A player as a request names them: `{"id"}`, `{"external_id"}`, or `{"name"}` with an optional `label`.

An external id with a name means the player with that id, and the name is for making one if there is none.
"""
CROWD = 50
"""More new players than this are stored in bulk."""
_FACTS = attrgetter("pk", "name", "label", "external_id", "retired", "erased")


def get_player(club: Club, player_id: int) -> Player:
    """The club's player with an id from an address, merged or not. Refuses any other with 404."""
    if player := Player.objects.filter(club=club, pk=player_id).first():
        return player
    raise Missing("player_not_found", _no_such_player(player_id))


def referenced_player(club: Club, player_id: int) -> Player:
    """The person whom an id in a body stands for, merges followed."""
    if player := Player.objects.filter(club=club, pk=Merges.of(club.pk).person(player_id)).first():
        return player
    raise Invalid("unknown_player", _no_such_player(player_id), at=())


def _no_such_player(player_id: int) -> str:
    return _("This club has no player %(id)s.") % {"id": player_id}


def add_player(club: Club, name: str, label: str = "", external_id: str = "") -> Player:
    with club_write(club.pk):
        player = Player(club=club)
        identify(player, name, label, external_id)
        player.save()
        return player


def identify(player: Player, name: str, label: str, external_id: str) -> None:
    """Sets what tells a player from the others. The caller holds the club's lock, and saves."""
    player.name = clean_text(name, "name")
    player.label = clean_text(label, "label", required=False)
    player.external_id = clean_text(external_id, "external_id", length=EXTERNAL_ID_LENGTH, required=False)
    player.name_key, player.label_key = name_key(player.name), name_key(player.label)
    others = Player.objects.filter(club_id=player.club_id).exclude(pk=player.pk)
    if twin := others.filter(erased=False, name_key=player.name_key, label_key=player.label_key).first():
        detail = _("There is already a player called “%(name)s”. Give a label that tells the two apart.")
        raise Conflict("name_taken", detail % {"name": twin}, at=["name"], player=twin)
    if player.external_id and (twin := others.filter(external_id=player.external_id).first()):
        detail = _("Player %(id)s already has this external id.") % {"id": twin.pk}
        raise Conflict("external_id_taken", detail, at=["external_id"], player=twin)


def players_named(club: Club, name: str, label: str | None = None) -> list[Player]:
    """Everyone whom a name fits, by their own name or an alias. Retired players count only if nobody else fits."""
    matches = Player.objects.filter(club=club, erased=False, name_key=name_key(name))
    if label is not None:
        matches = matches.filter(label_key=name_key(label))
    ids = Merges.of(club.pk).people(matches.values_list("id", flat=True))
    people = list(Player.objects.filter(pk__in=ids).order_by("id"))
    return [person for person in people if not person.retired] or people


def match_or_add_player(club: Club, name: str, label: str | None = None) -> Player:
    """The one player whom a name fits, or else a new one. Refuses a name that fits several."""
    reference = {"name": name} if label is None else {"name": name, "label": label}
    with club_write(club.pk):
        roster = _Roster(club, [reference])
        player = roster.find(reference, adding=True)
        rows.insert(roster.new)
        return player


def resolve_players(club: Club, references: Sequence[Reference]) -> list[Player]:
    """Different people, merges followed. A name that fits nobody becomes a player.

    It makes the same few queries for any number, and takes the club's lock only if there is someone to add.
    """
    matched = MatchedPlayers(club, references)
    return matched.store() if any(each.pk is None for each in matched.players) else matched.players


class MatchedPlayers:
    """`resolve_players` in two steps, so that a crowd's names are matched, or refused, before the lock is taken."""

    def __init__(self, club: Club, references: Sequence[Reference]) -> None:
        self.club, self.references = club, references
        self._match()

    def _match(self) -> None:
        self._roster, self._under_lock = _Roster(self.club, self.references), holds_lock(self.club.pk)
        self.players = self._roster.find_all(adding=True)

    def store(self) -> list[Player]:
        """Adds the new ones under the club's lock, and gives all. It matches again if any of them has changed."""
        with club_write(self.club.pk):
            if not self._under_lock and not self._roster.is_current():
                self._match()
            if len(self._roster.new) > CROWD:
                insert_crowd(self.club.pk, self._roster.new)
            else:
                rows.insert(self._roster.new)
            return self.players


def insert_crowd(club_id: int, players: Sequence[Player]) -> None:
    """Stores new players in bulk, and sets their ids. Call it under the club's lock."""
    for player, pk in zip(players, take_ids(Player, len(players)), strict=True):
        player.pk, player._state.adding = pk, False
    columns = ("id", "name", "name_key", "label", "label_key", "external_id")
    insert_like(Player(club_id=club_id), columns, map(attrgetter(*columns), players))


def existing_players(club: Club, references: Sequence[Reference]) -> list[Player]:
    """As `resolve_players`, but it refuses a name that fits nobody, and so never writes."""
    return _Roster(club, references).find_all(adding=False)


def existing_player(club: Club, reference: Reference) -> Player:
    """The person whom a reference stands for, merges followed. Refuses a name that fits nobody, or several."""
    return _Roster(club, [reference]).find(reference, adding=False)


def existing_or_new_player(club: Club, reference: Reference) -> Player:
    """As `existing_player`, but an unknown external id with a name gives a new player, unsaved."""
    return _Roster(club, [reference]).find(reference, adding="external_id" in reference)


class _Roster:
    """Everyone whom some references could mean, read at once."""

    def __init__(self, club: Club, references: Sequence[Reference]) -> None:
        self.club, self.references = club, references
        self.new: list[Player] = []
        self.names = self._given("name", name_key)
        self.external_ids = self._given("external_id", lambda it: unicodedata.normalize("NFC", " ".join(it.split())))
        self.merges, self.by_id = self._read()
        self.by_external_id = {each.external_id: each for each in self.by_id.values() if each.external_id}
        self.by_name: defaultdict[str, list[Player]] = defaultdict(list)
        for player in self.by_id.values():
            if not player.erased:
                self.by_name[player.name_key].append(player)

    def _read(self) -> tuple[Merges, dict[int, Player]]:
        club_id, merges = self.club.pk, Merges.of(self.club.pk)
        named = (each for each in rows.find(Player, club_id=club_id, name_key=self.names) if not each.erased)
        found = {each.pk: each for each in (*named, *self._with_external_id(self.external_ids))}
        wanted = set(merges.people([*found, *(each["id"] for each in self.references if "id" in each)]))
        return merges, found | {each.pk: each for each in rows.find(Player, club_id=club_id, id=wanted - found.keys())}

    def is_current(self) -> bool:
        """Whether reading again would find the same."""
        merges, found = self._read()
        return merges == self.merges and set(map(_FACTS, found.values())) == set(map(_FACTS, self.by_id.values()))

    def _given(self, field: str, key: Callable[[str], str]) -> set[str]:
        """What can't be stored is left out here, and refused later by `find`."""
        texts = (each[field] for each in self.references if field in each)
        return {key(text) for text in texts if storable(text)} - {""}

    def _with_external_id(self, external_ids: set[str]) -> Iterable[Player]:
        # The index leaves out the blank ones, and is only used by a query that says so.
        players = Player.objects.filter(club=self.club, external_id__in=external_ids).exclude(external_id="")
        return players if external_ids else ()

    def find_all(self, *, adding: bool) -> list[Player]:
        players: dict[int, Player] = {}
        for index, reference in enumerate(self.references):
            with refusing_at("players", index):
                player = self.find(reference, adding=adding)
                # By identity, since the new ones have no id yet.
                if id(player) in players:
                    raise Invalid("player_twice", _("“%(name)s” is listed twice.") % {"name": player})
            players[id(player)] = player
        return list(players.values())

    def find(self, reference: Reference, *, adding: bool) -> Player:
        match sorted(reference.keys() & {"id", "external_id", "name", "label"}):
            case ["id"]:
                if player := self.by_id.get(self.merges.person(reference["id"])):
                    return player
                raise Invalid("unknown_player", _no_such_player(reference["id"]), at=["id"])
            case ["external_id"] | ["external_id", "name"] | ["external_id", "label", "name"]:
                text = clean_text(reference["external_id"], "external_id", length=EXTERNAL_ID_LENGTH)
                if player := self.by_external_id.get(text):
                    return self._person(player)
                if adding and "name" in reference:
                    return self._add_apart(reference["name"], reference.get("label", ""), text)
                detail = _("This club has no player with the external id “%(id)s”.") % {"id": text}
                raise Invalid("unknown_player", detail, at=["external_id"])
            case ["name"] | ["label", "name"]:
                return self._named(reference["name"], reference.get("label"), adding=adding)
        raise Malformed("id_or_name", _("Give a player by “id” alone, or by “name”, “external_id” or both."))

    def _person(self, player: Player) -> Player:
        return self.by_id[self.merges.person(player.pk)] if player.pk else player

    def _add(self, name: str, label: str) -> Player:
        player = Player(club=self.club, name=name, label=label, name_key=name_key(name), label_key=name_key(label))
        self.by_name[player.name_key].append(player)
        self.new.append(player)
        return player

    def _add_apart(self, name: str, label: str, external_id: str) -> Player:
        """Adds a player with an external id. If the name is taken, a number is their label, unless theirs will do."""
        name, label = clean_text(name, "name"), clean_text(label, "label", required=False)
        taken = {each.label_key for each in self.by_name[name_key(name)]}
        if taken and (not label or name_key(label) in taken):
            label = next(number for number in map(str, count(2)) if number not in taken)
        self.by_external_id[external_id] = player = self._add(name, label)
        player.external_id = external_id
        return player

    def _named(self, name: str, label: str | None, *, adding: bool) -> Player:
        name = clean_text(name, "name")
        label = label and clean_text(label, "label", required=False)
        key, label_key = name_key(name), name_key(label or "")
        fitting = (self._person(each) for each in self.by_name[key] if label is None or each.label_key == label_key)
        people = sorted({id(each): each for each in fitting}.values(), key=lambda each: each.pk or 0)
        match [person for person in people if not person.retired] or people:
            case [player]:
                return player
            case [] if adding:
                return self._add(name, label or "")
            case []:
                detail = _("This club has no player called “%(name)s”.") % {"name": name}
                raise Invalid("unknown_player", detail, at=["name"])
            case several:
                detail = _("“%(name)s” fits several players. Choose one by id or by label.") % {"name": name}
                raise Conflict("ambiguous_name", detail, at=["name"], candidates=[each for each in several if each.pk])


def seated_players(seats: Iterable[int], merges: Merges) -> list[Player]:
    """Who each of these ids counts as today, in the same order."""
    people = merges.people(seats)
    players = Player.objects.in_bulk(people)
    return [players[person] for person in people]


def names_by_id(ids: Collection[int]) -> dict[int, str]:
    """Each player's name, with any label in brackets."""
    return {each.pk: str(each) for each in rows.find(Player, id=ids)}
