from typing import Any

from django.db import migrations, models


def mark_forgotten_rounds(apps: Any, schema_editor: Any) -> None:
    """A round was put in later if an earlier number comes after it in the order of play."""
    rounds = apps.get_model("play", "Round").objects.using(schema_editor.connection.alias)
    for session_id in set(rounds.exclude(position=models.F("number")).values_list("session", flat=True)):
        following: list[int] = []
        for pk, number in list(rounds.filter(session=session_id).order_by("-position").values_list("pk", "number")):
            while following and following[-1] > number:
                following.pop()
            if following:
                rounds.filter(pk=pk).update(put_before=following[-1])
            following.append(number)


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="round",
            name="put_before",
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name="put in before"),
        ),
        migrations.AddField(
            model_name="session",
            name="voided_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="voided"),
        ),
        migrations.RunPython(mark_forgotten_rounds, migrations.RunPython.noop),
    ]
