"""Clusters the documents that a request brings."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.utils.functional import cached_property

from clustering import Clustering, Document, Encoding, cluster, model_for
from searchui.documents import model_downloads
from searchui.documents.preset_files import OptionValues
from searchui.limits import Refused, slot_for
from searchui.search.sets import vectors
from searchui.search.sets.clusterings import Recipe


class Posted:
    """However often they are clustered, they are encoded once."""

    def __init__(
        self, documents: Sequence[Document], query: str, algorithm: str, options: OptionValues
    ) -> None:
        self.documents, self.query = documents, query
        self.recipe = Recipe(algorithm, options)

    @cached_property
    def encoding(self) -> Encoding | None:
        if self.recipe.depth == "quick":
            return None
        return vectors.encode_now(self.documents, model_for(self.documents, language=self.recipe.language))

    def cluster(self, **changes: Any) -> Clustering:
        with slot_for(self.documents):
            found = cluster(
                self.documents,
                query=self.query,
                algorithm=self.recipe.algorithm,
                embeddings=self.encoding,
                fetch=False,
                **self.recipe.options | changes,
            )
        with suppress(Refused):  # a full disk is no reason to withhold the folders
            model_downloads.start(found.missing_models)
        return found
