"""The one list of who is expected and who has come: sign-ups, and the players whom their names stand for."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.clubs.names import name_key
from ledger.events.outbox import announce
from ledger.nights.models import SignUp
from ledger.nights.state import NightState


def people_by_name(club_id: int) -> dict[str, list[Player]]:
    """The people whom each `name_key` fits, by a name or an alias, with or without its label.

    Retired players count only if nobody else fits.
    """
    players, merges = Player.objects.filter(club=club_id, erased=False).order_by("pk").in_bulk(), Merges.of(club_id)
    fitting: defaultdict[str, dict[int, Player]] = defaultdict(dict)
    for each in players.values():
        labelled = [f"{each.name_key}{gap}({each.label_key})" for gap in ("", " ")] if each.label else []
        if person := players.get(merges.person(each.pk)):
            for key in (each.name_key, *labelled):
                fitting[key][person.pk] = person
    return {key: [p for p in found.values() if not p.retired] or [*found.values()] for key, found in fitting.items()}


@dataclass(frozen=True, slots=True)
class Listed:
    signup: SignUp
    waiting: int | None
    """The place on the waiting list, from 1. None for someone who has a place, or has been let in."""
    checked_in: bool
    """Whether they are here now."""


def signups_of(state: NightState) -> list[Listed]:
    """The night's sign-ups in order, each with its place on the waiting list, if any."""
    present, limit, listed, waiting = set(state.present), state.night.signup_limit, [], 0
    for number, signup in enumerate(state.night.signups.select_related("player").order_by("pk"), start=1):
        here = signup.player_id is not None and state.merges.person(signup.player_id) in present
        waits = limit is not None and number > limit and not here
        waiting += waits
        listed.append(Listed(signup, waiting if waits else None, here))
    return listed


def claim_signups(state: NightState, people: Collection[int]) -> dict[int, str]:
    """Ties to these people the sign-ups made in their names, under the club's lock, which the caller holds.

    Returns the team that each signed up for, of those who have none yet. A name that fits several goes to the first.
    """
    night, person_of = state.night, state.club_merges.person
    signups = list(night.signups.order_by("pk")) if people else []
    unclaimed, arriving, claimed = [each for each in signups if each.player_id is None], set(people), []
    names = people_by_name(night.club_id) if unclaimed else {}
    fitting = [(each, [player.pk for player in names.get(name_key(each.name), ())]) for each in unclaimed]
    served = {person_of(each.player_id) for each in signups if each.player_id}
    for signup, ids in sorted(fitting, key=lambda each: len(each[1])):
        if person := next((each for each in ids if each in arriving and (len(ids) == 1 or each not in served)), None):
            signup.player_id, signup.name = person, ""
            served.add(person)
            claimed.append(signup)
    if claimed:
        SignUp.objects.bulk_create(
            claimed, update_conflicts=True, unique_fields=["id"], update_fields=["player", "name"]
        )
        announce(night.club_id, "night.signups_changed", night=night.pk)
    # Someone who comes back keeps the team that the organiser left them with.
    teams = {person_of(each.player_id): each.team for each in claimed if each.player_id and each.team}
    return {person: team for person, team in teams.items() if not getattr(state.attendances.get(person), "team", "")}
