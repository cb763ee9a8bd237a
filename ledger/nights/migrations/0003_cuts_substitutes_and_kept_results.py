import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0002_tournaments"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptResult",
            fields=[
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="kept_result",
                        serialize=False,
                        to="nights.night",
                    ),
                ),
                ("mark", models.CharField(max_length=64)),
                ("people", models.JSONField()),
                ("placings", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="night",
            name="cuts",
            field=models.JSONField(blank=True, default=list, verbose_name="cuts"),
        ),
        migrations.AddField(
            model_name="night",
            name="substitutes",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="night",
            name="teams_count_the_final",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="tablesession",
            name="earlier_seats",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
