"""A visitor's marks on the hits of one set."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from django.db.models import QuerySet
from django.http import HttpRequest
from numpy.typing import NDArray

from searchui.config.prepared import Blank, prepared
from searchui.search.models import ResultSet, Saved
from searchui.search.sets import visitors

LETTERS = {"kept": "k", "rejected": "r", "left": "-"}
MARKS = {LETTERS[state]: state for state in ("kept", "rejected")}

Positions = Sequence[int] | NDArray[np.intp]


class Marks(Mapping[int, str]):
    """Holds "kept" or "rejected" by position. A hit with no mark is "left"."""

    def __init__(self, letters: str, saved: Saved | None = None) -> None:
        self.letters = letters
        self.codes = np.frombuffer(letters.encode(), np.uint8)
        self.saved = saved
        self.kept, self.rejected, self.left = map(letters.count, LETTERS.values())

    def __getitem__(self, position: int) -> str:
        return MARKS[self.letters[position : position + 1]]

    def __iter__(self) -> Iterator[int]:
        return (at for at, letter in enumerate(self.letters) if letter in MARKS)

    def __len__(self) -> int:
        return self.kept + self.rejected

    def letters_at(self, positions: Positions) -> str:
        """For counting. The positions are distinct."""
        if len(positions) == len(self.letters):
            return self.letters
        return self.codes.take(positions).tobytes().decode()

    def among(self, positions: Positions) -> int:
        """How many of these have a mark."""
        return len(positions) - self.letters_at(positions).count(LETTERS["left"])

    def state(self, position: int) -> str:
        return MARKS.get(self.letters[position : position + 1], "left")

    def only(self, state: str, positions: Iterable[int]) -> list[int]:
        return [position for position in positions if self.letters[position] == LETTERS[state]]

    def changed(self, positions: Iterable[int], state: str) -> str:
        letters = list(self.letters)
        for position in positions:
            letters[position] = LETTERS[state]
        return "".join(letters)


@prepared
def saves_by(owner: Blank, set_id: Blank) -> QuerySet[Saved]:
    return Saved.objects.filter(owner=owner, result_set=set_id)


def marks_of(request: HttpRequest, result_set: ResultSet) -> Marks:
    """This visitor's marks, in one query."""
    for saved in saves_by(visitors.owner(request), result_set.pk):
        saved.result_set = result_set
        return Marks(saved.marks, saved)
    return Marks(LETTERS["left"] * len(result_set.hits))
