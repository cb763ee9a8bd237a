from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0002_titles_as_made"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="hide_retired",
            field=models.BooleanField(db_default=False, default=False, verbose_name="Leave out retired players"),
        ),
    ]
