from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("studies", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="study",
            name="panel_parameters",
            field=models.CharField(blank=True, default="PROLIFIC_PID", max_length=200),
        ),
        migrations.AddField(model_name="panelid", name="details", field=models.JSONField(default=dict)),
    ]
