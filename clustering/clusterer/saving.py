"""What a file of saved folders holds.

Every name in the file is written out here, so renaming a field in the code cannot change the format. All
that was learned or tuned is in the file, so it keeps filing as it did when a later release learns otherwise.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Sparse
from clustering.clusterer import archive
from clustering.clusterer.archive import Arrays
from clustering.filing.filer import Filer
from clustering.filing.lexicon import IGNORED, Lexicon
from clustering.filing.placing import Centring, Weights
from clustering.filing.prototypes import Prototypes
from clustering.filing.tree import walk
from clustering.filing.vectors import Vectors
from clustering.meaning import english
from clustering.meaning.models import MODELS, MULTILINGUAL
from clustering.model import Cluster, ModelError
from clustering.text.languages import LANGUAGES

WORD_TABLES = {english.TABLE: False, MULTILINGUAL.repository: True}
TEXT_MODELS = {"": "", **{model.repository: name for name, model in MODELS.items()}}


@dataclass(frozen=True)
class Fitted:
    """A filer, and how its folders were made."""

    filer: Filer
    algorithm: str
    parameters: Mapping[str, object]
    """Those of `Clusterer` that were not at their defaults."""
    columns: tuple[Hashable, Hashable]
    """The names of the title's and the text's, or None."""
    missing_models: list[str]


def save(fitted: Fitted, path: Path) -> None:
    filer, prototypes = fitted.filer, fitted.filer.prototypes
    header = {
        "algorithm": fitted.algorithm,
        "parameters": fitted.parameters,
        "columns": fitted.columns,
        "missing_models": fitted.missing_models,
        "folders": list(map(written_folder, filer.folders)),
        "languages": filer.languages,
        "word_table": MULTILINGUAL.repository if filer.vectors.multilingual_words else english.TABLE,
        "text_model": filer.vectors.text_model and MODELS[filer.vectors.text_model].repository,
        "text_width": filer.vectors.text_width,
        "terms": filer.lexicon.terms,
        "words": filer.lexicon.words,
        "stemmed_languages": filer.lexicon.languages,
        "title_boost": filer.weights.title_boost,
        "shares": [centring.share for centring in filer.centrings],
    }
    arrays = {
        "fingerprints": filer.fingerprints,
        "word_weights": filer.weights.as_word,
        "meaning_weights": filer.weights.as_meaning,
        **written_sparse("destinations", filer.destinations),
    }
    for number, centring in enumerate(filer.centrings):
        arrays |= {f"directions_{number}": centring.directions, f"mean_{number}": centring.mean}
    if prototypes:
        header["softness"] = prototypes.softness
        header["bars"] = [prototypes.least_nearness, prototypes.least_likeness]
        arrays |= {"prototypes": prototypes.centred, "piles": prototypes.pile, "kinds": prototypes.kinds}
        arrays |= written_sparse("prototype_words", prototypes.words)
    archive.write(path, header, arrays)


def written_folder(folder: Cluster) -> dict[str, object]:
    return {
        "label": folder.label,
        "score": folder.score,
        "documents": folder.documents,
        "strengths": folder.strengths,
        "label_forms": folder.label_forms,
        "typical_documents": folder.typical_documents,
        "distinctive_words": folder.distinctive_words,
        "children": list(map(written_folder, folder.children)),
    }


def written_sparse(name: str, matrix: Sparse) -> Arrays:
    return {f"{name}_values": matrix.data, f"{name}_columns": matrix.indices, f"{name}_rows": matrix.indptr}


def load(path: Path) -> Fitted:
    with archive.opened(path) as (header, arrays):
        for name, known in ((header["word_table"], WORD_TABLES), (header["text_model"], TEXT_MODELS)):
            if name not in known:
                raise ModelError(f"{path} was made with the model {name}, which this Sheaf does not use.")
        folders = list(map(read_folder, header["folders"]))
        filer = Filer(
            folders,
            arrays["fingerprints"],
            header["languages"],
            Vectors(
                WORD_TABLES[header["word_table"]], TEXT_MODELS[header["text_model"]], header["text_width"]
            ),
            Lexicon(header["terms"], header["words"], header["stemmed_languages"]),
            Weights(arrays["word_weights"], arrays["meaning_weights"], float(header["title_boost"])),
            [
                Centring(arrays[f"directions_{number}"], arrays[f"mean_{number}"], float(share))
                for number, share in enumerate(header["shares"])
            ],
            read_prototypes(header, arrays) if "bars" in header else None,
            read_sparse("destinations", arrays, len(list(walk(folders)))),
        )
        if not fits_together(filer):
            raise ValueError("The parts do not fit together.")
        title, text = map(read_name, header["columns"])
        parameters = {
            name: read_name(value) if name in ("title", "text") else value
            for name, value in header["parameters"].items()
        }
        return Fitted(filer, header["algorithm"], parameters, (title, text), header["missing_models"])


def read_name(column: Any) -> Hashable:
    """JSON has no tuples, which name the columns of some frames."""
    name: Hashable = tuple(column) if isinstance(column, list) else column
    return name


def read_folder(saved: Any) -> Cluster:
    return Cluster(
        label=str(saved["label"]),
        score=saved["score"],
        documents=saved["documents"],
        strengths=saved["strengths"],
        label_forms=saved["label_forms"],
        typical_documents=saved["typical_documents"],
        distinctive_words=saved["distinctive_words"],
        children=list(map(read_folder, saved["children"])),
    )


def read_prototypes(header: Any, arrays: Arrays) -> Prototypes:
    return Prototypes(
        read_sparse("prototype_words", arrays, len(header["terms"])),
        arrays["prototypes"],
        arrays["piles"],
        arrays["kinds"],
        *map(float, [header["softness"], *header["bars"]]),
    )


def read_sparse(name: str, arrays: Arrays, width: int) -> Sparse:
    values, columns, rows = (arrays[f"{name}_{part}"] for part in ("values", "columns", "rows"))
    matrix = csr_array((values, columns, rows), (len(rows) - 1, width))
    matrix.check_format(full_check=True)  # SciPy trusts the indexes from here on.
    return matrix


def fits_together(filer: Filer) -> bool:
    terms, folders, prototypes = len(filer.lexicon.terms), list(walk(filer.folders)), filer.prototypes
    widths = [len(centring.mean) for centring in filer.centrings]
    checks = [
        filer.weights.as_word.shape == filer.weights.as_meaning.shape == (terms + 1,),
        all(IGNORED <= term < terms for term in filer.lexicon.words.values()),
        LANGUAGES.keys() >= set(filer.lexicon.languages),
        all(len(folder.documents) == len(folder.strengths) for folder in folders),
        all(0 <= each < len(filer.fingerprints) for folder in folders for each in folder.documents),
        [centring.directions.shape[1] for centring in filer.centrings] == widths,
        sum(widths) == widths[0] + filer.vectors.text_width,
    ]
    if prototypes:
        checks += [
            prototypes.centred.shape == (len(prototypes.pile), sum(widths)),
            prototypes.words.shape[0] == len(prototypes.pile),
            prototypes.kinds.shape[1] == sum(widths),
            bool(np.isin(prototypes.pile, range(filer.destinations.shape[0])).all()),
        ]
    return all(checks)
