"""A set's hits are stored a few to a row, so that a page can read only those that it shows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from django.db import connection, models
from django.utils.functional import cached_property

from searchui.config.prepared import Blank, prepared_values
from searchui.documents.compact_json import compact
from searchui.documents.record import RecordFields

BATCH = 10  # hits in a row. What is stored depends on it.
BETWEEN = ",\n"  # JSON escapes a text's own line breaks
INSERT = 'INSERT INTO search_hitbatch ("result_set_id", "number", "lines") VALUES (%s, %s, %s)'


class HitBatch(models.Model):
    result_set = models.ForeignKey("ResultSet", on_delete=models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    lines = models.TextField()  # RecordFields as JSON, with BETWEEN between them

    class Meta:
        constraints = (models.UniqueConstraint(fields=["result_set", "number"], name="one_batch_a_number"),)

    def __str__(self) -> str:
        return f"{self.result_set_id} {self.number}"


def batches_of(hits: Sequence[RecordFields]) -> list[str]:
    """The `lines` of each row."""
    return [BETWEEN.join(map(compact, hits[at : at + BATCH])) for at in range(0, len(hits), BATCH)]


def store_batches(set_id: str, batches: Sequence[str]) -> None:
    """`bulk_create` would take three times as long, while other writers wait."""
    with connection.cursor() as cursor:
        cursor.executemany(INSERT, [(set_id, number, lines) for number, lines in enumerate(batches)])


@prepared_values
def numbered_batches(set_id: Blank, *numbers: Any) -> models.QuerySet[HitBatch, tuple[int, str]]:
    return HitBatch.objects.filter(result_set=set_id, number__in=numbers).values_list("number", "lines")


class StoredHits(Sequence[RecordFields]):
    """Its length is known without reading, and `at` reads a few hits. Any other use reads them all, once."""

    def __init__(self, set_id: str, length: int) -> None:
        self.set_id, self.length = set_id, length

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> RecordFields: ...
    @overload
    def __getitem__(self, index: slice) -> list[RecordFields]: ...
    def __getitem__(self, index: int | slice) -> RecordFields | list[RecordFields]:
        return self.whole[index]

    def __iter__(self) -> Iterator[RecordFields]:
        return iter(self.whole)

    def __repr__(self) -> str:
        return repr(self.whole)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self.whole == list(other)

    @cached_property
    def whole(self) -> list[RecordFields]:
        return self.read_all()

    def at(self, positions: Sequence[int]) -> list[RecordFields]:
        return [self.whole[each] for each in positions] if "whole" in vars(self) else self.read(positions)

    def read_all(self) -> list[RecordFields]:
        rows = HitBatch.objects.filter(result_set=self.set_id).order_by("number")
        batches: Iterable[str] = rows.values_list("lines", flat=True).iterator(chunk_size=100)
        hits = [hit for lines in batches for hit in json.loads(f"[{lines}]")]
        if len(hits) < self.length:
            raise HitBatch.DoesNotExist("The set has been deleted.")
        return hits

    def read(self, positions: Sequence[int]) -> list[RecordFields]:
        numbers = {each // BATCH for each in positions}
        rows = numbered_batches(self.set_id, *numbers) if numbers else []
        batches = {number: lines.split(BETWEEN) for number, lines in rows}
        if len(batches) < len(numbers):
            raise HitBatch.DoesNotExist("The set has been deleted.")
        return [json.loads(batches[each // BATCH][each % BATCH]) for each in positions]
