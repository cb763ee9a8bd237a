"""The names under which a club's history shows who did something. No two people are shown alike."""

import re
import unicodedata
from collections.abc import Iterable

from django.conf import settings
from django.db.models import F
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ledger.clubs.callers import SYSTEM
from ledger.clubs.models import Club, FormerMember, Membership, OneTimeLink, Player, User
from ledger.clubs.names import name_key

NAMELESS = {
    SYSTEM: gettext_noop("System"),
    "link": gettext_noop("Table link"),
    "seat": gettext_noop("Refereed round"),
}
PAST = "past"
"""The kind of actor that came with a club from another server, as a name alone."""
# Cyrillic and Greek letters, and digits, that pass for Latin ones.
_LOOK_ALIKES = str.maketrans("авеѕіјкмнорстухԁαβεζηικμνορτυχ01i", "abesljkmhopctyxdabezhlkmnoptyxoll")


def history_names(club: Club, actors: Iterable[str], *, for_admin: bool = False) -> dict[str, str]:
    """The name to show for each actor that the club's history has stored.

    Whoever took a name after someone else has their number after it, and whoever came back on a new phone has who let
    them in. A sign-in name stands in for a missing name only `for_admin`.
    """
    kinds = {actor: actor.partition(":")[0] for actor in actors}
    names = _names_in(club, for_admin) if {"user", "token"} & set(kinds.values()) else {}
    if PAST in kinds.values():
        names |= {f"{PAST}:{x.pk}": x.name_for_admins if for_admin else x.name for x in club.past_actors.all()}
    return {actor: names.get(actor) or _unlisted(actor, kind) for actor, kind in kinds.items()}


def players_behind(club: Club) -> dict[str, int | None]:
    """The player whom each actor has claimed, or had before the club moved. A token named after its user is theirs."""
    claims = {f"user:{user}": player for user, player in club.memberships.values_list("user", "player")}
    tokens = club.tokens.filter(name=F("user__username")).values_list("pk", "user")
    past = {f"{PAST}:{pk}": player for pk, player in club.past_actors.values_list("pk", "player")}
    return claims | {f"token:{pk}": claims.get(f"user:{user}") for pk, user in tokens} | past


def _unlisted(actor: str, kind: str) -> str:
    if kind in ("user", PAST):
        return _numbered(actor.partition(":")[2])
    return _(NAMELESS[kind]) if kind in NAMELESS else actor


def _numbered(user_id: object) -> str:
    return _("Member %(id)s") % {"id": user_id}


def public_name(user: User, player: Player | None) -> str:
    """A member's name, or else their player's. It is never what they sign in with, and may be empty."""
    return user.name or (player.name if player and not player.erased else "")


def _names_in(club: Club, for_admin: bool) -> dict[str, str]:
    """The name of everyone who has ever been a member, and of every token, by actor."""
    former = FormerMember.objects.filter(club=club).select_related("user")
    people = {each.user: (each.joined_at, public_name(each.user, None)) for each in former}
    for member in Membership.objects.filter(club=club).select_related("user", "player"):
        people[member.user] = (member.created_at, public_name(member.user, member.player))
    plain, taken_at = {}, {}
    # An account that took over from a nameless one is named after its sign-in name.
    private = {each.user.username for each in former if not each.user.name}
    for user, (joined_at, name) in people.items():
        name = user.shown_name if for_admin else "" if user.name in private else name
        plain[f"user:{user.pk}"] = name if name and user.pk not in club.erased_members else _numbered(user.pk)
        taken_at[f"user:{user.pk}"] = max(joined_at, user.named_at or joined_at)
    aliases = {}
    for token in club.tokens.select_related("user"):
        # `create_club` names its token after the owner's sign-in name.
        if token.user and token.name == token.user.username:
            aliases[f"token:{token.pk}"] = f"user:{token.user_id}"
        else:
            plain[f"token:{token.pk}"], taken_at[f"token:{token.pk}"] = token.name, token.created_at
    names = _told_apart({actor: plain[actor] for actor in sorted(plain, key=taken_at.__getitem__)})
    names |= _let_back_in(club, plain, names)
    return names | {token: names.get(user) or _unlisted(user, "user") for token, user in aliases.items()}


def _told_apart(plain: dict[str, str]) -> dict[str, str]:
    """Marks each name that looks like an earlier one. Tokens may share a name, as one that replaces another does."""
    holders = {_look_of(name): actor for actor, name in plain.items() if name == _numbered(actor.removeprefix("user:"))}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            holders |= {_look_of(_(words)): SYSTEM for words in NAMELESS.values()}
    names = {}
    for actor, name in plain.items():
        kind, _colon, number = actor.partition(":")
        holder = actor if kind == "user" else kind
        if holders.setdefault(_look_of(name), holder) == holder:
            names[actor] = name
        else:
            names[actor] = f"{name} #{number}" if kind == "user" else _("%(name)s (app)") % {"name": name}
    return names


def _look_of(name: str) -> str:
    """What is left of a name at a glance: its letters, with no accents, and none of the marks that history adds."""
    key = name_key(name)
    bare = unicodedata.normalize("NFD", re.sub(r"(?<=.)[#(].*", "", key))
    return "".join(filter(str.isalnum, bare)).translate(_LOOK_ALIKES) or key


def _let_back_in(club: Club, plain: dict[str, str], names: dict[str, str]) -> dict[str, str]:
    ways_back = club.links.filter(purpose=OneTimeLink.Purpose.INVITATION).exclude(user=None).exclude(used_by=None)
    marked: dict[str, str] = {}
    for old, new, admin in ways_back.order_by("spent_at").values_list("user", "used_by", "made_by"):
        if old != new and (actor := f"user:{new}") in plain:
            # The mark alone tells it from the account that it took over from, but not from a third namesake.
            alone = names.get(f"user:{old}") == plain[actor]
            words = {"name": plain[actor] if alone else names[actor], "admin": names.get(f"user:{admin}", _("System"))}
            marked[actor] = _("%(name)s (let back in by %(admin)s)") % words
    return marked
