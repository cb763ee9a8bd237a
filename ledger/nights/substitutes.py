"""A substitute takes over an entrant's place and points. In the ledger each keeps the rounds that they played."""

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.models import Player
from ledger.clubs.players import Reference, referenced_player, resolve_players
from ledger.nights.attendance import draw_number, not_checked_in
from ledger.nights.expected import claim_signups
from ledger.nights.models import Attendance
from ledger.nights.planning import replanning
from ledger.nights.stand_ins import follow_attendance, give_seats_back
from ledger.nights.standings import scores_of
from ledger.nights.state import NightState, record_change
from ledger.nights.tables import seat_tables
from ledger.play.sessions import refuse_retired
from ledger.refusals import Conflict, Refusal


def substitute(caller: Caller, night_id: int, player_id: int, reference: Reference) -> None:
    """Gives an entrant's results, seat, team, pin and draw to another player, under the club's lock.

    A new name becomes a player. Refuses a substitute who has played at this night, unless in this very place.
    """
    with replanning(caller, night_id) as state:
        night, leaver = state.night, referenced_player(caller.club, player_id)
        if leaver.pk not in state.attendances:
            raise not_checked_in(leaver)
        try:
            (player,) = resolve_players(caller.club, [reference])
            refuse_retired([player])
        except Refusal as refusal:
            refusal.at = ("player",)
            raise
        _refuse_an_entrant(state, leaver, player)
        _exchange_check_ins(state, leaver, player)
        claim_signups(state, [player.pk])
        same_place = [each for each, holder in state.replaced.items() if holder == leaver.pk]
        night.substitutes = [pair for pair in night.substitutes if state.merges.person(pair[0]) != leaver.pk]
        night.substitutes += [[each, player.pk] for each in [*same_place, leaver.pk] if each != player.pk]
        record_change(night, "night.changed")
        _take_the_seat(caller, NightState(night), player.pk)


def _refuse_an_entrant(state: NightState, leaver: Player, player: Player) -> None:
    if state.replaced.get(player.pk) == leaver.pk:
        return
    scores = scores_of(state)
    has_played = scores.totals[player.pk] or any(player.pk in each.mates for each in scores.seatings.values())
    if has_played or player == leaver or player.pk in {*state.replaced, *state.replaced.values()}:
        detail = _("“%(name)s” already has a place of their own at this night, so can't take over another.")
        raise Conflict("already_entered", detail % {"name": player}, at=["player"])


def _exchange_check_ins(state: NightState, leaver: Player, player: Player) -> None:
    came, old = state.night.attendances, state.attendances[leaver.pk]
    if (new := came.filter(player__in=state.club_merges.ids_of(player.pk)).order_by("pk").first()) is None:
        number = draw_number(state, player.pk, set(came.values_list("draw", flat=True)))
        new = Attendance(night=state.night, player=player, draw=number)
    new.team, new.pinned_to, new.left_at, new.draw, old.draw = old.team, old.pinned_to, None, old.draw, new.draw
    new.save()
    old.save()
    came.filter(player__in=state.club_merges.ids_of(leaver.pk), left_at=None).update(left_at=timezone.now())


def _take_the_seat(caller: Caller, state: NightState, person: int) -> None:
    """Seats the substitute in the running seating, where the tables already count them as the one they replace."""
    if (seating := state.running) is None:
        return
    give_seats_back(caller, state, [person])
    follow_attendance(caller, state)
    tables, playing = state.tables(seating), seating.sessions.filter(session__closed_at=None, broke_up=False)
    theirs = [at for at in playing.values_list("table__number", flat=True) if person in tables[at - 1]]
    full = [at for at in theirs if len(tables[at - 1]) >= state.night.room.fewest]
    seat_tables(caller, state, seating, tables, also=full)
