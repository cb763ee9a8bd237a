"""Every column in which people may type a name. A test fails for a text column that is missing here."""

from typing import NamedTuple


class TypedColumns(NamedTuple):
    model: str
    club: str
    """The lookup from a row to its club."""
    fields: tuple[str, ...]
    players: tuple[str, ...] = ()
    """Lookups from a row to the players whom it is about."""


_REASONS = ("reason", "reversal_reason")
_SEATED = "session__totals__player"
_AT_THE_NIGHT = "night__attendances__player"
_IN_A_TRANSACTION = (
    "entries__account__player",
    f"round__{_SEATED}",
    *(f"{way}{row}__{_SEATED}" for way in ("", "reverses__") for row in ("earlierversion__round", "adjustment")),
)

TYPED_COLUMNS = [
    TypedColumns("clubs.Club", "pk", ("name",)),
    TypedColumns("clubs.Player", "club", ("label",)),
    TypedColumns("clubs.ApiToken", "club", ("name",)),
    TypedColumns("moving.PastActor", "club", ("name", "name_for_admins"), ("player",)),
    TypedColumns("play.Session", "club", ("title",), ("totals__player",)),
    TypedColumns("play.Round", "session__club", ("reason",), (_SEATED,)),
    TypedColumns("play.EarlierVersion", "club", ("reason",), (f"round__{_SEATED}",)),
    TypedColumns("play.Adjustment", "club", _REASONS, ("player", _SEATED)),
    TypedColumns("play.TopUp", "session__club", _REASONS, (_SEATED,)),
    TypedColumns(
        "journal.Remark", "transaction__club", ("reason",), tuple(f"transaction__{x}" for x in _IN_A_TRANSACTION)
    ),
    TypedColumns("nights.Night", "club", ("title", "place"), ("attendances__player",)),
    TypedColumns("nights.NightTable", "night__club", ("name",), (_AT_THE_NIGHT,)),
    TypedColumns("nights.Attendance", "night__club", ("team",), (_AT_THE_NIGHT,)),
    TypedColumns("nights.SignUp", "night__club", ("name", "team"), ("player", _AT_THE_NIGHT)),
    TypedColumns("stats.Season", "club", ("name",)),
    TypedColumns("webhooks.Webhook", "club", ("name",)),
]
