from random import Random
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def draw_for_earlier_check_ins(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    attendances = apps.get_model("nights", "Attendance").objects.using(alias)
    for night_id, seed in apps.get_model("nights", "Night").objects.using(alias).values_list("pk", "seed"):
        came = list(attendances.filter(night=night_id).order_by("pk"))
        for attendance, number in zip(came, Random(seed).sample(range(1, 10_000 + len(came)), len(came)), strict=True):
            attendance.draw = number
        attendances.bulk_update(came, ["draw"])


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("nights", "0001_initial"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attendance",
            name="draw",
            field=models.PositiveIntegerField(default=0, verbose_name="number drawn"),
        ),
        migrations.AddField(
            model_name="attendance",
            name="pinned_to",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="pinned to table"),
        ),
        migrations.AddField(
            model_name="attendance",
            name="team",
            field=models.CharField(blank=True, max_length=64, verbose_name="team"),
        ),
        migrations.AddField(
            model_name="night",
            name="announced",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="bye_points",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="match points for a bye"),
        ),
        migrations.AddField(
            model_name="night",
            name="final",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="players in the final"),
        ),
        migrations.AddField(
            model_name="night",
            name="final_decides",
            field=models.BooleanField(default=False, verbose_name="the final alone places the finalists"),
        ),
        migrations.AddField(
            model_name="night",
            name="interrupted",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="official",
            field=models.BooleanField(default=False, verbose_name="official event"),
        ),
        migrations.AddField(
            model_name="night",
            name="pairing",
            field=models.CharField(
                choices=[
                    ("mixed", "Mixed: meet as many as possible"),
                    ("swiss", "Swiss: like with like, and no rematch"),
                ],
                default="mixed",
                max_length=16,
                verbose_name="pairing",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="place",
            field=models.CharField(blank=True, max_length=64, verbose_name="venue"),
        ),
        migrations.AddField(
            model_name="night",
            name="ranking",
            field=models.CharField(
                choices=[("total", "Total"), ("match_points", "Match points")],
                default="total",
                max_length=16,
                verbose_name="rank by",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="results_digest",
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="night",
            name="results_seed",
            field=models.CharField(blank=True, editable=False, max_length=48),
        ),
        migrations.AddField(
            model_name="night",
            name="signup_digest",
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="night",
            name="signup_limit",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="most who may sign up"),
        ),
        migrations.AddField(
            model_name="night",
            name="signup_seed",
            field=models.CharField(blank=True, editable=False, max_length=48),
        ),
        migrations.AddField(
            model_name="night",
            name="start_time",
            field=models.TimeField(blank=True, null=True, verbose_name="start time"),
        ),
        migrations.AddField(
            model_name="night",
            name="tie_breaks",
            field=models.JSONField(blank=True, null=True, verbose_name="tie-breaks"),
        ),
        migrations.AddField(
            model_name="seating",
            name="drawn_for",
            field=models.JSONField(blank=True, default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="seating",
            name="entrants",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="seating",
            name="is_final",
            field=models.BooleanField(default=False, verbose_name="the final"),
        ),
        migrations.AddField(
            model_name="tablesession",
            name="slip",
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name="round that holds the paper slip"),
        ),
        migrations.CreateModel(
            name="NightAdjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "adjustment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="at_night",
                        to="play.adjustment",
                        verbose_name="penalty or bonus",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adjustments",
                        to="nights.night",
                        verbose_name="club night",
                    ),
                ),
            ],
            options={
                "verbose_name": "penalty or bonus of a night",
                "verbose_name_plural": "penalties and bonuses of nights",
            },
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=64, verbose_name="name")),
                ("team", models.CharField(blank=True, max_length=64, verbose_name="team")),
                ("key_digest", models.CharField(editable=False, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="signups",
                        to="nights.night",
                        verbose_name="club night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "sign-up",
                "verbose_name_plural": "sign-ups",
                "constraints": [models.UniqueConstraint(fields=("night", "key_digest"), name="one_sign_up_per_key")],
            },
        ),
        migrations.RunPython(draw_for_earlier_check_ins, migrations.RunPython.noop),
    ]
