"""All of one club's data. A field is exported only by being named here, so a new secret can't slip in."""

from dataclasses import replace

from django.utils.translation import gettext as _

from ledger.clubs.models import Club
from ledger.reports.contents.listing import Lister, Listing, PrintLister
from ledger.reports.documents import Table

_VERSION = (
    "version action day played_at seats scores outcome entered facts rules table drawn rules_version "
    "transaction actor reason written_at"
)
_REVERSIBLE = "player amount reason actor created_at reversed_at reversed_by reversal_reason"

LISTINGS = [
    Listing("clubs.Club", "slug name time_zone day_turns_at default_rules red_wins scorers_amend created_at", "pk"),
    Listing("clubs.Player", "id name label external_id merged_into retired erased created_at"),
    Listing("stats.Season", "id name first_day last_day min_rounds official_only placing_points best_of"),
    Listing("play.Session", "id game title external_id day seats sitting_out rules opened_at closed_at voided_at"),
    Listing("play.Round", f"session number position {_VERSION}", "session__club", ("session_id", "position")),
    Listing("play.EarlierVersion", f"round__session round__number {_VERSION}"),
    Listing("play.Adjustment", f"id game session day transaction {_REVERSIBLE}"),
    Listing("play.TopUp", f"id session shortfall {_REVERSIBLE}", "session__club"),
    Listing("journal.Transaction", "id day game kind reference reverses actor remark__reason created_at"),
    Listing(
        "journal.Entry",
        "transaction transaction__day transaction__game account__player amount",
        "transaction__club",
        ("transaction_id", "position"),
    ),
    Listing(
        "nights.Night",
        "id game title day start_time place official rules table_size max_tables rounds minutes ranking tie_breaks "
        "bye_points pairing final final_decides created_at ended_at",
    ),
    Listing("nights.NightTable", "id night number name", "night__club"),
    Listing("nights.SignUp", "night name player team created_at", "night__club"),
    Listing("nights.Attendance", "night player team pinned_to draw arrived_at left_at", "night__club"),
    Listing("nights.NightAdjustment", "night adjustment", "night__club"),
    Listing("nights.Seating", "id night number tables sitting_out is_final started_at ended_at", "night__club"),
    Listing("nights.TableSession", "seating table session broke_up", "session__club"),
    Listing("deals.Deal", "id session round__number seats started_by started_at ended_by ended_at", "session__club"),
    Listing("imports.SheetImport", "id game round_count first_day last_day actor created_at undone_at undone_by"),
    Listing("imports.ImportedSession", "sheet session round_count", "sheet__club"),
    Listing("imports.RememberedName", "name_key player created_at"),
    Listing("clubs.Membership", "user__username user__name role player created_at"),
    Listing("clubs.ApiToken", "id name role created_at expires_at last_used_at revoked_at"),
    Listing("webhooks.Webhook", "id name kinds created_at"),
    Listing("reports.Schedule", "id period kind format language game player min_rounds active recipients"),
]


def club_data(club: Club, *, printable: bool = False) -> list[Table]:
    """All of a club's data as tables. `printable` puts names for ids, and drops what only a program needs."""
    if not printable:
        return list(map(Lister(club).table, LISTINGS))
    note = _("Left out here: ids of players, and how each round was entered and settled. XLSX and CSV have them.")
    first, *rest = map(PrintLister(club).table, LISTINGS)
    return [replace(first, note=note), *(table for table in rest if table.row_count)]
