"""Changes to who a player is: renaming, retiring, merging and erasing. No entry ever moves."""

import re
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.clubs.players import get_player, identify, referenced_player
from ledger.events.outbox import announce
from ledger.journal.models import Entry, Remark
from ledger.play import hooks
from ledger.play.models import Adjustment, EarlierVersion, Round, Session, TopUp
from ledger.refusals import Conflict, Invalid, refusing_at

ERASED_MARK = "■"


def change_player(
    caller: Caller,
    player_id: int,
    *,
    name: str | None = None,
    label: str | None = None,
    external_id: str | None = None,
    retired: bool | None = None,
) -> Player:
    with club_write(caller.club.pk):
        player = get_player(caller.club, player_id)
        _refuse_erased(player)
        identify(
            player,
            player.name if name is None else name,
            player.label if label is None else label,
            player.external_id if external_id is None else external_id,
        )
        player.retired = player.retired if retired is None else retired
        player.save()
        _announce(player.club_id, player.pk, "player.changed")
        return player


def _announce(club_id: int, player_id: int, kind: str, **data: Any) -> None:
    """Those who follow one session hear only its events, so each open one that shows this person is told too."""
    announce(club_id, kind, player=player_id, **data)
    ids = Merges.of(club_id).ids_of(player_id)
    showing = Session.objects.filter(club_id=club_id, closed_at=None, totals__player__in=ids)
    for session_id, setup in showing.distinct().order_by("pk").values_list("pk", "setup"):
        announce(club_id, "session.changed", session_id, setup=setup)


def _refuse_erased(player: Player) -> None:
    if player.erased:
        raise Conflict("player_erased", _("This player's name has been erased, and that is final."))


def merge_players(caller: Caller, player_id: int, into_id: int) -> Player:
    """The player becomes an alias of the other, who is returned."""
    with club_write(caller.club.pk):
        player = get_player(caller.club, player_id)
        with refusing_at("into"):
            into = referenced_player(caller.club, into_id)
        if player.merged_into_id:
            raise Conflict("already_merged", _("“%(name)s” has already been merged.") % {"name": player})
        if into == player:
            raise Invalid("merge_into_self", _("A player can't be merged into themselves."), at=["into"])
        _refuse_erased(into)
        _refuse_shared_round(player, into)
        player.merged_into = into
        player.save(update_fields=["merged_into"])
        _announce(player.club_id, player.pk, "player.merged", into=into.pk)
        for hook in hooks.after_merging:
            hook(caller, into.pk)
        return into


def _refuse_shared_round(one: Player, other: Player) -> None:
    merges = Merges.of(one.club_id)
    shared = Round.objects.all()
    for person in (one, other):
        entries = Entry.objects.filter(account__player__in=merges.ids_of(person.pk))
        shared = shared.filter(transaction__in=entries.values("transaction"))
    if played := shared.order_by("id").first():
        detail = _(
            "“%(one)s” and “%(other)s” both played round %(number)s of session %(session)s, so they are two people."
        )
        detail %= {"one": one, "other": other, "number": played.number, "session": played.session_id}
        raise Conflict("played_together", detail, session=played.session_id, number=played.number)


def unmerge_player(caller: Caller, player_id: int) -> Player:
    """The player gets back what was recorded under their own id."""
    with club_write(caller.club.pk):
        player = get_player(caller.club, player_id)
        if (was := player.merged_into_id) is None:
            raise Conflict("not_merged", _("“%(name)s” hasn't been merged.") % {"name": player})
        player.merged_into = None
        player.save(update_fields=["merged_into"])
        _announce(player.club_id, player.pk, "player.unmerged", into=was)
        return player


def erase_player(caller: Caller, player_id: int) -> Player:
    """Removes a person's names, aliases included, and keeps their numbers."""
    with club_write(caller.club.pk):
        get_player(caller.club, player_id)
        ids = Merges.of(caller.club.pk).ids_of(player_id)
        identities = Player.objects.filter(pk__in=ids)
        _blot_out(caller.club.pk, ids, [name for name in identities.values_list("name", flat=True) if name])
        identities.update(name="", label="", name_key="", label_key="", external_id="", retired=True, erased=True)
        for hook in hooks.after_erasing:
            hook(ids)
        _announce(caller.club.pk, ids[0], "player.erased", aliases=ids[1:])
        return get_player(caller.club, player_id)


def _blot_out(club_id: int, ids: Sequence[int], names: Sequence[str]) -> None:
    """Takes the names out of what people typed about this person's sessions and points."""
    sessions = Session.objects.filter(club_id=club_id, totals__player__in=ids).values("pk")
    their_entries = Entry.objects.filter(account__player__in=ids).values("transaction")
    free_text: list[tuple[QuerySet[Any], str]] = [
        (Session.objects.filter(pk__in=sessions), "title"),
        (Round.objects.filter(session__in=sessions), "reason"),
        (EarlierVersion.objects.filter(round__session__in=sessions), "reason"),
        (Remark.objects.filter(transaction__in=their_entries), "reason"),
        (Remark.objects.filter(transaction__round__session__in=sessions), "reason"),
        (Remark.objects.filter(transaction__earlierversion__round__session__in=sessions), "reason"),
        (Remark.objects.filter(transaction__reverses__earlierversion__round__session__in=sessions), "reason"),
        (Remark.objects.filter(transaction__adjustment__session__in=sessions), "reason"),
        (Remark.objects.filter(transaction__reverses__adjustment__session__in=sessions), "reason"),
    ]
    for field in ("reason", "reversal_reason"):
        free_text.append((TopUp.objects.filter(session__in=sessions), field))
        free_text.append((Adjustment.objects.filter(session__in=sessions), field))
        free_text.append((Adjustment.objects.filter(player__in=ids), field))
    for hook in hooks.typed_about:
        free_text += hook(ids)
    for name in sorted(names, key=len, reverse=True):
        # Not inside a longer Latin word: erasing Al must leave "also" alone.
        mention = re.compile(
            rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])" if name.isascii() else re.escape(name), re.I
        )
        for rows, field in free_text:
            for pk, text in rows.exclude(**{field: ""}).values_list("pk", field):
                if mention.search(text):
                    rows.model.objects.filter(pk=pk).update(**{field: mention.sub(ERASED_MARK, text)})
