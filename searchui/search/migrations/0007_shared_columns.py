from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("search", "0006_settle_access"),
    ]

    operations = [
        migrations.AddField(
            model_name="resultset",
            name="shared",
            field=models.JSONField(default=dict),
        ),
    ]
