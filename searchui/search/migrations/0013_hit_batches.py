import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("search", "0012_update_jobs")]

    operations = [
        migrations.AddField(
            model_name="resultset", name="length", field=models.PositiveIntegerField(default=0)
        ),
        migrations.AddField(model_name="clustering", name="tabs", field=models.JSONField(default=dict)),
        migrations.CreateModel(
            name="HitBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("lines", models.TextField()),
                (
                    "result_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="search.resultset",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("result_set", "number"), name="one_batch_a_number")
                ]
            },
        ),
    ]
