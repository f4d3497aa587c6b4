from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("search", "0004_compact_hits"),
    ]

    operations = [
        migrations.AddField(
            model_name="clustering",
            name="allowance",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="resultset",
            name="asker",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="resultset",
            name="earlier",
            field=models.CharField(blank=True, max_length=22),
        ),
        migrations.AddField(
            model_name="resultset",
            name="restricted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="saved",
            name="outlived",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="saved",
            name="passed_to",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="search",
            name="asker",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="search",
            name="earlier",
            field=models.CharField(blank=True, max_length=22),
        ),
        migrations.AddField(
            model_name="search",
            name="restricted",
            field=models.BooleanField(default=False),
        ),
    ]
