"""Names the records of a set's works in a way that holds for its revisions, and for other readings."""

from searchui.search.models import Copies, FileReading, Reading, ResultSet
from searchui.search.sets.copies.decisions import Groups, decided


def keys_in(reading: Reading) -> list[str]:
    """For each record, the number of its file and of its row. Rows without words count too."""
    return [f"{number}:{row}" for number, file in enumerate(reading["files"]) for row in rows_in(file)]


def rows_in(file: FileReading) -> list[int]:
    rows, skips, skipped = [], dict(file["skips"]), 0
    for position in range(file["count"]):
        skipped += skips.get(position, 0)
        rows.append(position + skipped)
    return rows


def alike_files(one: Reading, other: Reading) -> set[str]:
    """The numbers of the files in which both readings found the same rows."""

    def rows(file: FileReading) -> tuple[int, int]:
        return file["id"], file["count"] + sum(skipped for _, skipped in file["skips"])

    pairs = enumerate(zip(one["files"], other["files"], strict=False))
    return {str(number) for number, (before, after) in pairs if rows(before) == rows(after)}


def groups_of(result_set: ResultSet) -> tuple[int | None, Groups]:
    """The id of its Copies, and each hit's keys. It asks the database, as a visitor's set may lack them."""
    copies_id, decisions = ResultSet.objects.values_list("copies", "decisions").get(pk=result_set.pk)
    if copies_id:
        found = Copies.objects.values_list("groups", flat=True).get(pk=copies_id)
        return copies_id, decided(found, decisions)
    return None, [[key] for key in keys_in(result_set.reading)] if result_set.upload_id else []
