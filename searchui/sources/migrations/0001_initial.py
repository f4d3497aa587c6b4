from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(allow_unicode=True, unique=True)),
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
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
