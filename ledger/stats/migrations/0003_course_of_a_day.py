import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0006_no_unfinished_changes"),
        ("stats", "0002_leagues_and_lone_odds"),
    ]

    operations = [
        migrations.AddField(
            model_name="playerday",
            name="low",
            field=models.BigIntegerField(db_default=0, verbose_name="lowest point"),
        ),
        migrations.AddField(
            model_name="playerday",
            name="only_session",
            field=models.BigIntegerField(null=True, verbose_name="session"),
        ),
        migrations.AlterField(
            model_name="rarehand",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="play.round", verbose_name="round"
            ),
        ),
    ]
