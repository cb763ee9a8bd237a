"""Finding and adding players."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import EXTERNAL_ID_LENGTH, Club, Player
from ledger.clubs.names import clean_text, name_key
from ledger.refusals import Conflict, Invalid, Malformed, Missing, refusing_at


def get_player(club: Club, player_id: int) -> Player:
    """For an id in a URL."""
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
    name = clean_text(name, "name")
    label = label and clean_text(label, "label", required=False)
    match players_named(club, name, label):
        case []:
            return add_player(club, name, label or "")
        case [player]:
            return player
        case several:
            detail = _("“%(name)s” fits several players. Choose one by id or by label.") % {"name": name}
            raise Conflict("ambiguous_name", detail, at=["name"], candidates=several)


def resolve_players(club: Club, references: Sequence[Mapping[str, Any]]) -> list[Player]:
    """Different people, each given as `{"id"}` or as `{"name"}` with an optional `label`. New names become players."""
    players: list[Player] = []
    with club_write(club.pk):
        for index, reference in enumerate(references):
            with refusing_at("players", index):
                player = _resolve(club, reference)
                if player in players:
                    detail = _("“%(name)s” is listed twice.") % {"name": player}
                    raise Invalid("player_twice", detail)
            players.append(player)
    return players


def _resolve(club: Club, reference: Mapping[str, Any]) -> Player:
    if reference.keys() == {"id"}:
        with refusing_at("id"):
            return referenced_player(club, reference["id"])
    if "name" in reference and "id" not in reference:
        return match_or_add_player(club, reference["name"], reference.get("label"))
    raise Malformed("id_or_name", _("Give a player either by “id” or by “name”."))


def seated_players(seats: Iterable[int], merges: Merges) -> list[Player]:
    """Who each of these ids counts as today, in the same order."""
    people = merges.people(seats)
    players = Player.objects.in_bulk(people)
    return [players[person] for person in people]
