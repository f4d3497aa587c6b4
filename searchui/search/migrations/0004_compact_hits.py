from django.db import migrations, models

import searchui.documents.compact_json


class Migration(migrations.Migration):
    dependencies = [("search", "0003_vectors")]

    # The column stays as it is, which spares SQLite from copying the table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="resultset",
                    name="hits",
                    field=models.JSONField(encoder=searchui.documents.compact_json.CompactList),
                ),
            ],
        ),
    ]
