from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("imports", "0005_settle_bulk_writes")]
    operations = [migrations.DeleteModel("BulkWrite")]
