from collections.abc import Iterable
from typing import Self, TypedDict

from django.db import models, transaction
from django.utils import timezone

from clustering import Document
from clustering.evaluation import LabelledQuery
from searchui.config import locks
from searchui.documents.models import Job

MAX_NAME_LENGTH = 200


class StoredQuery(TypedDict):
    """A LabelledQuery as JSON holds it."""

    id: str
    query: str
    documents: list[list[str]]  # a title and a snippet
    subtopics: list[list[int | str]]  # a position and its subtopic


class Columns(TypedDict):
    content: list[StoredQuery]
    query_count: int
    judged_count: int


class TestSet(models.Model):
    """Queries with judged results. It has its own copy of the texts, so it outlives the searches."""

    __test__ = False  # not for pytest, despite its name

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    note = models.TextField(blank=True)  # where the judgments come from
    content = models.JSONField()
    query_count = models.PositiveIntegerField()
    judged_count = models.PositiveIntegerField()
    is_sample = models.BooleanField(default=False)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = (
            models.UniqueConstraint(
                fields=["is_sample"], condition=models.Q(is_sample=True), name="one_sample_test_set"
            ),
        )

    def __str__(self) -> str:
        return self.name

    @classmethod
    def make(cls, name: str, queries: Iterable[LabelledQuery], note: str = "") -> Self:
        """Store at least one query. Their ids must differ. A form that is sent twice makes one set."""
        name, columns = name[:MAX_NAME_LENGTH], columns_of(queries)
        with transaction.atomic():
            locks.hold(f"test set {name}")
            alike = cls.objects.filter(name=name, note=note, judged_count=columns["judged_count"])
            same = (each for each in alike if each.content == columns["content"])
            return next(same, None) or cls.objects.create(name=name, note=note, **columns)

    def queries(self) -> list[LabelledQuery]:
        return [
            LabelledQuery(
                each["id"],
                each["query"],
                [Document(title, snippet) for title, snippet in each["documents"]],
                dict(each["subtopics"]),
            )
            for each in self.content
        ]

    def replace_queries(self, queries: Iterable[LabelledQuery]) -> None:
        TestSet.objects.filter(pk=self.pk).update(changed=timezone.now(), **columns_of(queries))
        self.refresh_from_db()


class Run(Job):
    """A job on a test set: scoring presets, plotting an option, or tuning."""

    test_set = models.ForeignKey(TestSet, on_delete=models.CASCADE, related_name="runs")
    key = models.CharField(max_length=64, db_index=True)  # equal for runs that must give the same result


def columns_of(queries: Iterable[LabelledQuery]) -> Columns:
    content: list[StoredQuery] = [
        {
            "id": each.id,
            "query": each.query,
            "documents": [[document.title, document.snippet] for document in each.documents],
            "subtopics": [[position, name] for position, name in sorted(each.subtopics.items())],
        }
        for each in queries
    ]
    judged = sum(len(each["subtopics"]) for each in content)
    return {"content": content, "query_count": len(content), "judged_count": judged}
