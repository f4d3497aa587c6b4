"""The folders that an export in JSON or XML lists beside its results."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

from searchui.documents.markup import one_line

MOST_FOLDERS, MOST_LEVELS = 10_000, 10  # more than Sheaf ever writes


@dataclass
class Outline:
    scores: dict[tuple[str, ...], float] = field(default_factory=dict)  # by the labels from the top, in order
    trail: tuple[str, ...] = ()  # the labels of the folder that was added last

    def add(self, depth: int, label: str) -> None:
        self.trail = (*self.trail[:depth], one_line(label))
        if len(self.scores) < MOST_FOLDERS and depth < MOST_LEVELS:
            self.scores.setdefault(self.trail, 0)

    def give_score(self, depth: int, text: str) -> None:
        labels = self.trail[: depth + 1]
        with suppress(ValueError):
            if labels in self.scores and 0 < float(text) < math.inf:
                self.scores[labels] = float(text)
