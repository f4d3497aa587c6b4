import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Rate",
            fields=[
                ("service", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("next_turn", models.FloatField(default=0)),
                ("paused_until", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.SlugField(allow_unicode=True, help_text="As in /search?source=NAME.", unique=True),
                ),
                ("title", models.CharField(max_length=100)),
                ("kind", models.CharField(max_length=50)),
                ("config", models.JSONField(default=dict)),
                (
                    "public",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone may search it and open its results, without signing in.",
                    ),
                ),
                (
                    "weight",
                    models.FloatField(
                        default=1.0,
                        help_text="How much its ranking counts. 1.2 is a clear preference.",
                        validators=[
                            django.core.validators.MinValueValidator(0.01),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Tab",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.SlugField(
                        allow_unicode=True, help_text="Names the tab in addresses.", unique=True
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=10, help_text="Tabs with lower numbers come first."
                    ),
                ),
                (
                    "default",
                    models.BooleanField(
                        default=False,
                        help_text="Visitors' queries go to its sources until they pick another tab.",
                    ),
                ),
                ("sources", models.ManyToManyField(related_name="tabs", to="sources.source")),
            ],
            options={
                "ordering": ["position", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("default", True)), fields=("default",), name="one_default"
                    )
                ],
            },
        ),
    ]
