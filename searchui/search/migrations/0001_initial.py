import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import searchui.search.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ResultSet",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=searchui.search.models.new_id,
                        max_length=22,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("query", models.TextField()),
                ("hits", models.JSONField()),
                ("outcomes", models.JSONField()),
                ("source_ids", models.JSONField()),
                ("created", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Clustering",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=searchui.search.models.new_id,
                        max_length=22,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("selection", models.JSONField(null=True)),
                ("algorithm", models.CharField(max_length=50)),
                ("options", models.JSONField(default=dict)),
                ("version", models.CharField(max_length=50)),
                ("folders", models.JSONField()),
                (
                    "result_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clusterings",
                        to="search.resultset",
                    ),
                ),
            ],
        ),
    ]
