from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

NAMES = {
    "searchui.sources.indexing.index_upload": "index-upload",
    "searchui.tuning.runs.work": "test-set-run",
}


def name_tasks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    # A backup is migrated as a second database, beside the live one.
    jobs = apps.get_model("documents", "Job").objects.using(schema_editor.connection.alias)
    for path, name in NAMES.items():
        jobs.filter(task=path).update(task=name)


class Migration(migrations.Migration):
    dependencies = [("documents", "0001_initial")]

    operations = [migrations.RunPython(name_tasks)]
