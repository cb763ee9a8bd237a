"""A night's secrets: each table's printed code, and links to its board, sign-up and results."""

from typing import Literal

from django.utils.translation import gettext as _

from ledger.clubs import credentials
from ledger.clubs.callers import SYSTEM, Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.nights.models import Night, NightTable
from ledger.nights.state import changing, get_night, record_change
from ledger.refusals import Conflict
from ledger.sharing.links import end_table_links, share_session
from ledger.sharing.models import TableLink

TABLE_PREFIX = "nc_"
BOARD_PREFIX = "nb_"
# All of a night's printed codes are one credential.
TABLE_CODES = "tablecodes"

Link = Literal["board", "signup", "results"]
LINK_PREFIXES: dict[Link, str] = {"board": BOARD_PREFIX, "signup": "ns_", "results": "nr_"}


def kind_of(link: Link) -> str:
    """The link's key in `credentials.KINDS`."""
    return f"{link}link"


def _new_code(table: NightTable) -> NightTable:
    secret = Secret(TABLE_PREFIX)
    table.seed, table.digest = secret.seed, digest_of(secret)
    return table


def add_tables(night: Night, count: int) -> None:
    """Adds tables until the night has that many. None is ever taken away, since its code may have been printed."""
    numbers = range(night.tables.count() + 1, count + 1)
    NightTable.objects.bulk_create(_new_code(NightTable(night=night, number=number)) for number in numbers)


def table_url(table: NightTable, page: str) -> Secret:
    """The URL in a table's code. The secret follows a #, which browsers don't send, so it is in no log."""
    return Secret(f"{page}#{TABLE_PREFIX}", table.seed)


def tables_to_show(night: Night) -> list[NightTable]:
    """The tables whose codes can be made again. One from before the installation's key changed works, but can't be."""
    return [table for table in night.tables.all() if digest_of(Secret(TABLE_PREFIX, table.seed)) == table.digest]


def table_with_code(secret: str) -> NightTable | None:
    """The table with this code, or None.

    Once a night has ended its codes stop working, except a tournament's, which last while they lead to its board.
    """
    table = NightTable.objects.select_related("night__club").filter(digest=digest_of(secret)).first()
    if table is None or not credentials.standing(TABLE_CODES, Night.objects.filter(pk=table.night_id)).exists():
        return None
    night = table.night
    return table if not night.ended_at or (night.is_tournament and board_secret_for(night, TABLE_CODES)) else None


def scoring_link_at(table: NightTable) -> TableLink:
    """The scoring link of the session now at the table, made under the club's lock if need be.

    Refuses between seatings.
    """
    with club_write(table.night.club_id):
        sessions = table.sessions.filter(seating__ended_at=None, broke_up=False, table__digest=table.digest)
        if here := sessions.first():
            code = Caller(table.night.club, Role.SCORER, SYSTEM, credential=f"{TABLE_CODES}:{table.night_id}")
            return share_session(code, here.session_id, Role.SCORER)[0]
    raise Conflict("table_idle", _("Nobody is playing at this table just now."))


def renew_table_codes(caller: Caller, night_id: int) -> Night:
    """Replaces every table's code and revokes the night's scoring links, under the club's lock.

    Refuses a night that has ended.
    """
    with changing(caller, night_id) as state:
        night = state.night
        replace_codes(night)
        end_scoring_links(night)
        note_codes(caller, night)
        record_change(night, "night.changed", plan_due=night.plan_due)
        return night


def replace_codes(night: Night) -> None:
    NightTable.objects.bulk_update(map(_new_code, night.tables.all()), ["seed", "digest"])


def end_scoring_links(night: Night) -> None:
    """Ends the scoring links of the night's sessions, whoever made them, since a table's code hands them out."""
    end_table_links(night.club, TableLink.objects.filter(session__at_night__seating__night=night, role=Role.SCORER))


def note_codes(caller: Caller, night: Night) -> None:
    """Notes that the caller made the night's present codes, and ends whatever the earlier ones made."""
    credentials.forget(caller.club, TABLE_CODES, [night.pk])
    credentials.note_made(caller, TABLE_CODES, night.pk)


def note_first_links(caller: Caller, night: Night) -> None:
    """Notes who made a new night's board link and table codes. Call it under the club's lock, once it is saved."""
    credentials.note_made(caller, kind_of("board"), night.pk)
    note_codes(caller, night)


def _set_link(night: Night, link: Link, secret: Secret | None) -> None:
    setattr(night, f"{link}_seed", secret.seed if secret else "")
    setattr(night, f"{link}_digest", digest_of(secret) if secret else "")


def has_link(night: Night, link: Link) -> bool:
    return bool(getattr(night, f"{link}_seed"))


def link_secret(night: Night, link: Link, before: str = "") -> Secret | None:
    """The secret of one of the night's links, after `before` (such as its page's URL).

    None if it has none, or the installation's key has changed. The link then still works, but can't be shown.
    """
    seed, digest = getattr(night, f"{link}_seed"), getattr(night, f"{link}_digest")
    if not seed or digest_of(Secret(LINK_PREFIXES[link], seed)) != digest:
        return None
    return Secret(before + LINK_PREFIXES[link], seed)


def board_secret_for(night: Night, holder: str) -> Secret | None:
    """The board's secret for the holder of this other kind of link, unless the board's link is the newer of the two.

    It was then renewed to shut someone out, who may well have the other link too.
    """
    board, own = (
        credentials.origins_of(kind, night.pk).values_list("made_at", flat=True).first()
        for kind in (kind_of("board"), holder)
    )
    return link_secret(night, "board") if board is None or (own and board <= own) else None


def night_with_link(link: Link, secret: str) -> Night | None:
    """The night with this link, ended or not. None if it is unknown, revoked or paused, or the club suspended."""
    nights = credentials.standing(kind_of(link), Night.objects.select_related("club").filter(club__suspended=False))
    return nights.filter(**{f"{link}_digest": digest_of(secret)}).first()


def change_link(caller: Caller, night_id: int, link: Link, *, renew: bool) -> Night:
    """Revokes one of a night's links, and with `renew` makes a new one, under the club's lock."""
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        _set_link(night, link, Secret(LINK_PREFIXES[link]) if renew else None)
        credentials.forget(caller.club, kind_of(link), [night.pk])
        if renew:
            credentials.note_made(caller, kind_of(link), night.pk)
        record_change(night, "night.changed", plan_due=night.plan_due)
        return night


def give_board_link(night: Night) -> None:
    _set_link(night, "board", Secret(BOARD_PREFIX))


def board_url(night: Night, page: str) -> Secret | None:
    return link_secret(night, "board", f"{page}#")


def night_with_board(secret: str) -> Night | None:
    return night_with_link("board", secret)


def revoke_board_link(caller: Caller, night_id: int, *, renew: bool = False) -> Night:
    return change_link(caller, night_id, "board", renew=renew)
