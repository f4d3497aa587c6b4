from typing import Any

from django.db import migrations


def restrict_private_searches(apps: Any, schema_editor: Any) -> None:
    """What a source was at the time of a search is not known, so it counts as it is now."""
    database = schema_editor.connection.alias
    sources = apps.get_model("sources", "Source").objects.using(database)
    public = set(sources.filter(public=True).values_list("pk", flat=True))
    for name in ("ResultSet", "Search"):
        rows = apps.get_model("search", name).objects.using(database)
        for pk, source_ids in list(rows.values_list("pk", "source_ids")):
            if not public.issuperset(source_ids):
                rows.filter(pk=pk).update(restricted=True)


def share_whole_uploads(apps: Any, schema_editor: Any) -> None:
    """Every reading follows the latest, whose page told its owner who can open the file."""
    sets = apps.get_model("search", "ResultSet").objects.using(schema_editor.connection.alias)
    latest = dict(sets.exclude(upload=None).order_by("created").values_list("upload", "private"))
    for upload, private in latest.items():
        sets.filter(upload=upload).exclude(private=private).update(private=private)


class Migration(migrations.Migration):
    dependencies = [("search", "0005_access_and_handover"), ("sources", "0001_initial")]

    operations = [
        migrations.RunPython(restrict_private_searches, migrations.RunPython.noop),
        migrations.RunPython(share_whole_uploads, migrations.RunPython.noop),
    ]
