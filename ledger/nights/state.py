"""A night as it stands, with merged players folded into one, and each who was replaced into their substitute."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.events.outbox import announce
from ledger.nights.models import Attendance, Night, Seating
from ledger.nights.planner.designs import Tables
from ledger.refusals import Conflict, Missing


def everyone_at(tables: Iterable[Sequence[int]]) -> list[int]:
    return [player for table in tables for player in table]


class NightState:
    """A night with its seatings and players. Each part is read once, so make a new one after a change."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self._players: dict[int, Player] = {}

    def players(self, ids: Iterable[int]) -> dict[int, Player]:
        """These players by id, and perhaps others that were read earlier."""
        if unread := set(ids) - self._players.keys():
            self._players |= Player.objects.in_bulk(unread)
        return self._players

    @cached_property
    def club_merges(self) -> Merges:
        """The club's merges alone, for the ledger, where a substitute is a person of their own."""
        return Merges.of(self.night.club_id)

    @cached_property
    def merges(self) -> Merges:
        """Who each id counts as at this night: through the club's merges, and then as whoever holds their place."""
        pointers = dict(self.club_merges.pointers)
        for pair in self.night.substitutes:
            replaced, holder = Merges(pointers).people(pair)
            if replaced != holder:
                pointers[replaced] = holder
        return Merges(pointers)

    @property
    def replaced(self) -> dict[int, int]:
        """For each person who gave their place to a substitute, who holds it now."""
        people = self.club_merges.people(pair[0] for pair in self.night.substitutes)
        return {each: holder for each in people if (holder := self.merges.person(each)) != each}

    @cached_property
    def attendances(self) -> dict[int, Attendance]:
        """The first check-in of each person who came, which has their team, pin and draw."""
        replaced, person = self.replaced, self.club_merges.person
        came = self.night.attendances.order_by("-pk")
        return {person(each.player_id): each for each in came if person(each.player_id) not in replaced}

    @cached_property
    def present(self) -> list[int]:
        """The ids of those who are checked in, in order of arrival."""
        here = self.night.attendances.filter(left_at=None).order_by("arrived_at", "pk")
        return list(dict.fromkeys(self.merges.people(here.values_list("player_id", flat=True))))

    @cached_property
    def with_team_or_pin(self) -> dict[int, Attendance]:
        """The `attendances` that have a team or a pin, by id. Most nights have none, and read no more."""
        if not self.night.attendances.exclude(team="", pinned_to=None).exists():
            return {}
        return {person: each for person, each in sorted(self.attendances.items()) if each.team or each.pinned_to}

    @cached_property
    def teams(self) -> dict[str, list[int]]:
        """Each team's members, those who have left included."""
        teams: dict[str, list[int]] = {}
        for person, attendance in self.with_team_or_pin.items():
            if attendance.team:
                teams.setdefault(attendance.team, []).append(person)
        return teams

    @property
    def pins(self) -> dict[int, int]:
        """The table number of each pinned person."""
        return {person: each.pinned_to for person, each in self.with_team_or_pin.items() if each.pinned_to}

    @cached_property
    def seatings(self) -> list[Seating]:
        return list(self.night.seatings.all())

    @property
    def started(self) -> list[Seating]:
        return [each for each in self.seatings if each.started_at]

    @property
    def running(self) -> Seating | None:
        return next((each for each in self.started if not each.ended_at), None)

    @property
    def upcoming(self) -> list[Seating]:
        return [each for each in self.seatings if not each.started_at]

    @property
    def current(self) -> Seating | None:
        """The seating being played, or else the next."""
        return self.running or next(iter(self.upcoming), None)

    def seating(self, number: int) -> Seating:
        if 1 <= number <= len(self.seatings):
            return self.seatings[number - 1]
        raise Missing("seating_not_found", _("This night has no seating %(number)s.") % {"number": number})

    def tables(self, seating: Seating) -> Tables:
        return [self.merges.people(table) for table in seating.tables]

    def sitting_out(self, seating: Seating) -> list[int]:
        """Those who might have played in a seating and have no table. Whoever was cut is not among them."""
        if self.is_undrawn(seating):
            return []
        seated = set(everyone_at(self.tables(seating)))
        there = dict.fromkeys(self.merges.people(seating.sitting_out)) if seating.ended_at else self.field(seating)
        return [each for each in there if each not in seated]

    def cut_before(self, seating: Seating) -> int | None:
        """How many play on, if a cut comes just before this seating."""
        return next((cut["keep"] for cut in self.night.cuts if cut["after"] + 1 == seating.number), None)

    def since_the_cut(self, seating: Seating) -> list[Seating]:
        """The seatings from the last cut before this one, up to this one. None if no cut comes before it."""
        after = max((cut["after"] for cut in self.night.cuts if cut["after"] < seating.number), default=None)
        return [] if after is None else self.seatings[after : seating.number]

    def field(self, seating: Seating) -> list[int]:
        """Those present who may play in a seating: after a cut, who made it or has been seated by hand since."""
        if not (since := self.since_the_cut(seating)):
            return self.present
        ids = [*since[0].entrants]
        for each in since:
            ids += [*each.entrants, *everyone_at(each.tables)] if each.started_at else []
        through = set(self.merges.people(ids))
        return [each for each in self.present if each in through]

    def by_standing(self, seating: Seating) -> bool:
        """Whether its tables depend on the results before it."""
        ranked = self.is_grouped(seating) or self.is_swiss(seating) or self.is_final(seating)
        return ranked or self.cut_before(seating) is not None

    def is_grouped(self, seating: Seating) -> bool:
        return self.night.by_standing_from is not None and seating.number >= self.night.by_standing_from

    def is_swiss(self, seating: Seating) -> bool:
        swiss = self.night.pairing == Night.Pairing.SWISS and seating.number > 1
        return swiss and not self.is_grouped(seating) and not self.is_final(seating)

    def is_final(self, seating: Seating) -> bool:
        if seating.started_at:
            return seating.is_final
        return self.night.final is not None and 1 < seating.number == len(self.seatings)

    def is_undrawn(self, seating: Seating) -> bool:
        """Whether a seating has no tables yet: a Swiss one or a final until it is next, or any beyond a cut."""
        due = seating.started_at or seating == self.current or seating.by_hand
        return not due and (self.is_swiss(seating) or self.is_final(seating) or self.is_beyond_a_cut(seating))

    def is_beyond_a_cut(self, seating: Seating) -> bool:
        """Whether it follows a cut that is still to be made."""
        return any(not first.started_at and first != self.current for first in self.since_the_cut(seating)[:1])


def get_night(caller: Caller, night_id: int) -> Night:
    """One of the caller's club's nights. Refuses any other id with `night_not_found`."""
    if night := caller.club.nights.filter(pk=night_id).first():
        return night
    raise Missing("night_not_found", _("This club has no night %(id)s.") % {"id": night_id})


@contextmanager
def changing(caller: Caller, night_id: int) -> Iterator[NightState]:
    """Takes the club's lock and gives the night. Refuses one that has ended."""
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        require_unended(night)
        yield NightState(night)


def require_unended(night: Night) -> None:
    """Refuses a night that has ended, with 409."""
    if night.ended_at:
        raise Conflict("night_ended", _("This night has ended."))


def record_change(night: Night, kind: str, *, plan_due: bool = True, **details: Any) -> None:
    """Saves the night and tells whoever follows it. A plan that was being made for it meanwhile is dropped."""
    night.version, night.changed_at, night.plan_due = night.version + 1, timezone.now(), plan_due
    night.save()
    announce(night.club_id, kind, night=night.pk, **details)
