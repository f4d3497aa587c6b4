from typing import Any

from django.db import migrations

from searchui.documents.compact_json import compact

BATCH = 10


def move_hits(apps: Any, schema_editor: Any) -> None:
    """One set at a time, since each can be large."""
    database = schema_editor.connection.alias
    sets, batch = (
        apps.get_model("search", "ResultSet").objects.using(database),
        apps.get_model("search", "HitBatch"),
    )
    for pk in list(sets.values_list("pk", flat=True)):
        hits = sets.values_list("hits", flat=True).get(pk=pk)
        sets.filter(pk=pk).update(hits=[], length=len(hits))
        batches = (
            batch(result_set_id=pk, number=number, lines=",\n".join(map(compact, hits[at : at + BATCH])))
            for number, at in enumerate(range(0, len(hits), BATCH))
        )
        batch.objects.using(database).bulk_create(batches, batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("search", "0013_hit_batches")]

    operations = [migrations.RunPython(move_hits)]
