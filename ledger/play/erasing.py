"""Takes an erased player's names out of titles and reasons. A longer word that only contains the name stays."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from ledger.clubs.models import Player
from ledger.journal.models import Entry, Remark
from ledger.play import hooks
from ledger.play.models import Adjustment, EarlierVersion, Round, Session, TopUp

ERASED_MARK = "■"
# Chinese has no spaces, and one character is part of many words and names. So a name of one character counts only
# between marks, or beside one of these small words: 王的生日 and 给王加分, but not 大王 or 王建国.
BEFORE_A_NAME = "和跟与與给給被把是了让讓对對替帮幫罚罰"
AFTER_A_NAME = "的和跟与與给給被把是在说說赢贏输輸记記加扣没沒不又也先"
HAN = r"\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LATIN = r"0-9a-z\u00c0-\u024f\u1e00-\u1eff"


def blot_out(club_id: int, ids: Sequence[int]) -> None:
    """Takes these players' names out of what people typed about them. The caller holds the club's lock."""
    players = Player.objects.filter(club_id=club_id, erased=False)
    names = set(players.filter(pk__in=ids).values_list("name", flat=True))
    if not names:
        return
    mentions = _mentions(names, players.exclude(pk__in=ids).values_list("name", flat=True))
    for rows, field in _free_text(club_id, ids):
        for pk, text in rows.exclude(**{field: ""}).values_list("pk", field):
            blotted = mentions.sub(lambda found: found["another"] or ERASED_MARK, text)
            if blotted != text:
                rows.model.objects.filter(pk=pk).update(**{field: blotted})


def _mentions(names: Collection[str], others: Iterable[str]) -> re.Pattern[str]:
    """Matches one of `names` or, as the group `another`, someone else's longer name that holds one."""
    folded = {name.casefold() for name in names}
    longer = [each for each in others if each.casefold() not in folded and any(n in each.casefold() for n in folded)]
    another = "|".join(map(_as_a_word, sorted(longer, key=len, reverse=True))) or "(?!)"
    return re.compile(
        "|".join([f"(?P<another>{another})", *map(_as_a_word, sorted(names, key=len, reverse=True))]), re.I
    )


def _as_a_word(name: str) -> str:
    if re.fullmatch(f"[{HAN}]", name):
        return f"(?:(?<![{HAN}])|(?<=[{BEFORE_A_NAME}])){name}(?:(?![{HAN}])|(?=[{AFTER_A_NAME}]))"
    # Not inside a longer Latin word: erasing Al must leave "also" alone.
    opens, ends = (re.match(f"[{LATIN}]", char, re.I) for char in (name[0], name[-1]))
    return (f"(?<![{LATIN}])" if opens else "") + re.escape(name) + (f"(?![{LATIN}])" if ends else "")


def _free_text(club_id: int, ids: Sequence[int]) -> list[tuple[QuerySet[Any], str]]:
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
    return free_text
