"""What goes into `cluster()` and what comes out."""

from dataclasses import dataclass, field
from typing import Any, Self


class ClusteringError(ValueError):
    """An input or option that cannot be used. The message is fit to show to a user."""


class ModelError(ClusteringError):
    """A model could not be fetched or prepared."""


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    snippet: str = ""


@dataclass(frozen=True, slots=True)
class Cluster:
    label: str
    score: float
    documents: list[int]
    """Ascending positions in the input. They include those of the children."""
    children: list[Self] = field(default_factory=list)
    strengths: list[float] = field(default_factory=list)
    """For each of `documents`, how strongly it belongs, from 0 to 1."""
    words: list[list[str]] = field(default_factory=list)
    """For each of `documents`, its words that tie it to this cluster."""
    label_forms: list[str] = field(default_factory=list)
    """Every spelling in the input of the label's words, for `find_words`."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "score": self.score,
            "documents": self.documents,
            "children": [child.as_dict() for child in self.children],
            "strengths": self.strengths,
            "words": self.words,
            "label_forms": self.label_forms,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        data = data | {"children": [cls.from_dict(child) for child in data["children"]]}
        return cls(**data)


@dataclass(frozen=True, slots=True)
class Clustering:
    clusters: list[Cluster]
    other: list[int]
    """Positions that are in no cluster."""
    algorithm: str
    languages: list[str]
    """ISO 639-1 codes, the most frequent first."""
    depth: str = "quick"
    """What really ran: "deep" if whole texts had vectors, from the encoder or from the caller."""
    missing_models: list[str] = field(default_factory=list)
    """The models that would have made better folders, had they been there."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "clusters": [cluster.as_dict() for cluster in self.clusters],
            "other": self.other,
            "algorithm": self.algorithm,
            "languages": self.languages,
            "depth": self.depth,
            "missing_models": self.missing_models,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        clusters = [Cluster.from_dict(cluster) for cluster in data["clusters"]]
        return cls(clusters, **{name: value for name, value in data.items() if name != "clusters"})
