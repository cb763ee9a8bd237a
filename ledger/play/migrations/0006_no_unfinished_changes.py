from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0005_finish_long_changes")]
    operations = [
        migrations.RemoveIndex("session", "sessions_being_changed"),
        migrations.RemoveField("session", "unfinished"),
    ]
