"""What a group's file holds, and what it leaves out. A field is in it only by being named here.

A test fails for a club's model or field that is in neither list. To change a table, raise `archive.VERSION`, and keep
reading the earlier versions.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import models

from games.contract import MAX_SEATS
from ledger.clubs.models import Club, Player
from ledger.clubs.names import KEY_LENGTH, REASON_LENGTH
from ledger.deals.models import Deal, SeatKey
from ledger.imports.models import ImportedSession, SheetImport
from ledger.imports.remembered import RememberedName
from ledger.journal.models import Transaction
from ledger.moving import row_checks as checks
from ledger.moving import values as v
from ledger.moving.models import PastActor
from ledger.nights.attendance import MAX_PLAYERS, MAX_TABLES
from ledger.nights.models import Attendance, Night, NightAdjustment, NightTable, Seating, SignUp, TableSession
from ledger.nights.organising import LIMITS, MAX_BYE_POINTS, MAX_SEATINGS, SEEDS
from ledger.nights.ranking import TIE_BREAKS
from ledger.play.models import Adjustment, EarlierVersion, Round, Session, SessionTotal, TopUp
from ledger.reports.models import Schedule
from ledger.stats.models import Season
from ledger.stats.seasons import MAX_PLACINGS

ACTOR_FIELDS = {"actor", "reversed_by", "started_by", "ended_by", "undone_by"}
# Far below what the column holds, so that counting on can't overflow it.
LARGEST_COUNT, LARGEST_SMALL_COUNT = 10**9, 30_000
MOST_LISTED = 100_000


@dataclass(frozen=True)
class Table:
    name: str
    model: type[models.Model]
    plain: str
    """Fields, separated by spaces, that are read as their model declares them."""
    shaped: Mapping[str, v.Reader] = field(default_factory=dict)
    """Fields with a reader of their own, which every JSON field needs."""
    check: Callable[[checks.Row, checks.Arrival], None] | None = None
    """Checks a row as a whole once its fields are read, and fills in any of `left_out` that it needs."""
    only: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    """A filter, if not all of the club's rows go."""
    left_out: str = ""
    """The model's fields that are secret, derived or this server's own. `club` goes without saying."""

    @property
    def fields(self) -> list[str]:
        return [*self.plain.split(), *self.shaped]

    @cached_property
    def reader(self) -> v.Reader:
        plain = {name: _reader_for(self.model._meta.get_field(name)) for name in self.plain.split()}
        return v.object_of({**plain, **self.shaped})


def _reader_for(column: Any) -> v.Reader:
    if column.primary_key:
        return v.as_given
    if column.is_relation:
        reader = v.id_in(next(table.name for table in TABLES if table.model is column.related_model))
    elif column.name in ACTOR_FIELDS:
        reader = v.actor
    elif column.choices:
        reader = v.one_of([str(value) for value, _label in column.choices])
    elif isinstance(column, models.CharField | models.TextField):
        # A reason that the ledger wrote may have a few words around what was typed.
        return v.text(column.max_length or 2 * REASON_LENGTH, required=not column.blank)
    else:
        reader = _BY_TYPE[type(column)]
    return v.or_else(None, reader) if column.null else v.or_else("", reader) if _may_be_blank(column) else reader


def _may_be_blank(column: Any) -> bool:
    return isinstance(column, models.CharField) and column.blank


_BY_TYPE: dict[type, v.Reader] = {
    models.BooleanField: v.flag,
    models.DateField: v.day,
    models.DateTimeField: v.moment,
    models.TimeField: v.time_of_day,
    models.BigIntegerField: v.total,
    models.IntegerField: v.whole(0, LARGEST_COUNT),
    models.PositiveIntegerField: v.whole(0, LARGEST_COUNT),
    models.PositiveSmallIntegerField: v.whole(0, LARGEST_SMALL_COUNT),
}


def _up_to(most: int, least: int = 1) -> v.Reader:
    return v.or_else(None, v.whole(least, most))


_SEAT = v.whole(0, MAX_SEATS - 1)
_SEATS = v.list_of(v.player, MAX_SEATS, distinct=True)
_PLAYERS = v.list_of(v.player, MOST_LISTED)
_TABLE = v.object_of(
    {},
    {
        "due": _SEAT,
        "stacks": v.list_of(v.total, MAX_SEATS),
        "club_share": v.total,
        "any_count": v.flag,
        "slip_rounds": v.list_of(v.whole(1, LARGEST_SMALL_COUNT), MAX_SEATS),
    },
)
_VERSION = (
    "version action drawn rules_version outcome next_due played_at day transaction actor reported_by reason written_at"
)
_VERSION_SHAPED = {
    "seats": _SEATS,
    "entered": v.as_given,
    "rules": v.as_given,
    "table": _TABLE,
    "scores": v.list_of(v.or_else(None, v.score), MAX_SEATS),
    "facts": v.as_given,
}
_REVERSIBLE = "player actor reason created_at reversed_at reversed_by reversal_reason"
_SEATING_NUMBER = v.whole(1, MAX_SEATINGS)
_TABLES = v.list_of(_SEATS, MAX_TABLES)
_DRAWN_FOR = v.object_of({}, {"settings": v.text(64), "results": v.one_of(["current", "changed"])})
_DROPPED = v.object_of({"number": _SEATING_NUMBER, "tables": _TABLES, "by_hand": v.flag, "drawn_for": _DRAWN_FOR})
_INTERRUPTED = v.object_of(
    {
        "running": _up_to(MAX_SEATINGS),
        "sessions": v.list_of(v.id_in("sessions"), MOST_LISTED),
        "dropped": v.list_of(_DROPPED, MAX_SEATINGS),
    }
)
_PLACED = v.tuple_of(v.player, v.whole(1, MOST_LISTED), v.total, v.total)
_ANNOUNCED = v.object_of({"seatings": v.whole(0, MAX_SEATINGS), "rows": v.list_of(_PLACED, MOST_LISTED)})
_STEP = v.object_of({"seat": _SEAT, "action": v.as_given, "by_scorer": v.flag})

CLUB = Table(
    "club",
    Club,
    "name time_zone red_wins scorers_amend created_at",
    {"day_turns_at": v.whole(0, 23), "default_rules": v.as_given},
    checks.club,
    "slug founder limited suspended erased_members hidden_at hidden_because",
)
"""The club's settings, which lie in the manifest."""

# A row names only rows that come before it, but for a player's `merged_into`.
TABLES = [
    Table(
        "players",
        Player,
        "id label external_id retired erased created_at",
        {"name": v.text(64), "merged_into": v.as_given},
        checks.player,
        "name_key label_key",
    ),
    Table("people", PastActor, "id name name_for_admins player"),
    Table(
        "seasons",
        Season,
        "name first_day last_day min_rounds official_only best_of",
        {"placing_points": v.list_of(v.score, MAX_PLACINGS)},
        checks.season,
    ),
    Table(
        "sessions",
        Session,
        "id game title external_id setup next_round due_seat day opened_at changed_at closed_at voided_at",
        {"seats": _SEATS, "sitting_out": v.list_of(_SEAT, MAX_SEATS, distinct=True), "rules": v.as_given},
        checks.session,
    ),
    Table("session_totals", SessionTotal, "session player total rounds topped_up"),
    Table(
        "journal",
        Transaction,
        "id game kind day reverses actor created_at",
        {
            "reference": v.object_of({}, {"session": v.id_in("sessions"), "round": v.whole(1, LARGEST_COUNT)}),
            "entries": v.list_of(v.tuple_of(v.or_else(None, v.player), v.total), MAX_SEATS + 1),
            "remark": v.text(2 * REASON_LENGTH),
        },
        checks.transaction,
        "entry_count",
    ),
    Table("rounds", Round, f"id session number position put_before {_VERSION}", _VERSION_SHAPED, checks.played),
    Table("earlier_versions", EarlierVersion, f"round {_VERSION}", _VERSION_SHAPED, checks.earlier_version),
    Table(
        "adjustments",
        Adjustment,
        f"id game session day transaction {_REVERSIBLE}",
        {"amount": v.score},
        checks.adjustment,
    ),
    Table("top_ups", TopUp, f"session shortfall {_REVERSIBLE}", {"amount": v.score}),
    Table(
        "deals",
        Deal,
        "id session round number started_by started_at ended_by ended_at",
        {
            "seats": _SEATS,
            "rules": v.as_given,
            "table": _TABLE,
            "options": v.as_given,
            "hidden": v.object_of({"secret": v.as_given, "steps": v.list_of(_STEP, 1000)}),
        },
        checks.deal,
        "phase step",
        # The cards of a round that is running or was abandoned are nobody's to see.
        only={"round__isnull": False},
    ),
    Table(
        "deal_seats",
        SeatKey,
        "deal seat player claimed actor issued_at first_used_at spent_at replaced_at",
        {},
        checks.deal_seat,
        "digest seed follows device",
        only={"deal__round__isnull": False},
    ),
    Table(
        "nights",
        Night,
        "id game title day start_time place official table_size ranking pairing final_decides teams_count_the_final "
        "version plan_due created_at changed_at ended_at",
        {
            **{name: _up_to(most) for name, most in LIMITS.items()},
            "rules": v.as_given,
            "tie_breaks": v.or_else(None, v.list_of(v.one_of(TIE_BREAKS), len(TIE_BREAKS), distinct=True)),
            "bye_points": _up_to(MAX_BYE_POINTS, 0),
            "final": _up_to(MAX_PLAYERS),
            "signup_limit": _up_to(MAX_PLAYERS),
            "cuts": v.list_of(v.object_of({"after": _SEATING_NUMBER, "keep": v.whole(2, MAX_PLAYERS)}), MAX_SEATINGS),
            "substitutes": v.list_of(v.tuple_of(v.player, v.player), MAX_PLAYERS),
            "seed": v.whole(0, SEEDS - 1),
            "announced": v.or_else(None, _ANNOUNCED),
            "interrupted": v.or_else(None, _INTERRUPTED),
        },
        checks.night,
        "board_seed board_digest signup_seed signup_digest results_seed results_digest",
    ),
    Table("night_tables", NightTable, "id night name", {"number": v.whole(1, MAX_TABLES)}, checks.table, "seed digest"),
    Table("check_ins", Attendance, "night player arrived_at left_at team draw", {"pinned_to": _up_to(MAX_TABLES)}),
    Table("sign_ups", SignUp, "night name player team created_at", {}, checks.sign_up, "key_digest"),
    Table(
        "seatings",
        Seating,
        "id night by_hand is_final started_at time_up_at ended_at",
        {
            "number": _SEATING_NUMBER,
            "rounds": _up_to(LIMITS["rounds"]),
            "tables": _TABLES,
            "drawn_for": _DRAWN_FOR,
            "entrants": _PLAYERS,
            "sitting_out": _PLAYERS,
        },
        checks.seating,
    ),
    Table(
        "table_sessions",
        TableSession,
        "seating table session broke_up slip",
        {"earlier_seats": v.list_of(v.object_of({"seats": _SEATS, "until": v.moment_as_text}), 1000)},
        checks.table_session,
    ),
    Table("night_adjustments", NightAdjustment, "night adjustment"),
    Table("imports", SheetImport, "id game round_count first_day last_day actor created_at undone_at undone_by"),
    Table(
        "imported_sessions",
        ImportedSession,
        "sheet session fingerprint round_count",
        {"adjustment_ids": v.list_of(v.id_in("adjustments"), MOST_LISTED)},
    ),
    Table("remembered_names", RememberedName, "player created_at", {"name_key": v.text(KEY_LENGTH)}),
    Table(
        "schedules",
        Schedule,
        "period kind format language game player min_rounds active standard first_day created_at",
        {},
        checks.schedule,
        "recipients",
    ),
]

INSIDE_THE_JOURNAL = ("journal.Account", "journal.Entry", "journal.Remark")
"""The models whose rows are a transaction's `entries` and `remark`."""

LEFT_OUT = {
    "accounts, which stay on their server": "clubs.Membership clubs.FormerMember",
    "secrets, and whatever would let someone in or send something out": (
        "clubs.ApiToken clubs.OneTimeLink clubs.Origin access.Device access.JoinLink access.NewPhone "
        "sharing.TableLink stats.PublicLink webhooks.Webhook"
    ),
    "a name that was erased, kept only until an admin has had time to object": "deleting.Erasure",
    "derived, and worked out again": (
        "journal.DailyTotal nights.KeptResult stats.Progress stats.ClubDay stats.SessionDay stats.PlayerDay "
        "stats.Career stats.RareHand upkeep.LedgerCheck"
    ),
    "one server's own traffic": (
        "events.Event api.StoredAnswer dashboard.SubmittedForm reports.Report reports.Mailing webhooks.Delivery "
        "webhooks.Attempt"
    ),
}
"""The rest of a club's models, by the reason why they are left out."""
