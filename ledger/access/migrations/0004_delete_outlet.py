from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("access", "0003_note_origins")]

    operations = [migrations.DeleteModel(name="Outlet")]
