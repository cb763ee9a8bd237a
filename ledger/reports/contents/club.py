"""All of one club's data. A field is exported only by being named here, so a new secret can't slip in."""

from ledger.clubs.models import Club
from ledger.reports.contents.listing import Lister, Listing
from ledger.reports.documents import Table

_VERSION = (
    "version action day played_at seats scores outcome entered facts rules table drawn rules_version "
    "transaction actor reason written_at"
)
_REVERSIBLE = "player amount reason actor created_at reversed_at reversed_by reversal_reason"

LISTINGS = [
    Listing("clubs.Club", "slug name time_zone day_turns_at default_rules red_wins created_at", "pk"),
    Listing("clubs.Player", "id name label external_id merged_into retired erased created_at"),
    Listing("stats.Season", "id name first_day last_day min_rounds"),
    Listing("play.Session", "id game title external_id day seats sitting_out rules opened_at closed_at"),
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
    Listing("clubs.Membership", "user__username role created_at"),
    Listing("clubs.ApiToken", "id name role created_at expires_at last_used_at revoked_at"),
    Listing("reports.Schedule", "id period kind format language game player min_rounds active recipients"),
]


def club_data(club: Club) -> list[Table]:
    lister = Lister(club)
    return [lister.table(listing) for listing in LISTINGS]
