import django.db.models.deletion
from django.db import migrations, models

import searchui.documents.compact_json


class Migration(migrations.Migration):
    dependencies = [
        ("search", "0008_own_folders"),
    ]

    operations = [
        migrations.AddField(
            model_name="resultset",
            name="copy_counts",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="resultset",
            name="decider",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AddField(
            model_name="resultset",
            name="decisions",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="resultset",
            name="doubtful",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Copies",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("groups", models.JSONField()),
                ("doubtful", models.JSONField()),
                ("records", models.JSONField(encoder=searchui.documents.compact_json.CompactList)),
                (
                    "upload",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="search.upload",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "copies",
            },
        ),
        migrations.AddField(
            model_name="resultset",
            name="copies",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="result_sets",
                to="search.copies",
            ),
        ),
        migrations.CreateModel(
            name="Forward",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("replaced", models.CharField(db_index=True, max_length=22)),
                ("for_all", models.BooleanField()),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forwards",
                        to="search.resultset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("content", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="search.upload"
                    ),
                ),
            ],
        ),
    ]
