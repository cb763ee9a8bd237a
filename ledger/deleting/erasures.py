"""A player's name that a member erased as they left, on nothing but their own word that the player was them.

It goes at once from all that anyone can see, as when an admin erases it. But what was changed is kept for a while, and
shown to nobody, so that an admin can put it back.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.clock import sure_now
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import NAME_LENGTH, Club, Membership, Player
from ledger.clubs.names import name_key
from ledger.clubs.players import get_player
from ledger.clubs.roles import Role
from ledger.deleting.groups import stamp_for
from ledger.deleting.models import Erasure
from ledger.deleting.traces import note_trace
from ledger.play.erasing import Mentions, search_the_rest
from ledger.play.people import change_player, erase_player
from ledger.refusals import Missing
from ledger.reports.models import Report
from ledger.reports.states import Cause

KEPT = timedelta(days=30)
PLAYER = Player._meta.label
IDENTITY = ("name", "label", "name_key", "label_key", "external_id", "retired", "erased")

Cells = dict[tuple[str, tuple[str, ...]], list[int]]
"""The ids of rows, by their model and some of its fields."""


def erase_own_player(caller: Caller, member: Membership, searched: Mentions | None) -> None:
    """Erases the player whom a member has claimed, so that it can be undone. The caller holds the club's lock."""
    assert member.player_id is not None
    club, ids = caller.club, Merges.of(caller.club.pk).ids_of(member.player_id)
    mentions = search_the_rest(club.pk, ids, searched)
    cells: Cells = defaultdict(list, {(PLAYER, IDENTITY): list(ids)})
    for (model, field, *_texts), pks in mentions.found.items():
        if model != PLAYER:
            cells[model, (field,)] += pks
        else:
            cells[model, ("label", "label_key")] += set(pks) - set(ids)
    for field in ("name", "name_for_admins"):
        cells["moving.PastActor", (field,)] += club.past_actors.filter(player__in=ids).values_list("pk", flat=True)
    before, unnamed = _read(cells), _unnamed_in(club)
    erase_player(caller, ids[0], mentions, by_admin=False)
    after = _read(cells)
    Erasure.objects.create(
        club=club,
        player_id=ids[0],
        joined_at=member.created_at,
        erased_at=stamp_for(club),
        changes=[[*place[:2], values, after[place]] for place, values in before.items() if values != after[place]],
        unnamed=sorted(_unnamed_in(club) - unnamed),
    )


def _read(cells: Cells) -> dict[tuple[str, int, tuple[str, ...]], dict[str, Any]]:
    return {
        (model, pk, fields): {field: getattr(row, field) for field in fields}
        for (model, fields), pks in cells.items()
        for pk, row in apps.get_model(model).objects.only(*fields).in_bulk(pks).items()
    }


def _unnamed_in(club: Club) -> set[int]:
    return set(Club.with_hidden.get(pk=club.pk).erased_members)


def erasures_in(club: Club) -> QuerySet[Erasure]:
    """The erasures that an admin can still undo."""
    return Erasure.objects.filter(club=club).defer("changes", "unnamed")


def put_name_back(caller: Caller, player_id: int) -> Player:
    """Undoes a member's erasing of this player, under the club's lock. Refuses a player with no such erasure.

    Text that has been changed since stays as it is, and the member who left stays nameless.
    """
    caller.require(Role.ADMIN)
    with club_write(caller.club.pk):
        erasure = erasures_in(caller.club).filter(player=get_player(caller.club, player_id)).first()
        if erasure is None:
            detail = _("A name can be put back only for %(days)s days after a member erased it as they left.")
            raise Missing("erasure_not_found", detail % {"days": KEPT.days})
        for model, pk, before, after in erasure.changes:
            values = _told_apart(caller.club, pk, before) if "erased" in before else before
            # A season's name, say, may have been taken meanwhile.
            with suppress(IntegrityError), transaction.atomic():
                apps.get_model(model).objects.filter(pk=pk, **after).update(**values)
        still_unnamed = sorted(_unnamed_in(caller.club) - set(erasure.unnamed))
        Club.objects.filter(pk=caller.club.pk).update(erased_members=still_unnamed)
        erasure.delete()
        withdraw_reports(caller.club)
        return change_player(caller, player_id)


def _told_apart(club: Club, player_id: int, identity: dict[str, Any]) -> dict[str, Any]:
    """A player's former identity, with a label if someone has been given the name since, and no external id in use."""
    others, identity = club.players.filter(erased=False), dict(identity)
    while others.filter(name_key=identity["name_key"], label_key=identity["label_key"]).exists():
        identity["label"] = f"{player_id} {identity['label']}"[:NAME_LENGTH].strip()
        identity["label_key"] = name_key(identity["label"])
    if others.filter(external_id=identity["external_id"]).exists():
        identity["external_id"] = ""
    return identity


def withdraw_reports(club: Club) -> None:
    """Voids the club's report files, which the count of its erased players can't be relied on to do here."""
    reports = Report.objects.filter(club=club)
    done, running = (reports.filter(status=each) for each in (Report.Status.DONE, Report.Status.RUNNING))
    done.update(status=Report.Status.EXPIRED, cause=Cause.NAME_ERASED, claim="", size=None)
    running.update(status=Report.Status.QUEUED, claim="", progress=0, attempts=0)


def make_final(player_ids: Sequence[int]) -> None:
    """Drops what was kept of these players, once an admin has erased them too."""
    _drop(Erasure.objects.filter(player__in=player_ids))


def drop_old_erasures() -> None:
    _drop(Erasure.objects.filter(erased_at__lte=sure_now() - KEPT))


def _drop(erasures: QuerySet[Erasure]) -> None:
    if erasures.exists():
        with transaction.atomic():
            erasures.delete()
            note_trace(Erasure, Player)
