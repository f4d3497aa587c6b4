"""A set's vectors: encoded once, then read for all its deep folders."""

from collections.abc import Sequence

import numpy as np
from django.core.cache import cache
from django.db import transaction

from clustering import MODELS, ClusteringError, Document, Encoding, Model, encode, model_for
from clustering.meaning.models import ENGLISH
from searchui.config import locks
from searchui.limits.slots import encoding_slot
from searchui.search.models import ResultSet, Vectors
from searchui.search.sets import locking

FLOAT = np.dtype("<f2")  # the same bytes on any machine that a backup goes to
BYTES_A_HIT = 768
MAX_SECONDS = 60  # of encoding within one request
REMEMBERED_SECONDS = 3600


def exist(result_set: ResultSet) -> bool:
    return result_set.is_stored and Vectors.objects.filter(pk=result_set.pk).exists()


def stored(result_set: ResultSet) -> Encoding | None:
    row = Vectors.objects.filter(pk=result_set.pk).first()
    if row is None:
        return None
    return Encoding(row.model, np.frombuffer(row.content, FLOAT).reshape(len(result_set.hits), -1))


@transaction.atomic
def store(result_set: ResultSet, encoding: Encoding) -> None:
    locking.result_set(result_set.pk)
    locks.hold(f"vectors {result_set.pk}")
    if ResultSet.objects.filter(pk=result_set.pk).exists() and not exist(result_set):
        content = encoding.vectors.astype(FLOAT).tobytes()
        Vectors.objects.create(
            result_set=result_set, model=encoding.model, size=len(content), content=content
        )


def model_of(result_set: ResultSet, language: str) -> Model:
    """Finding out means reading all the text, which the set's first folders may already have done."""
    if model := known_model(result_set, language):
        return model
    made = result_set.clusterings.filter(selection__isnull=True).first()
    if made and made.options.get("language", "") == language and made.folders["languages"] == ["en"]:
        model = ENGLISH
    else:
        model = model_for(result_set.documents, language=language)
    remember_model(result_set, language, model.name)
    return model


def known_model(result_set: ResultSet, language: str) -> Model | None:
    return MODELS.get(cache.get(model_key(result_set.pk, language)))


def remember_model(result_set: ResultSet, language: str, name: str) -> None:
    cache.set(model_key(result_set.pk, language), name, REMEMBERED_SECONDS)


def model_key(set_id: str, language: str) -> str:
    return f"model-{set_id}-{language}"


def seconds_for(result_set: ResultSet, model: Model) -> float:
    return model.seconds_for(result_set.documents)


def stored_or_new(result_set: ResultSet, language: str) -> Encoding | None:
    """None while the model is missing."""
    encoding = stored(result_set)
    if encoding is None:
        encoding = encode_now(result_set.documents, model_of(result_set, language))
        if encoding:
            store(result_set, encoding)
    return encoding


def encode_now(documents: Sequence[Document], model: Model) -> Encoding | None:
    """Encode within a request, and in turn. None while the model is missing."""
    if not (documents and model.is_ready):
        return None
    seconds = model.seconds_for(documents)
    if seconds > MAX_SECONDS:
        raise ClusteringError(
            f"Deep folders for this much text would take about {seconds:,.0f} s, and one request may take "
            f"{MAX_SECONDS} s. Use the depth quick, the results page, or `sheaf cluster --depth deep`."
        )
    with encoding_slot(seconds):
        return encode(documents, model=model, fetch=False)
