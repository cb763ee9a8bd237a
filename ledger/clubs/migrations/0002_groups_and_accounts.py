import unicodedata

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def fill_username_keys(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("clubs", "User").objects.using(schema_editor.connection.alias)
    for pk, username in list(users.values_list("pk", "username")):
        users.filter(pk=pk).update(username_key=unicodedata.normalize("NFKC", username).casefold())


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="founder",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="founded",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="limited",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="club",
            name="scorers_amend",
            field=models.BooleanField(
                default=False, verbose_name="scorers may correct a table for a day after it ends"
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="suspended",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="player",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="clubs.player",
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="onetimelink",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="clubs.membership",
                verbose_name="member",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name",
            field=models.CharField(blank=True, max_length=64, verbose_name="name"),
        ),
        migrations.AddField(
            model_name="user",
            name="recovery_digest",
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="user",
            name="username_key",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.RunPython(fill_username_keys, migrations.RunPython.noop),
    ]
