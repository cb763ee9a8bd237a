"""Gives each stored credential that still works its origin, as far as that was kept, and notes former members."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Min, OuterRef, Q, Subquery
from django.utils import timezone


def note_origins(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    now, origins, makers = timezone.now(), [], {}

    def note(club_id: int, kind: str, row_id: int, user_id: int | None, role: str, **more: Any) -> None:
        origin = rows("clubs.Origin").model(
            club_id=club_id, kind=kind, row_id=row_id, user_id=user_id, role=role, **more
        )
        origins.append(origin)
        makers[f"{kind}:{row_id}"] = origin

    for outlet in rows("access.Outlet").order_by("pk"):
        note(outlet.club_id, outlet.kind, outlet.row_id, outlet.user_id, "admin", paused_at=outlet.paused_at)
    for token in rows("clubs.ApiToken").filter(revoked_at=None):
        note(token.club_id, "token", token.pk, token.user_id, token.role, expires_at=token.expires_at)
    for link in rows("clubs.OneTimeLink").filter(spent_at=None, expires_at__gt=now).exclude(club=None):
        role = "owner" if link.role == "owner" else "admin"
        note(link.club_id, "onetimelink", link.pk, link.made_by_id, role, expires_at=link.expires_at)

    scorers = set(rows("clubs.Membership").exclude(role="viewer").values_list("club", "user"))
    scoring: dict[int, Any] = {}
    for link in rows("sharing.TableLink").filter(revoked_at=None).select_related("session").order_by("pk"):
        club_id = link.session.club_id
        if link.user_id and (club_id, link.user_id) not in scorers:
            # It was dead only while its maker was no scorer.
            rows("sharing.TableLink").filter(pk=link.pk).update(revoked_at=now)
        elif link.user_id is None and (maker := scoring.get(link.session_id)):
            # A watching link with no maker was made through the session's scoring link.
            note(club_id, "link", link.pk, maker.user_id, "scorer", made_with=f"link:{maker.pk}")
        else:
            note(club_id, "link", link.pk, link.user_id, "scorer")
            if link.role == "scorer":
                scoring[link.session_id] = link

    recent = Q(ended_at=None) | Q(ended_at__gt=now - timedelta(days=1))
    for deal_id, club_id, actor in rows("deals.Deal").filter(recent).values_list("pk", "session__club", "started_by"):
        if actor.startswith("user:"):
            note(club_id, "deal", deal_id, int(actor.removeprefix("user:")), "scorer")
        elif maker := makers.get(actor):
            note(club_id, "deal", deal_id, maker.user_id, "scorer", made_with=actor)
    rows("clubs.Origin").bulk_create(origins, batch_size=500)

    # Any of an account's devices may have made its recovery code.
    own_code = rows("clubs.User").filter(pk=OuterRef("user")).values("recovery_digest")
    rows("access.Device").update(recovery_digest=Subquery(own_code))

    members = set(rows("clubs.Membership").values_list("club", "user"))
    writers = rows("journal.Transaction").filter(actor__startswith="user:").order_by().values_list("club", "actor")
    for club_id, actor, first in writers.annotate(first=Min("created_at")):
        if (club_id, user_id := int(actor.removeprefix("user:"))) not in members:
            rows("clubs.FormerMember").get_or_create(club_id=club_id, user_id=user_id, defaults={"joined_at": first})


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0002_club_tokens_and_new_phones"),
        ("deals", "0002_seat_device"),
        ("journal", "0001_initial"),
        ("sharing", "0001_initial"),
    ]

    operations = [migrations.RunPython(note_origins)]
