"""What goes into `cluster()` and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any, Self, TypedDict

from clustering.display import svg, tree, treemap

OTHER_TOPICS = "Other topics"
TYPICAL_DOCUMENTS, DISTINCTIVE_WORDS = 3, 10
MIN_MAP_SIDE = 100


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
    typical_documents: list[int] = field(default_factory=list)
    """Up to three of `documents`, the most typical first. None is a near-copy of another."""
    distinctive_words: list[str] = field(default_factory=list)
    """Up to ten words that set its documents apart from the others, the most telling first."""

    def __repr__(self) -> str:
        return tree.as_text(self._heading(), self._branch().children)

    def _repr_html_(self) -> str:
        return tree.as_html(self._heading(), self._branch().children)

    def _heading(self) -> str:
        words = f" ({tree.listed(self.distinctive_words)})" if self.distinctive_words else ""
        return f"{tree.short(self.label)}: {tree.counted(len(self.documents), 'document')}{words}"

    def _branch(self) -> tree.Branch:
        children = [child._branch() for child in self.children]
        return tree.Branch(self.label, len(self.documents), children, self.distinctive_words)

    def as_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "score": self.score,
            "documents": self.documents,
            "children": [child.as_dict() for child in self.children],
            "strengths": self.strengths,
            "words": self.words,
            "label_forms": self.label_forms,
            "typical_documents": self.typical_documents,
            "distinctive_words": self.distinctive_words,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        data = data | {"children": [cls.from_dict(child) for child in data["children"]]}
        return cls(**data)


class Table(TypedDict):
    folder: list[str]
    subfolder: list[str]
    strength: list[float]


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
    suited_model: str = field(default="", compare=False)
    """The name of the model that suits the documents' languages. `as_dict` leaves it out."""

    def table(self) -> Table:
        """Return columns for a data frame, with a row for each document in the input's order.

        A document in several folders gets the one in which it is strongest, and then that folder's subfolder
        in which it is. No cell is missing, since grouping by a column would silently drop its row.
        """
        size = self._size()
        table = Table(folder=[OTHER_TOPICS] * size, subfolder=[""] * size, strength=[0.0] * size)
        subfolders = [strongest(each.children) for each in self.clusters]
        for position, (place, strength) in strongest(self.clusters).items():
            folder = self.clusters[place]
            table["folder"][position], table["strength"][position] = folder.label, strength
            if position in subfolders[place]:
                table["subfolder"][position] = folder.children[subfolders[place][position][0]].label
        return table

    def map_svg(self, width: int = svg.WIDTH, height: int = svg.HEIGHT) -> svg.Svg:
        """Return the folders as tiles, in an SVG file's text. Many folders make the map taller."""
        if not all(isinstance(side, int) and side >= MIN_MAP_SIDE for side in (width, height)):
            raise ClusteringError(f"A map's width and height are whole pixels, at least {MIN_MAP_SIDE}.")
        other = tree.Branch(OTHER_TOPICS, len(self.other))
        drawn = treemap.draw([each._branch() for each in self.clusters], other, width, height)
        return svg.picture(drawn, self._heading(), "document")

    def __repr__(self) -> str:
        return tree.as_text(self._heading(), *self._branches())

    def _repr_html_(self) -> str:
        return tree.as_html(self._heading(), *self._branches())

    def _heading(self) -> str:
        size = len(set(self.other).union(*(each.documents for each in self.clusters)))
        lacking = "".join(f", without the model {name}" for name in self.missing_models)
        counts = f"{tree.counted(size, 'document')} in {tree.counted(len(self.clusters), 'folder')}"
        return f"{counts} ({self.algorithm}, {self.depth}{lacking})"

    def _branches(self) -> tuple[list[tree.Branch], list[tree.Branch]]:
        other = [tree.Branch(OTHER_TOPICS, len(self.other))] if self.other else []
        return [each._branch() for each in self.clusters], other

    def _size(self) -> int:
        return 1 + max(chain(self.other, *(each.documents for each in self.clusters)), default=-1)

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


def strongest(clusters: Sequence[Cluster]) -> dict[int, tuple[int, float]]:
    """For each position, the index of the cluster that holds it most strongly, and that strength.

    The first cluster wins a tie.
    """
    best: dict[int, tuple[int, float]] = {}
    for place, cluster in enumerate(clusters):
        for position, strength in zip(cluster.documents, cluster.strengths or repeat(1.0), strict=False):
            if position not in best or strength > best[position][1]:
                best[position] = place, strength
    return best
