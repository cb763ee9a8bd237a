"""Checks of one row of a file as a whole, once its fields are read. Each raises `Unfit` or a refusal."""

import json
import secrets
from collections import defaultdict
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from games.contract import Json
from ledger.access import limits
from ledger.clubs.founding import require_time_zone
from ledger.clubs.models import Club
from ledger.clubs.names import name_key
from ledger.clubs.secrets import Secret, digest_of
from ledger.deals.hidden import replay_into
from ledger.deals.models import Deal
from ledger.moving import values
from ledger.moving.values import IdMap, Unfit
from ledger.nights.codes import TABLE_PREFIX
from ledger.play.models import Round, Session
from ledger.play.settling import Setting, settle
from ledger.refusals import refusing_at
from ledger.reports.ordering import check_fields
from ledger.reports.schedules import MOST_SCHEDULES, SCHEDULED_KINDS
from ledger.stats.models import Season
from ledger.stats.seasons import check_season

Row = dict[str, Any]
"""By field name. A key to another row holds that row's id."""


class Arrival:
    """What the checks know of a club that is arriving."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.ids: defaultdict[str, IdMap] = defaultdict(IdMap)
        self.merges: dict[int, Any] = {}
        """For each merged player, the file's id of the one whom they were merged into."""
        self.schedules = 0
        self.game_of = lru_cache(1024)(_game_of_session)


def _game_of_session(session_id: int) -> str:
    return Session.objects.values_list("game", flat=True).get(pk=session_id)


def _require(holds: object, field: str) -> None:
    if not holds:
        raise Unfit(_("It doesn't fit the rest of its row, or a row that it names."), field)


def _whole_rules(game: str, given: object) -> Json:
    if not isinstance(given, dict):
        raise Unfit(_("Expected a JSON object."), "rules")
    with refusing_at("rules"):
        return _read_rules(game, json.dumps(given))


@lru_cache(64)
def _read_rules(game: str, given: str) -> Json:
    return GAMES[game].read_rules(json.loads(given))


def club(row: Row, arrival: Arrival) -> None:
    require_time_zone(row["time_zone"])
    given = values.read_at(
        "default_rules", values.object_of({}, dict.fromkeys(GAMES, values.as_given)), row["default_rules"], {}
    )
    row["default_rules"] = {game: _whole_rules(game, rules) for game, rules in given.items()}


def player(row: Row, arrival: Arrival) -> None:
    _require(not (row["name"] or row["label"] or row["external_id"]) if row["erased"] else row["name"], "name")
    if row["merged_into"] is not None:
        arrival.merges[row["id"]] = row["merged_into"]
    row.update(name_key=name_key(row["name"]), label_key=name_key(row["label"]), merged_into=None)


def season(row: Row, arrival: Arrival) -> None:
    check_season(Season(club=arrival.club, **row))


def session(row: Row, arrival: Arrival) -> None:
    row["rules"] = _whole_rules(row["game"], row["rules"])
    _require(row["seats"], "seats")
    _require(row["due_seat"] < len(row["seats"]), "due_seat")
    _require(all(seat < len(row["seats"]) for seat in row["sitting_out"]), "sitting_out")


def transaction(row: Row, arrival: Arrival) -> None:
    owners = [owner for owner, _points in row["entries"]]
    _require(len(set(owners)) == len(owners) >= 2, "entries")
    if sum(points for _owner, points in row["entries"]):
        raise Unfit(_("They don't add up to zero."), "entries")
    _require((row["reverses"] or 0) < row["id"], "reverses")
    row["entry_count"] = len(owners)


def played(row: Row, arrival: Arrival) -> None:
    _require(row["put_before"] is None or 0 < row["put_before"] < row["number"], "put_before")
    _settle_again(row, arrival.game_of(row["session"]))


def earlier_version(row: Row, arrival: Arrival) -> None:
    session_id, latest = Round.objects.values_list("session", "version").get(pk=row["round"])
    _require(0 < row["version"] < latest, "version")
    _settle_again(row, arrival.game_of(session_id))


def _settle_again(row: Row, game: str) -> None:
    """Refuses a round that today's rules code settles otherwise, unless an earlier code settled it."""
    row["rules"] = _whole_rules(game, row["rules"])
    _check_table(row)
    _require(isinstance(row["entered"], dict), "entered")
    _require(isinstance(row["facts"], dict), "facts")
    _require(1 <= row["rules_version"] <= GAMES[game].version, "rules_version")
    _require(row["next_due"] < len(row["seats"]), "next_due")
    if row["rules_version"] < GAMES[game].version:
        return
    setting = Setting(game, tuple(row["seats"]), row["rules"], row["played_at"], row["day"], **row["table"])
    with refusing_at("entered"):
        again = settle(setting, row["entered"], row["drawn"])
    for name, value in {"scores": list(again.scores), "outcome": again.outcome, "drawn": again.drawn}.items():
        if row[name] != value:
            detail = _("The file has %(given)s, and the round settles again to %(right)s.")
            raise Unfit(detail % {"given": json.dumps(row[name]), "right": json.dumps(value)}, name)
    row.update(entered=again.entered, facts=again.facts)


def _check_table(row: Row) -> None:
    count, table = len(row["seats"]), row["table"]
    by_seat = all(len(table[name]) == count for name in ("stacks", "slip_rounds") if name in table)
    _require(by_seat and table.get("due", 0) < count, "table")


def adjustment(row: Row, arrival: Arrival) -> None:
    _require(row["session"] is None or arrival.game_of(row["session"]) == row["game"], "game")


def deal(row: Row, arrival: Arrival) -> None:
    """Plays a refereed round through again. `verify_ledger`'s check then holds it against its round."""
    game = arrival.game_of(row["session"])
    _require(Round.objects.filter(pk=row["round"], session=row["session"]).exists(), "round")
    _require(row["ended_at"], "ended_at")
    _require(isinstance(row["options"], dict), "options")
    _check_table(row)
    row["rules"] = _whole_rules(game, row["rules"])
    start = {name: row[name] for name in ("seats", "rules", "table", "options", "number")}
    dealt = Deal(session=Session(game=game), **start)
    with refusing_at("hidden"):
        _require(replay_into(dealt, row["hidden"]), "hidden")
    row.update(hidden=dealt.hidden, phase=dealt.phase, step=dealt.step)


def deal_seat(row: Row, arrival: Arrival) -> None:
    """Keeps how a seat's key was used, under a digest that no key has."""
    row["digest"] = secrets.token_hex(32)


def night(row: Row, arrival: Arrival) -> None:
    game = GAMES[row["game"]]
    row["rules"] = _whole_rules(game.key, row["rules"])
    _require(game.min_players <= row["table_size"] <= game.max_players, "table_size")
    for dropped in (row["interrupted"] or {}).get("dropped", ()):
        dropped["drawn_for"].pop("results", None)


def table(row: Row, arrival: Arrival) -> None:
    code = Secret(TABLE_PREFIX)
    row.update(seed=code.seed, digest=digest_of(code))


def sign_up(row: Row, arrival: Arrival) -> None:
    _require(row["name"] or row["player"], "name")
    row["key_digest"] = secrets.token_hex(32)


def seating(row: Row, arrival: Arrival) -> None:
    _require(row["started_at"] or not row["ended_at"], "started_at")


def table_session(row: Row, arrival: Arrival) -> None:
    _require(row["slip"] is None or Round.objects.filter(session=row["session"], number=row["slip"]).exists(), "slip")


def schedule(row: Row, arrival: Arrival) -> None:
    arrival.schedules += 1
    _require(arrival.schedules <= MOST_SCHEDULES, "period")
    limits.SCHEDULES.check(arrival.club, arrival.schedules)
    _require(row["kind"] in SCHEDULED_KINDS, "kind")
    check_fields(row["kind"], {name: row[name] or None for name in ("game", "player", "min_rounds")})
