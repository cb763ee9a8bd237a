from collections.abc import Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from ledger.api.bodies import GameKey, Rules
from ledger.api.shapes import Shape, TypedText, integers, texts, warned
from ledger.api.stored_answers import Postponed
from ledger.clubs.callers import Caller
from ledger.clubs.locking import holds_lock
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.db.snapshots import one_snapshot
from ledger.nights.cautions import night_warnings
from ledger.nights.kept_results import PODIUM, ended_nights
from ledger.nights.models import Night, Seating
from ledger.nights.planning import rematches_in, repeats_in
from ledger.nights.progress import progress_of
from ledger.nights.ranking import CRITERIA
from ledger.nights.state import NightState, get_night

DECIDED_BY = f"The last criterion needed to fix this place: {', '.join(CRITERIA)}. Null for a shared place."


class NightTableShape(Shape):
    number = serializers.IntegerField()
    name = TypedText(source="shown_name")


class NightSessionShape(Shape):
    table = serializers.IntegerField(help_text="Its number.")
    session = serializers.IntegerField(source="progress.session.id")
    rounds = serializers.IntegerField(source="progress.rounds", help_text="Those that stand.")
    finished = serializers.BooleanField(source="progress.finished")
    on_paper = serializers.BooleanField(source="progress.on_paper", help_text="Its totals came from a slip.")


class SeatingFacts(Shape):
    number = serializers.IntegerField(source="seating.number")
    state = serializers.ChoiceField(Seating.State.values, source="seating.state.value")
    by_standing = serializers.BooleanField(help_text="If so, its tables are provisional until the one before ends.")
    by_hand = serializers.BooleanField(source="seating.by_hand", help_text="If so, planning again leaves it alone.")
    rounds = serializers.IntegerField(source="seating.rounds", allow_null=True, help_text="Its limit, once started.")
    started_at = serializers.DateTimeField(source="seating.started_at", allow_null=True)
    time_up_at = serializers.DateTimeField(source="seating.time_up_at", allow_null=True)
    ended_at = serializers.DateTimeField(source="seating.ended_at", allow_null=True)


class SeatingKind(SeatingFacts):
    swiss = serializers.BooleanField(help_text="If so, or if `final`, it has no tables until the one before ends.")
    final = serializers.BooleanField()
    cut = serializers.IntegerField(allow_null=True, help_text="How many play on, if a cut comes just before it.")


class SeatingShape(SeatingKind):
    sessions = NightSessionShape(many=True)


class NightSummaryShape(Shape):
    id = serializers.IntegerField(source="night.id")
    game = GameKey(source="night.game")
    title = TypedText(source="night.title")
    day = serializers.DateField(source="night.day")
    start_time = serializers.TimeField(source="night.start_time", allow_null=True, format="%H:%M")
    place = TypedText(source="night.place")
    official = serializers.BooleanField(source="night.official", help_text="A league counts these.")
    created_at = serializers.DateTimeField(source="night.created_at")
    ended_at = serializers.DateTimeField(source="night.ended_at", allow_null=True)


class RankedNightShape(NightSummaryShape):
    ranking = serializers.ChoiceField(Night.Ranking.values, source="night.ranking")
    tie_breaks = serializers.ListField(
        child=serializers.CharField(), source="night.tie_breaks_in_force", help_text="In order, after `ranking`."
    )
    bye_points = serializers.IntegerField(source="night.bye_points_in_force", help_text="Match points for a bye.")


class TeamAndPinShape(Shape):
    player = serializers.IntegerField()
    team = TypedText(source="attendance.team")
    table = serializers.IntegerField(source="attendance.pinned_to", allow_null=True, help_text="Where they are pinned.")


class NightCutShape(Shape):
    after = serializers.IntegerField()
    keep = serializers.IntegerField()


class NightSubstituteShape(Shape):
    player = serializers.IntegerField(help_text="Who holds the place now.")
    replaces = serializers.IntegerField()


class RematchShape(Shape):
    table = serializers.IntegerField(help_text="Its number.")
    players = integers()


class NightShape(RankedNightShape):
    pairing = serializers.ChoiceField(Night.Pairing.values, source="night.pairing")
    cuts = NightCutShape(source="night.cuts", many=True, required=False)
    final = serializers.IntegerField(source="night.final", allow_null=True)
    final_decides = serializers.BooleanField(source="night.final_decides")
    signup_limit = serializers.IntegerField(source="night.signup_limit", allow_null=True)
    entrants = TeamAndPinShape(many=True, help_text="Those who have a team or a pin.")
    rules = Rules(source="night.rules")
    table_size = serializers.IntegerField(source="night.table_size")
    max_tables = serializers.IntegerField(source="night.max_tables", allow_null=True)
    rounds = serializers.IntegerField(source="night.rounds", allow_null=True)
    minutes = serializers.IntegerField(source="night.minutes", allow_null=True)
    by_standing_from = serializers.IntegerField(source="night.by_standing_from", allow_null=True)
    seed = serializers.IntegerField(source="night.seed")
    seatings = serializers.IntegerField(help_text="How many.")
    players = integers(help_text="Those present, in order of arrival.")
    tables = NightTableShape(many=True)
    plan = serializers.ListField(
        child=serializers.ListField(child=integers()),
        help_text="Each seating's tables, as player ids in seat order. A table that isn't in use has none.",
    )
    sitting_out = serializers.ListField(child=integers(), help_text="Player ids for each seating.")
    repeats = serializers.IntegerField(help_text="Meetings of a pair after their first, played and planned.")
    schedule = SeatingShape(many=True)
    substitutes = NightSubstituteShape(many=True, required=False)
    rematches = RematchShape(many=True, required=False, help_text="In the next seating, if it is a Swiss one.")
    warnings = texts(required=False, help_text="What the organiser should know, as things stand.")
    warning_codes = texts(required=False, help_text="One for each warning: `over_limit`, `slip_owed` or `rematch`.")


def _seating(state: NightState, seating: Seating) -> dict[str, Any]:
    progress = progress_of(seating) if seating.started_at else {}
    sessions = [{"table": number, "progress": progress[number]} for number in sorted(progress)]
    kind = {"swiss": state.is_swiss(seating), "final": state.is_final(seating), "cut": state.cut_before(seating)}
    return {"seating": seating, "by_standing": state.by_standing(seating), "sessions": sessions, **kind}


def present_night(caller: Caller, night_id: int) -> dict[str, Any]:
    with one_snapshot():
        state = NightState(get_night(caller, night_id))
        rematches = rematches_in(state)
        return NightShape.of(
            {
                "night": state.night,
                "seatings": len(state.seatings),
                "players": state.present,
                "entrants": [{"player": person, "attendance": each} for person, each in state.with_team_or_pin.items()],
                "tables": state.night.tables.all(),
                "plan": [state.tables(each) for each in state.seatings],
                "sitting_out": [state.sitting_out(each) for each in state.seatings],
                "repeats": repeats_in(state),
                "schedule": [_seating(state, each) for each in state.seatings],
                "substitutes": [{"player": holder, "replaces": each} for each, holder in state.replaced.items()],
                "rematches": [{"table": table, "players": pair} for table, *pair in rematches],
                **warned(night_warnings(state, rematches)),
            }
        )


Postponed.ANSWERS["night"] = present_night


def night_written(caller: Caller, night_id: int, status: int = 200) -> Response:
    """The answer to a write: the whole night.

    If an Idempotency-Key still holds the lock, the answer is made again once that is let go and the plan is made.
    """
    if holds_lock(caller.club.pk):
        return Postponed("night", caller, night_id, status)
    return Response(present_night(caller, night_id), status)


class NightPlayerShape(Shape):
    player = serializers.IntegerField(source="player.id")
    name = TypedText(source="player.shown_name")
    label = TypedText(source="player.label")  # type: ignore[assignment]


class NightLeaderShape(NightPlayerShape):
    place = serializers.IntegerField()


class ListedNightShape(NightSummaryShape):
    shown_title = TypedText(source="night.shown_title", help_text="Its title, or else its game and day.")
    leaders = NightLeaderShape(many=True, help_text="The first three places, once it has ended.")
    placed = serializers.IntegerField(allow_null=True, help_text="How many played. Null until it has ended.")


def present_listed(caller: Caller, nights: Sequence[Night]) -> list[dict[str, Any]]:
    with one_snapshot():
        these = caller.club.nights.filter(pk__in=[each.pk for each in nights])
        placings = {each.night.pk: each.placings for each in ended_nights(these, Merges.of(caller.club.pk))}
        leading = {pk: [each for each in found if each.place <= PODIUM] for pk, found in placings.items()}
        players = Player.objects.in_bulk({each.player_id for found in leading.values() for each in found})
    return ListedNightShape.each(
        {
            "night": night,
            "leaders": [{"player": players[each.player_id], "place": each.place} for each in leading.get(night.pk, ())],
            "placed": len(placings[night.pk]) if night.pk in placings else None,
        }
        for night in nights
    )


class NightStandingShape(NightPlayerShape):
    total = serializers.IntegerField(source="line.total")
    place = serializers.IntegerField(source="line.place", help_text="Those whom nothing parts share a place.")
    rounds = serializers.IntegerField(source="line.rounds")
    present = serializers.BooleanField(source="line.present")
    match_points = serializers.IntegerField(source="line.match_points")
    opponents_points = serializers.IntegerField(source="line.opponents_points")
    draw = serializers.IntegerField(source="line.draw", help_text="Drawn at check-in. The lower number wins.")
    decided_by = serializers.CharField(source="line.decided_by", allow_null=True, help_text=DECIDED_BY)
    byes = serializers.IntegerField(source="line.byes")
    team = serializers.CharField(source="line.team", allow_blank=True)
    finalist = serializers.BooleanField(source="line.finalist")
    cut_after = serializers.IntegerField(
        source="line.cut_after", allow_null=True, help_text="For someone who was cut: after which seating."
    )
    substitute_for = integers(source="line.substitute_for", help_text="The players whose place they took over.")


class TeamStandingShape(Shape):
    name = serializers.CharField()
    place = serializers.IntegerField()
    decided_by = serializers.CharField(allow_null=True, help_text=DECIDED_BY)
    members = integers(help_text="Player ids, best first.")
    total = serializers.IntegerField()
    match_points = serializers.IntegerField()
    opponents_points = serializers.IntegerField()


class BoardSeatShape(NightPlayerShape):
    total = serializers.IntegerField(allow_null=True, help_text="At this table; null until the seating starts.")


class BoardTableShape(Shape):
    number = serializers.IntegerField(source="table.number")
    name = TypedText(source="table.shown_name")
    seats = BoardSeatShape(many=True)
    session = serializers.IntegerField(source="session_id", allow_null=True)
    rounds = serializers.IntegerField()
    finished = serializers.BooleanField()


class BoardSeatingShape(SeatingKind):
    tables = BoardTableShape(many=True)
    sitting_out = NightPlayerShape(many=True)


class BoardShape(RankedNightShape):
    club = serializers.SlugField(source="night.club.slug")
    title = TypedText(source="night.shown_title")
    club_name = TypedText(source="night.club.name")
    red_wins = serializers.BooleanField(source="night.club.red_wins")
    time_zone = serializers.CharField(source="night.club.time_zone")
    rounds = serializers.IntegerField(source="night.rounds", allow_null=True)
    minutes = serializers.IntegerField(source="night.minutes", allow_null=True)
    seatings = serializers.IntegerField(help_text="How many.")
    seating = BoardSeatingShape(source="current", allow_null=True, help_text="The one being played, else the next.")
    standings = NightStandingShape(many=True)
    teams = TeamStandingShape(many=True)
    corrected = serializers.BooleanField(help_text="Whether the standings have changed since the night ended.")


class NextSeatShape(NightPlayerShape):
    table = NightTableShape(allow_null=True, help_text="Null for someone who sits out.")


class AtNightShape(NightSummaryShape):
    seating = SeatingFacts(source="*")
    table = NightTableShape()
    rounds = serializers.IntegerField(help_text="Those that stand at this table.")
    finished = serializers.BooleanField()
    next_seats = NextSeatShape(many=True, help_text="Where these players go, once the seating has ended.")
    next_session = serializers.IntegerField(allow_null=True, help_text="The later one now being played at this table.")


class SessionNightShape(Shape):
    at_night = AtNightShape(allow_null=True, help_text="Null unless a club night opened this session.")
