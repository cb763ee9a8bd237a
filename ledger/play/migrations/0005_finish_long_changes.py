"""Finishes the swaps and voidings that format 2 made a few rounds at a time, where one was left part done.

`Session.unfinished` says what is left: the rounds from position `start` to `end`, and the two people to `swap`, or
nobody for a voiding.
"""

from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


class Finisher:
    def __init__(self, apps: Any, alias: str, session: Any) -> None:
        self.apps, self.alias, self.session, self.change = apps, alias, session, session.unfinished
        merged = self.rows("clubs.Player").filter(club=session.club_id).exclude(merged_into=None)
        self.merged_into = dict(merged.values_list("pk", "merged_into"))
        self.rounds = self.rows("play.Round").filter(session=session).order_by("position")

    def rows(self, model: str) -> Any:
        return self.apps.get_model(model)._base_manager.using(self.alias)

    def person(self, player: int) -> int:
        return self.person(self.merged_into[player]) if player in self.merged_into else player

    def finish(self) -> None:
        session, due = self.session, self.due_seat()
        for played in self.rounds.filter(position__range=(self.change["start"], self.change["end"])):
            if self.change["swap"] or played.transaction_id:
                self.change_round(played)
        if not self.change["swap"]:
            self.announce("session.voided")
        if self.due_seat() != due:
            session.due_seat = self.due_seat()
        session.unfinished, session.changed_at = None, timezone.now()
        session.save()

    def due_seat(self) -> int:
        """The seat of whoever the last round that stands leaves the bank with, or of the next who is still seated."""
        if (last := self.rounds.exclude(action="voided").last()) is None:
            return 0
        were, are = ([self.person(each) for each in row.seats] for row in (last, self.session))
        if were[seat := last.next_due] not in are and seat < len(are) and are[seat] not in were:
            return int(seat)
        return next((are.index(person) for person in were[seat:] + were[:seat] if person in are), 0)

    def change_round(self, played: Any) -> None:
        versions, original = self.rows("play.EarlierVersion"), played.transaction
        kept = [field.attname for field in versions.model._meta.fields if field.name not in ("id", "club", "round")]
        versions.create(club_id=self.session.club_id, round=played, **{name: getattr(played, name) for name in kept})
        was_seated = list(played.seats)
        if self.change["swap"]:
            one, other = map([self.person(each) for each in played.seats].index, self.change["swap"])
            played.seats[one], played.seats[other] = played.seats[other], played.seats[one]
        played.action, played.transaction = "voided", None
        if original:
            entries = self.rows("journal.Entry").filter(transaction=original).order_by("position")
            lines = list(entries.values_list("account__player", "amount"))
            self.post(original, [(owner, -points) for owner, points in lines], reverses=original)
            if self.change["swap"]:
                moved = dict(zip(was_seated, played.seats, strict=True))
                played.action = "corrected"
                played.transaction = self.post(original, [(moved.get(owner), points) for owner, points in lines])
        played.version, played.written_at = played.version + 1, timezone.now()
        played.actor, played.reason = self.change["actor"], self.change["reason"]
        played.save()
        if original:
            players = [None if score is None else each for each, score in zip(played.seats, played.scores, strict=True)]
            details = {"players": players, "scores": played.scores, "outcome": played.outcome or None}
            self.announce(f"round.{played.action}", round=played.number, version=played.version, **details)

    def post(self, like: Any, lines: list[tuple[int | None, int]], reverses: Any = None) -> Any:
        book = {"club_id": like.club_id, "game": like.game}
        same = {name: getattr(like, name) for name in ("kind", "day", "entry_count", "reference")}
        posted = self.rows("journal.Transaction").create(**book, **same, reverses=reverses, actor=self.change["actor"])
        self.rows("journal.Remark").create(transaction=posted, reason=self.change["reason"])
        for position, (owner, points) in enumerate(lines):
            account = self.rows("journal.Account").get_or_create(**book, player_id=owner)[0]
            self.rows("journal.Entry").create(transaction=posted, position=position, account=account, amount=points)
            totals: list[Any] = [("journal.DailyTotal", {"account": account, "day": like.day}, {})]
            if owner:
                totals.append(("play.SessionTotal", {"session": self.session, "player_id": owner}, {"topped_up": 0}))
            for model, key, more in totals:
                self.rows(model).get_or_create({"total": 0, "rounds": 0, **more}, **key)
                rounds = F("rounds") + (-1 if reverses else 1)
                self.rows(model).filter(**key).update(total=F("total") + points, rounds=rounds)
        return posted

    def announce(self, kind: str, **data: Any) -> None:
        self.rows("events.Event").create(club_id=self.session.club_id, kind=kind, session_id=self.session.pk, data=data)


def finish_long_changes(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for session in apps.get_model("play.Session")._base_manager.using(alias).filter(unfinished__isnull=False):
        # Some sessions hold JSON's null there, and not SQL's.
        if session.unfinished:
            Finisher(apps, alias, session).finish()


class Migration(migrations.Migration):
    dependencies = [("play", "0004_closed_sessions_by_day"), ("events", "0001_initial")]
    operations = [migrations.RunPython(finish_long_changes, migrations.RunPython.noop)]
