from itertools import islice
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from ledger.api.small_fields import AnswerField, DigestField

COLUMNS = ("club_id", "key_digest", "request_digest", "actor", "status", "etag", "body", "created_at")


def copy_answers(apps: Any, schema_editor: Any) -> None:
    connection, small = schema_editor.connection, apps.get_model("api", "StoredAnswer")
    large = apps.get_model("api", "LargeAnswer").objects.using(connection.alias).order_by("id").values(*COLUMNS)
    answers = (small(**values) for values in large.iterator())
    while some := list(islice(answers, 1000)):
        small.objects.using(connection.alias).bulk_create(some)
    if connection.vendor == "postgresql":
        # It won't index a table whose rows have checks still to come.
        connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("api", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("StoredAnswer", "one_answer_per_key"),
        migrations.RemoveIndex("StoredAnswer", "answers_in_order"),
        migrations.RenameModel("StoredAnswer", "LargeAnswer"),
        migrations.CreateModel(
            name="StoredAnswer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key_digest", DigestField()),
                ("request_digest", DigestField()),
                ("actor", models.CharField(max_length=32, verbose_name="by")),
                ("status", models.PositiveSmallIntegerField(verbose_name="status")),
                ("etag", models.CharField(blank=True, max_length=32)),
                ("body", AnswerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "stored answer",
                "verbose_name_plural": "stored answers",
                "indexes": [models.Index(fields=["club", "id"], name="answers_in_order")],
                "constraints": [models.UniqueConstraint(fields=("club", "key_digest"), name="one_answer_per_key")],
            },
        ),
        migrations.RunPython(copy_answers),
        migrations.DeleteModel("LargeAnswer"),
    ]
