from typing import Any

from django.db import migrations

WORKBOOKS = (".xlsx", ".xls", ".ods")


def move_files(apps: Any, schema_editor: Any) -> None:
    """An upload's one file gets a row of its own, and each reading becomes a reading of that file."""
    database = schema_editor.connection.alias
    schema_editor.execute(
        "INSERT INTO search_uploadedfile (upload_id, name, size, content)"
        " SELECT id, name, size, content FROM search_upload"
    )
    files = dict(apps.get_model("search", "UploadedFile").objects.using(database).values_list("upload", "pk"))
    sets = apps.get_model("search", "ResultSet").objects.using(database).exclude(upload=None)
    for pk, upload, earlier, reading in list(sets.values_list("pk", "upload", "earlier", "reading")):
        parts = reading.pop("parts", [])
        reading["files"] = [
            {
                "id": files[upload],
                "name": reading["name"],
                "count": reading["count"],
                "skips": reading.pop("skips", []),
                "problem": "",
                "report": reading.pop("report", []),
                "columns": reading.pop("columns", []),
                "parts": parts,
                "overruled": {part["name"]: part["column"] for part in parts} if earlier else {},
                "has_encoding": not reading["name"].lower().endswith(WORKBOOKS),
                "encoding": "",
            }
        ]
        sets.filter(pk=pk).update(reading=reading)


class Migration(migrations.Migration):
    dependencies = [("search", "0009_files_and_copies")]

    operations = [
        migrations.RunPython(move_files),
        migrations.RemoveField(model_name="upload", name="content"),
    ]
