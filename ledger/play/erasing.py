"""Takes an erased player's names out of all that their club has typed, and out of its history of who did what.

A longer word that only contains the name stays.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from ledger.clubs.merges import Merges
from ledger.clubs.models import NAME_LENGTH, Club, FormerMember, Membership, Player, User
from ledger.clubs.names import name_key
from ledger.clubs.players import get_player
from ledger.play.scrubbing import empty_the_log
from ledger.play.typed_text import TYPED_COLUMNS, TypedColumns

ERASED_MARK = "■"
# Chinese has no spaces, and one character is part of many words and names. So a name of one character counts only
# between marks, or beside one of these small words: 王的生日 and 给王加分, but not 大王 or 王建国.
BEFORE_A_NAME = "和跟与與给給被把是了让讓对對替帮幫罚罰"
AFTER_A_NAME = "的和跟与與给給被把是在说說赢贏输輸记記加扣没沒不又也先"
HAN = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LATIN = r"0-9a-z\u00c0-\u024f\u1e00-\u1eff"
ROWS_AT_A_TIME = 500


@dataclass(frozen=True, slots=True)
class Names:
    """One person's names."""

    ids: frozenset[int]
    own: frozenset[str]
    ambiguous: frozenset[str]
    """Those that another player has too, or that are a mere letter or number. They go only from rows about them."""
    longer: frozenset[str]
    """Other players' names that hold one of theirs, and stay."""

    @classmethod
    def of(cls, club_id: int, ids: Collection[int]) -> "Names":
        players = list(Player.objects.filter(club_id=club_id, erased=False).values_list("pk", "name", "name_key"))
        theirs = {name: key for pk, name, key in players if pk in ids}
        others = {name: key for pk, name, key in players if pk not in ids}
        ambiguous = {name for name, key in theirs.items() if key in others.values() or re.fullmatch(r"[a-z]|\d+", key)}
        longer = {name for name, key in others.items() if any(it in key and it != key for it in theirs.values())}
        return cls(frozenset(ids), frozenset(theirs.keys() - ambiguous), frozenset(ambiguous), frozenset(longer))

    def pattern(self, *, about_them: bool) -> re.Pattern[str]:
        """Matches one of their names or, as the group `another`, someone else's longer one."""
        names = self.own | self.ambiguous if about_them else self.own
        return re.compile(f"(?P<another>{_any_of(self.longer)})|{_any_of(names)}", re.I)


def _any_of(names: Collection[str]) -> str:
    return "|".join(map(_as_a_word, sorted(names, key=len, reverse=True))) or "(?!)"


def _as_a_word(name: str) -> str:
    if re.fullmatch(f"[{HAN}]", name):
        return f"(?:(?<![{HAN}])|(?<=[{BEFORE_A_NAME}])){name}(?:(?![{HAN}])|(?=[{AFTER_A_NAME}]))"
    # Not inside a longer Latin word: erasing Al must leave "also" alone.
    opens, ends = (re.match(f"[{LATIN}]", char, re.I) for char in (name[0], name[-1]))
    return (f"(?<![{LATIN}])" if opens else "") + re.escape(name) + (f"(?![{LATIN}])" if ends else "")


class Mentions:
    """Where a club has typed a person's names, as far as it has been searched."""

    def __init__(self, club_id: int, names: Names) -> None:
        self.club_id, self.names = club_id, names
        self.searched_to: dict[str, int] = {}
        self.found: dict[tuple[str, str, str, str], list[int]] = defaultdict(list)
        """The ids of rows, by model, field, text, and what that text becomes."""

    def search(self) -> None:
        """Searches the rows that are new since the last search."""
        for columns in TYPED_COLUMNS:
            first = self.searched_to.get(columns.model, 0)
            rows = apps.get_model(columns.model).objects.filter(**{columns.club: self.club_id}, pk__gt=first)
            # Within a club, ids are handed out in the order of commits, so no row can turn up below this one.
            self.searched_to[columns.model] = last = rows.aggregate(last=Max("pk", default=first))["last"]
            for field in columns.fields:
                for pk, text, blotted in self._in(rows.filter(pk__lte=last), columns, field):
                    self.found[columns.model, field, text, blotted].append(pk)

    def _in(self, rows: QuerySet[Any], columns: TypedColumns, field: str) -> Iterator[tuple[int, str, str]]:
        rows, about_them = rows.exclude(**{field: ""}), set[int]()
        for lookup in columns.players if self.names.ambiguous else ():
            about_them.update(rows.filter(**{f"{lookup}__in": self.names.ids}).values_list("pk", flat=True))
        patterns = {about: self.names.pattern(about_them=about) for about in (False, True)}
        for pk, text in rows.values_list("pk", field):
            blotted = patterns[pk in about_them].sub(lambda found: found["another"] or ERASED_MARK, text)
            if blotted != text:
                yield pk, text, blotted


def search_before_erasing(club: Club, player_id: int) -> Mentions:
    """The slow part of erasing a player, which needs no lock. Refuses an unknown id."""
    ids = Merges.of(club.pk).ids_of(get_player(club, player_id).pk)
    mentions = Mentions(club.pk, Names.of(club.pk, ids))
    mentions.search()
    return mentions


def search_the_rest(club_id: int, ids: Sequence[int], searched: Mentions | None) -> Mentions:
    """Every mention of these players. The caller holds the club's lock, and has yet to erase them.

    Only the rows added since `searched` are searched. What was retyped meanwhile counts as typed afterwards, and stays.
    """
    names = Names.of(club_id, ids)
    mentions = searched if searched and searched.names == names else Mentions(club_id, names)
    mentions.search()
    return mentions


def blot_out(mentions: Mentions, *, by_admin: bool) -> None:
    """Takes a person's names out of what people typed, and out of the history. The caller holds the club's lock."""
    for (model, field, text, blotted), pks in mentions.found.items():
        for start in range(0, len(pks), ROWS_AT_A_TIME):
            rows = apps.get_model(model).objects.filter(pk__in=pks[start : start + ROWS_AT_A_TIME], **{field: text})
            _retype(rows, field, blotted)
    _unname_members(mentions.club_id, mentions.names, by_admin)
    transaction.on_commit(empty_the_log)


def _retype(rows: QuerySet[Any], field: str, text: str) -> None:
    def as_stored(text: str) -> dict[str, str]:
        return {field: text, "label_key": name_key(text)} if field == "label" else {field: text}

    try:
        with transaction.atomic():
            rows.update(**as_stored(text))
    except IntegrityError:
        # Two seasons' names, or two namesakes' labels, differed only by a name that is now erased.
        for pk in rows.values_list("pk", flat=True):
            rows.filter(pk=pk).update(**as_stored(text[: NAME_LENGTH - len(f" {pk}")] + f" {pk}"))


def _unname_members(club_id: int, names: Names, by_admin: bool) -> None:
    """Takes the name from whoever claimed the player, and from anyone of that name who claimed no other.

    A member's word isn't enough to rename an account, or to unname a namesake who is still in the club.
    """
    keys = set(map(name_key, names.own))
    members = list(Membership.objects.filter(club=club_id).select_related("user"))
    others = {each.user for each in members if each.player_id or not by_admin}
    former = FormerMember.objects.filter(club=club_id).select_related("user")
    everyone = {each.user for each in members} | {each.user for each in former}
    users = {each.user_id for each in members if each.player_id in names.ids}
    users |= {user.pk for user in everyone - others if name_key(user.shown_name) in keys}
    for user_id in sorted(users):
        unname(club_id, user_id, rename=by_admin)
    Club(pk=club_id).past_actors.filter(player__in=names.ids).update(name="", name_for_admins="")


def unname(club_id: int, user_id: int, *, rename: bool) -> None:
    """Makes the club's history show a number for this account. The caller holds the club's lock.

    With `rename` the account loses its name, unless that is another club's business too.
    """
    elsewhere = Q(user=user_id) & ~Q(club=club_id)
    if rename and not any(rows.filter(elsewhere).exists() for rows in (Membership.with_hidden, FormerMember.objects)):
        User.objects.filter(pk=user_id).update(name=_("Member %(id)s") % {"id": user_id})
    else:
        club = Club.with_hidden.get(pk=club_id)
        club.erased_members = sorted({*club.erased_members, user_id})
        club.save(update_fields=["erased_members"])
