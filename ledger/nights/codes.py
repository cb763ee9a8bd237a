"""A night's two kinds of secret: each table's printed code, and the board's link. Neither is a token for the club."""

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.nights.models import Night, NightTable
from ledger.nights.state import changing, get_night, record_change
from ledger.refusals import Conflict
from ledger.sharing.links import revoke_link, share_session, working_links
from ledger.sharing.models import TableLink

TABLE_PREFIX = "nc_"
BOARD_PREFIX = "nb_"


def _new_code(table: NightTable) -> NightTable:
    secret = Secret(TABLE_PREFIX)
    table.seed, table.digest = secret.seed, digest_of(secret)
    return table


def add_tables(night: Night, count: int) -> None:
    """Up to that many. A table is never taken away, since its code may have been printed."""
    numbers = range(night.tables.count() + 1, count + 1)
    NightTable.objects.bulk_create(_new_code(NightTable(night=night, number=number)) for number in numbers)


def table_url(table: NightTable, page: str) -> Secret:
    """The secret follows a #, which browsers don't send, so it is in no log."""
    return Secret(f"{page}#{TABLE_PREFIX}", table.seed)


def table_with_code(secret: str) -> NightTable | None:
    tables = NightTable.objects.select_related("night__club")
    return tables.filter(digest=digest_of(secret), night__ended_at=None).first()


def scoring_link_at(table: NightTable) -> TableLink:
    """For the session that is being played at the table now."""
    with club_write(table.night.club_id):
        sessions = table.sessions.filter(seating__ended_at=None, broke_up=False, table__digest=table.digest)
        if here := sessions.first():
            return share_session(system_caller(table.night.club), here.session_id, Role.SCORER)[0]
    raise Conflict("table_idle", _("Nobody is playing at this table just now."))


def renew_table_codes(caller: Caller, night_id: int) -> Night:
    """The old printout stops working, and so do the scoring links of the night's sessions."""
    with changing(caller, night_id) as state:
        night = state.night
        NightTable.objects.bulk_update(map(_new_code, night.tables.all()), ["seed", "digest"])
        for link in working_links().filter(session__at_night__seating__night=night, role=Role.SCORER):
            revoke_link(caller, link.session_id, link.pk)
        record_change(night, "night.changed", plan_due=night.plan_due)
        return night


def give_board_link(night: Night) -> None:
    secret = Secret(BOARD_PREFIX)
    night.board_seed, night.board_digest = secret.seed, digest_of(secret)


def board_url(night: Night, page: str) -> Secret | None:
    return Secret(f"{page}#{BOARD_PREFIX}", night.board_seed) if night.board_seed else None


def night_with_board(secret: str) -> Night | None:
    """The link outlasts the night, to show its final standings."""
    return Night.objects.select_related("club").filter(board_digest=digest_of(secret)).first()


def revoke_board_link(caller: Caller, night_id: int, *, renew: bool = False) -> Night:
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        night.board_seed = night.board_digest = ""
        if renew:
            give_board_link(night)
        record_change(night, "night.changed", plan_due=night.plan_due)
        return night
