"""Folders that last, behind scikit-learn's conventions."""

import os
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, Self

from numpy.typing import ArrayLike

from clustering.algorithms import DEFAULT_ALGORITHM, choose, cluster, encode
from clustering.arrays import Ints
from clustering.clusterer import saving
from clustering.clusterer.columns import read_first, read_later
from clustering.clusterer.numbering import labels_of, numbered
from clustering.clusterer.saving import Fitted
from clustering.filing.filer import Filer
from clustering.filing.tree import unfiled
from clustering.inputs import Documents
from clustering.meaning.choice import Encoding
from clustering.model import Cluster, Clustering, ClusteringError, ModelError
from clustering.options import OPTIONS, Options
from clustering.progress import Watching, watched

# None leaves an option to the algorithm, where they differ in their defaults.
DEFAULTS: dict[str, object] = {"algorithm": DEFAULT_ALGORITHM, "query": "", "title": None, "text": None} | {
    name: None if option.own_defaults else option.default for name, option in OPTIONS.items()
}


class Clusterer:
    """Sorts documents into folders, and files new ones into those. It takes the keywords of `cluster()`.

    A document's label is an index into `folders_`, or -1 for Other topics.
    """

    __signature__ = Signature([Parameter(n, Parameter.KEYWORD_ONLY, default=d) for n, d in DEFAULTS.items()])

    algorithm: str
    query: str
    title: Hashable
    text: Hashable

    result_: Clustering
    """The fitted documents in the whole tree, as `cluster()` returns them."""
    folders_: list[Cluster]
    """The folders without subfolders, and then any that has documents in none of its subfolders."""
    labels_: Ints

    def __init__(self, **parameters: object) -> None:
        self.set_params(**DEFAULTS | parameters)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in DEFAULTS}

    def set_params(self, **parameters: object) -> Self:
        """Values are checked by the next `fit`, and take effect with it."""
        for name in sorted(parameters.keys() - DEFAULTS.keys()):
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, DEFAULTS, 1))
            hint = f" Give {name} to fit()." if name in ("embeddings", "fetch", "progress") else hint
            raise ClusteringError(f"Clusterer has no parameter named {name}.{hint}")
        vars(self).update(parameters)
        return self

    def fit(
        self,
        X: Documents,
        y: object = None,
        *,
        embeddings: Encoding | ArrayLike | None = None,
        fetch: bool = True,
        progress: Watching = None,
    ) -> Self:
        """Find the folders of `X`, which is anything that `cluster()` takes. `y` is ignored."""
        documents, columns = read_first(X, self.title, self.text)
        choose(self.algorithm, len(documents))
        checked = Options.checked({name: getattr(self, name) for name in OPTIONS}, self.algorithm)
        has_depth = self.algorithm in OPTIONS["depth"].algorithms
        options = vars(checked if has_depth else replace(checked, depth="quick"))
        with watched(progress, f"Sorting {len(documents):,} documents") as tell:
            if options["depth"] == "deep" and embeddings is None and documents:
                with suppress(ModelError):  # `cluster` falls back, and says so.
                    embeddings = encode(documents, language=checked.language, fetch=fetch, progress=tell)
            shared: dict[str, Any] = options | {"query": self.query, "progress": tell}
            found = cluster(documents, algorithm=self.algorithm, embeddings=embeddings, fetch=fetch, **shared)
            shared["depth"] = found.depth
            filer = Filer.learn(
                documents,
                found.clusters,
                embeddings=embeddings if found.depth == "deep" else None,
                fetch=fetch and not found.missing_models,
                **shared,
            )
        # As they were checked, since a file takes no sets and no NumPy numbers.
        changed = {name: getattr(checked, name, value) for name, value in self._changed().items()}
        return self._keep(Fitted(filer, self.algorithm, changed, columns, found.missing_models), found)

    def fit_predict(self, X: Documents, y: object = None, **keywords: Any) -> Ints:
        """Return `labels_`. The keywords are those of `fit`."""
        return self.fit(X, y, **keywords).labels_

    def predict(self, X: Documents, **keywords: Any) -> Ints:
        """Return each new document's label. The keywords are those of `file`."""
        return labels_of(self.file(X, **keywords), self.result_.clusters)

    def file(
        self,
        X: Documents,
        *,
        embeddings: Encoding | ArrayLike | None = None,
        fetch: bool = True,
        progress: Watching = None,
    ) -> Clustering:
        """Return the fitted tree with the new documents in it, for its `table()`, strengths and words."""
        fitted = self._require_fitted()
        documents = read_later(X, fitted.columns, named=bool(fitted.parameters.keys() & {"title", "text"}))
        found = fitted.filer.file(documents, embeddings=embeddings, fetch=fetch, progress=progress)
        return replace(found, algorithm=fitted.algorithm)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the folders to a file that holds no code. docs/filing.md says what it shows of the texts."""
        saving.save(self._require_fitted(), Path(path))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open what `save` wrote. Raises ClusteringError for any other file."""
        fitted = saving.load(Path(path))
        filer = fitted.filer
        other = unfiled(filer.folders, len(filer.fingerprints)).tolist()
        found = Clustering(
            filer.folders, other, fitted.algorithm, filer.languages, filer.depth, fitted.missing_models
        )
        # An option that a later release has dropped played its part when the folders were made.
        known = {name: value for name, value in fitted.parameters.items() if name in DEFAULTS}
        return cls(**known)._keep(fitted, found)

    def _keep(self, fitted: Fitted, found: Clustering) -> Self:
        self._fitted, self.result_ = fitted, found
        self.folders_ = list(numbered(found.clusters).values())
        self.labels_ = labels_of(found, found.clusters)
        return self

    def _require_fitted(self) -> Fitted:
        if not self.__sklearn_is_fitted__():
            raise ClusteringError("This Clusterer is not fitted yet. Call fit(documents) first.")
        return self._fitted

    def _changed(self) -> Mapping[str, object]:
        return {
            name: value for name, value in self.get_params().items() if repr(value) != repr(DEFAULTS[name])
        }

    def __repr__(self) -> str:
        changed = ", ".join(f"{name}={value!r}" for name, value in self._changed().items())
        return f"{type(self).__name__}({changed})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags  # Only scikit-learn calls this, so it is there.

        takes = InputTags(one_d_array=True, string=True, dict=True, allow_nan=True)
        return Tags(estimator_type="clusterer", target_tags=TargetTags(required=False), input_tags=takes)
