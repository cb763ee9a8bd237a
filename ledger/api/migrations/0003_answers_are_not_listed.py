from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("api", "0002_small_answers")]
    operations = [migrations.RemoveIndex("storedanswer", "answers_in_order")]
