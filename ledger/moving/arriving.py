"""Starts a club from a group's file. The club stays hidden until all of it is written and verified."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.access.signup import check_may_found, slug_for
from ledger.aside import run_aside
from ledger.clubs.hiding import mark_for_purge, reveal
from ledger.clubs.models import Club, Membership, Origin, User
from ledger.clubs.roles import Role
from ledger.deleting.purging import purge
from ledger.moving.archive import BY_COMMAND, FROM_A_STRANGER, UPLOADED, Limits, open_archive
from ledger.moving.row_checks import Arrival, Row
from ledger.moving.unpacking import add_daily_totals, read_settings, refusing_in, unpack, writing
from ledger.moving.verifying import verify
from ledger.nights.codes import TABLE_CODES
from ledger.nights.drawing import results_digest
from ledger.nights.models import Seating
from ledger.nights.standings import night_standings
from ledger.nights.state import NightState
from ledger.refusals import Conflict
from ledger.stats.catching_up import catch_up

# Enough for a group of friends. The worker goes on with a larger one's.
SECONDS_FOR_STATISTICS = 5


@contextmanager
def arriving(path: Path, most: Limits = BY_COMMAND, founder: User | None = None) -> Iterator[Club]:
    """Gives a hidden club with all that the file holds, for the block to `hand_over`.

    Refuses a file that is past the limits or doesn't verify. Then, or if the block fails, the club is purged.
    """
    with open_archive(path, most) as archive:
        club = _hidden_club(read_settings(archive), founder)
        try:
            unpack(archive, arrival := Arrival(club))
            with refusing_in("journal.jsonl"):
                add_daily_totals(club)
            verify(arrival)
            _note_current_draws(club)
            catch_up(club.pk, SECONDS_FOR_STATISTICS)
            yield club
        except BaseException:
            # If the database has failed, the sweep takes it in an hour.
            with suppress(DatabaseError):
                if mark_for_purge(club.pk):
                    purge(club.pk)
            raise


@transaction.atomic
def _hidden_club(its_settings: Row, founder: User | None) -> Club:
    """A new club with no member. It counts among its founder's from now on, so two arrivals can't both be the last."""
    return Club.objects.create(
        # No chosen short name can begin so, and so a move that is cut short never blocks its retry.
        slug=f"-{secrets.token_hex(8)}",
        founder=founder,
        limited=founder is not None and check_may_found(founder, None),
        hidden_at=timezone.now(),
        hidden_because=Club.Hidden.ARRIVING,
        **its_settings,
    )


def _note_current_draws(club: Club) -> None:
    """Gives each seating that was drawn for the results as they stand those results' digest on this server."""
    for seating in Seating.objects.filter(night__club=club, drawn_for__results="current").select_related("night"):
        seating.drawn_for["results"] = results_digest(night_standings(NightState(seating.night)))
        with writing(club):
            seating.save(update_fields=["drawn_for"])


def hand_over(club: Club, slug: str, owner: User) -> None:
    """Gives a club that has arrived its short name and its owner, and shows it. Refuses a name that is taken."""
    with writing(club):
        try:
            Club.with_hidden.filter(pk=club.pk).update(slug=slug)
        except IntegrityError:
            detail = _("There is already a club with the short name “%(slug)s”.") % {"slug": slug}
            raise Conflict("slug_taken", detail) from None
        Membership.objects.create(club=club, user=owner, role=Role.OWNER)
        # The tables have new codes, and someone has to answer for them.
        made = {"club": club, "kind": TABLE_CODES, "user": owner, "role": Role.ADMIN, "made_at": timezone.now()}
        Origin.objects.bulk_create(Origin(row_id=pk, **made) for pk in club.nights.values_list("pk", flat=True))
        reveal(club.pk)
    club.refresh_from_db()


def start_group_from_file(user: User, path: Path, address: str, key: str | None = None) -> Club:
    """Starts a club for the user from an uploaded file. The same `key` with the same file gives the same club.

    Refuses what `start_group` and `arriving` do, and too many files from one stranger's address.
    """
    with path.open("rb") as file:
        slug = slug_for(user, key and f"{key} {hashlib.file_digest(file, 'sha256').hexdigest()}")
    if earlier := user.founded.filter(slug=slug).first():
        return earlier
    with transaction.atomic():
        if limited := check_may_found(user, None):
            limits.CLUB_FILES.spend(address)
    try:
        return run_aside(_take_in, user, path, slug, FROM_A_STRANGER if limited and settings.THROTTLE else UPLOADED)
    except Conflict:
        # A retry may have overtaken it.
        if earlier := user.founded.filter(slug=slug).first():
            return earlier
        raise


def _take_in(user: User, path: Path, slug: str, most: Limits) -> Club:
    with arriving(path, most, user) as club:
        hand_over(club, slug, user)
    return club
