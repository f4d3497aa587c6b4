"""Frequent phrase extraction: the paper's step 2."""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Flags, Ints, distinct, offsets, spans
from clustering.memo import once
from clustering.text.suffixes import suffix_array


@dataclass(frozen=True)
class Phrases:
    """Every sequence of terms, single ones too, that occurs often enough. A phrase is an index."""

    length: Ints
    count: Ints
    left_complete: Flags
    right_complete: Flags
    positions: Ints
    """Where the phrases start in the text: all uses of the first, then those of the second, and so on."""

    @once
    def bounds(self) -> Ints:
        return offsets(self.count)

    @once
    def first(self) -> Ints:
        """Where one use of each phrase starts."""
        return self.positions[self.bounds[:-1]]

    def uses(self, phrase: int) -> Ints:
        return self.positions[self.bounds[phrase] : self.bounds[phrase + 1]]

    def all_uses(self, chosen: Ints) -> tuple[Ints, Ints]:
        """Return for each use of the chosen phrases its index in `chosen`, and its position."""
        counts = self.count[chosen]
        return np.repeat(np.arange(len(chosen)), counts), self.positions[spans(self.bounds[chosen], counts)]

    def terms(self, chosen: Ints, text: Ints) -> Ints:
        """Return shape (chosen, longest length), padded with -1."""
        steps = np.arange(self.length[chosen].max(initial=1))
        terms = text.take(self.first[chosen, None] + steps, mode="clip")
        return np.where(steps < self.length[chosen, None], terms, -1)

    @once
    def by_place(self) -> Ints:
        """Shape (longest length + 1, last position + 1): the phrase of that length that starts there."""
        table = np.full((self.length.max(initial=0) + 1, self.positions.max(initial=0) + 1), -1, np.int32)
        table[self.length.repeat(self.count), self.positions] = np.arange(len(self.count)).repeat(self.count)
        return table


def find_phrases(terms: Ints, min_count: int, max_length: int) -> Phrases:
    """Find the phrases in `terms`, where -1 is a boundary that none crosses. The text ends with one.

    A phrase is left-complete unless the same term precedes all its uses; likewise on the right.
    """
    # A rare term is in no frequent phrase, so it may as well be a boundary; and one of those in a row
    # will do. That halves the text.
    live = (terms >= 0) & (np.bincount(terms + 1) >= min_count)[terms + 1]
    kept = np.flatnonzero(live | np.append(True, live[:-1]))
    live = live[kept]
    # Each boundary gets a symbol of its own, so that it matches nothing.
    text = np.where(live, terms[kept], terms.max() + np.cumsum(~live))
    order, lcp = suffix_array(text, max_length + 1)
    boundaries = np.flatnonzero(~live)
    room = np.repeat(boundaries, np.diff(boundaries, prepend=-1))[order] - order
    preceding, places = text[order - 1], kept[order]
    left_changes = np.cumsum(np.append(False, preceding[1:] != preceding[:-1]), dtype=np.int32)

    # The uses of a phrase of n terms are a run of suffixes whose LCP is at least n.
    found = []
    rows = np.arange(len(text))
    for length in range(1, max_length + 1):
        rows = rows[room[rows] >= length]
        shared = lcp[rows]
        starts = np.flatnonzero(shared < length)
        counts = np.append(starts[1:], len(rows))[: len(starts)] - starts
        frequent = counts >= min_count
        first, last = starts[frequent], (starts + counts - 1)[frequent]
        right_changes = np.cumsum(shared == length, dtype=np.int32)
        left_complete = left_changes[rows[last]] > left_changes[rows[first]]
        rows = rows[np.repeat(frequent, counts)]
        found.append(
            (
                np.full(len(first), length),
                counts[frequent],
                left_complete,
                right_changes[last] > right_changes[first],
                places[rows],
            )
        )
        if not len(rows):
            break
    return Phrases(*map(np.concatenate, zip(*found, strict=True)))


def complete_phrases(phrases: Phrases, terms: Ints, is_content: Flags) -> Ints:
    """Return the complete phrases, less any stop words at their ends, and the single terms."""
    chosen = np.flatnonzero(phrases.left_complete & phrases.right_complete | (phrases.length == 1))
    content = is_content[phrases.terms(chosen, terms)]
    worded = content.any(axis=1)
    chosen, content = chosen[worded], content[worded]
    start, end = content.argmax(axis=1), content.shape[1] - content[:, ::-1].argmax(axis=1)
    return distinct(phrases.by_place[end - start, phrases.first[chosen] + start])
