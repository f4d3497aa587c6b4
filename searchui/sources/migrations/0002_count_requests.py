from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sources", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="rate",
            name="next_turn",
        ),
        migrations.AddField(
            model_name="rate",
            name="month_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rate",
            name="month_ends",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="rate",
            name="recent",
            field=models.JSONField(default=list),
        ),
    ]
