"""Synonyms that name whole folders: those become one folder, with the results of them all.

Making the names one word, as for other synonyms, would move every result, and might leave neither label.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from clustering.arrays import T
from clustering.model import DISTINCTIVE_WORDS, TYPICAL_DOCUMENTS, Cluster, Clustering, Document
from clustering.options import Options
from clustering.text.synonyms import split_group


def with_synonyms(
    run: Callable[[Options], Clustering], options: Options, documents: Sequence[Document]
) -> Clustering:
    """Run an algorithm, first without the synonyms that might name folders, and again if some name none."""
    text = (
        " ".join(f"{each.title} {each.snippet}" for each in documents).casefold() if options.synonyms else ""
    )

    def may_be_label(name: str) -> bool:
        # A label may be another inflection of the words in the text.
        return all(word[: max(len(word) - 3, 2)] in text for word in name.casefold().split())

    doubtful = [group for group in options.synonyms if sum(map(may_be_label, split_group(group))) > 1]
    while True:
        found = run(
            replace(options, synonyms=tuple(each for each in options.synonyms if each not in doubtful))
        )
        of_words, renamed = [], dict[str, str]()
        for group in doubtful:
            # A folder that an earlier entry merged goes by that entry's first name.
            names = [renamed.get(name.casefold(), name) for name in split_group(group)]
            if clusters := joined(found.clusters, names):
                found, gone = replace(found, clusters=clusters), {name.casefold() for name in names}
                renamed = {old: names[0] if new.casefold() in gone else new for old, new in renamed.items()}
                renamed |= dict.fromkeys(gone, names[0])
            else:
                of_words.append(group)
        if not of_words:
            return found
        # The last entry was made while the others were in force, so its folders may show once they are.
        settled = of_words[:-1] if len(of_words) > 1 and of_words[-1] == options.synonyms[-1] else of_words
        doubtful = [group for group in doubtful if group not in settled]


def joined(clusters: list[Cluster], names: list[str]) -> list[Cluster] | None:
    """Return the folders with the named ones as one, or None unless there are several."""
    keys = [name.casefold() for name in names]

    def is_named(cluster: Cluster) -> bool:
        return set(split_group(cluster.label.casefold())) <= set(keys)

    places = [(top, top) for top in clusters if is_named(top)]
    places += [(top, child) for top in clusters for child in top.children if is_named(child)]
    if len(places) < 2:
        return None
    named = sorted(
        (each for _, each in places), key=lambda each: keys.index(split_group(each.label.casefold())[0])
    )
    label = named[0].label if named[0].label.casefold().startswith(keys[0]) else names[0]
    one, parent = union(named, label), places[0][0]
    rest = [
        replace(top, children=[child for child in top.children if not is_named(child)]) for top in clusters
    ]
    if all(top is parent and each is not top for top, each in places):  # Siblings stay under their parent.
        place = clusters.index(parent)
        rest[place] = replace(parent, children=by_score([one, *rest[place].children]))
        return rest
    one = replace(one, children=[child for child in one.children if not is_named(child)])
    place = next(
        (place for place, top in enumerate(rest) if is_named(top) or top.score < one.score), len(rest)
    )
    return [*rest[:place], one, *(top for top in rest[place:] if not is_named(top))]


def union(clusters: Sequence[Cluster], label: str) -> Cluster:
    ties = sorted(
        tie for each in clusters for tie in zip(each.strengths, each.documents, each.words, strict=True)
    )
    strongest = {document: (strength, words) for strength, document, words in ties}
    documents = sorted(strongest)
    score_of_each = np.mean([each.score / len(each.documents) for each in clusters])
    return Cluster(
        label,
        round(max(float(score_of_each) * len(documents), *(each.score for each in clusters)), 4),
        documents,
        by_score([child for each in clusters for child in each.children]),
        [strongest[document][0] for document in documents],
        [strongest[document][1] for document in documents],
        sorted({form for each in clusters for form in each.label_forms}),
        in_turns([each.typical_documents for each in clusters])[:TYPICAL_DOCUMENTS],
        in_turns([each.distinctive_words for each in clusters])[:DISTINCTIVE_WORDS],
    )


def in_turns(lists: Sequence[list[T]]) -> list[T]:
    return list(dict.fromkeys(item for items in zip_longest(*lists) for item in items if item is not None))


def by_score(clusters: list[Cluster]) -> list[Cluster]:
    return sorted(clusters, key=lambda each: (-each.score, each.label))
