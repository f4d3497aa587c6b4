"""The models that Sheaf can use, where they are kept, and how they get there."""

import logging
import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from clustering.inputs import Documents, as_documents
from clustering.model import ModelError

# Raise it when `conversion` writes something else, and models are prepared anew.
FORMAT = 1
RETRY_SECONDS = 600
# In bytes: about how much of a text the encoder reads, and what any text costs besides.
READ, OVERHEAD = 1_200, 30

logger = logging.getLogger("clustering")


@dataclass(frozen=True)
class Model:
    name: str
    repository: str
    revision: str
    files: tuple[str, ...]
    megabytes: int
    """The size of the download."""
    purpose: str
    bytes_per_second: int
    """About how much text two modest cores encode. UTF-8's bytes are a fair guide in any script."""

    @property
    def folder(self) -> Path:
        """Where the prepared model is. The folder appears only once it is whole."""
        return models_folder() / f"{self.name}-{FORMAT}"

    @property
    def is_ready(self) -> bool:
        return os.path.isdir(self.folder)  # noqa: PTH112  Path's raises where it may not look.

    def seconds_for(self, documents: Documents) -> float:
        """Guess how long encoding takes. All machines guess alike, so they choose the same depth."""
        sizes = (
            len(f"{each.title} {each.snippet}"[:READ].encode(errors="ignore"))
            for each in as_documents(documents)
        )
        return sum(min(size, READ) + OVERHEAD for size in sizes) / self.bytes_per_second


ENGLISH = Model(
    "english",
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    ("config.json", "tokenizer.json", "model.safetensors"),
    91,
    "deep folders in English",
    60_000,
)
MULTILINGUAL = Model(
    "multilingual",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ("config.json", "sentencepiece.bpe.model", "model.safetensors"),
    476,
    "folders by meaning in other languages",
    35_000,
)
MODELS = {model.name: model for model in (ENGLISH, MULTILINGUAL)}

failed_at: dict[Path, float] = {}


def models_folder() -> Path:
    named = os.environ.get("SHEAF_MODELS_DIR")
    return Path(named).expanduser() if named else user_cache_path("sheaf") / "models"


def obtain(model: Model) -> bool:
    """Fetch a model at its first need, and return whether it is ready. A failure is not soon tried again."""
    if not model.is_ready and time.monotonic() - failed_at.get(model.folder, -RETRY_SECONDS) >= RETRY_SECONDS:
        try:
            fetch(model, patient=False)
        except ModelError as error:
            failed_at[model.folder] = time.monotonic()
            logger.warning("%s Sheaf goes on without %s.", error, model.purpose)
    return model.is_ready


def fetch(model: Model, *, patient: bool = True) -> None:
    """Make the model ready, from the user's copy or the hub. Unless `patient`, give up on a silent hub."""
    if model.is_ready:
        return
    # These take long to import, and most runs fetch nothing.
    from filelock import FileLock

    from clustering.meaning import hub
    from clustering.meaning.conversion import convert

    downloads, unfinished = (model.folder.with_suffix(suffix) for suffix in (".download", ".unfinished"))
    try:
        model.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(model.folder.with_suffix(".lock")):
            if model.is_ready:  # Another process was quicker.
                return
            files = own_copy(model) or hub.cached(model.repository, model.revision, model.files)
            if not files:
                hub.check_reachable(model.repository, model.revision, patient)
                logger.warning(
                    "Fetching %s (%d MB) for %s. This happens once.",
                    model.repository,
                    model.megabytes,
                    model.purpose,
                )
                files = hub.download(model.repository, model.revision, model.files, downloads)
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            convert(files, unfinished)
            unfinished.rename(model.folder)
            shutil.rmtree(downloads, ignore_errors=True)
    # The hub's client, the disk and the readers of three formats each have errors of their own.
    except Exception as error:
        raise ModelError(
            f"The model {model.repository} could not be had: {str(error).rstrip('.')}."
        ) from error


def own_copy(model: Model) -> dict[str, Path] | None:
    """Find the hub's files in the models' folder, under the model's full name or its last part."""
    for name in (model.repository, model.repository.partition("/")[2]):
        files = {file: models_folder() / name / file for file in model.files}
        if all(map(os.path.isfile, files.values())):
            return files
    return None
