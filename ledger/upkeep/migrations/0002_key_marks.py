import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("upkeep", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeyMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mark", models.CharField(max_length=12, unique=True)),
                ("first_seen_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
