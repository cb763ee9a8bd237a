from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery


def void_undone_sessions(apps: Any, schema_editor: Any) -> None:
    """Marks the sessions of imports that were undone earlier, as an undo now does: those in which nothing counts."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model)._base_manager.using(schema_editor.connection.alias)

    undone = rows("imports", "ImportedSession").filter(session=OuterRef("pk"), sheet__undone_at__isnull=False)
    rounds = rows("play", "Round").filter(session=OuterRef("pk")).exclude(action="voided")
    adjustments = rows("play", "Adjustment").filter(session=OuterRef("pk"), reversed_at=None)
    empty = rows("play", "Session").filter(Exists(undone), ~Exists(rounds), ~Exists(adjustments))
    empty.filter(closed_at__isnull=False).update(voided_at=Subquery(undone.values("sheet__undone_at")))


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_remembered_names"), ("play", "0002_forgotten_rounds_and_void_sessions")]
    operations = [migrations.RunPython(void_undone_sessions, migrations.RunPython.noop)]
