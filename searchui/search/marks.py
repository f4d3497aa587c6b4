"""A visitor's marks on the hits of one set."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest

from searchui.search import visitors
from searchui.search.models import ResultSet, Saved

LETTERS = {"kept": "k", "rejected": "r", "left": "-"}
STATES = {letter: state for state, letter in LETTERS.items()}


@dataclass(frozen=True)
class Marks:
    """Each hit is "kept", "rejected" or "left". False while all are left."""

    letters: str
    saved: Saved | None = None

    def __bool__(self) -> bool:
        return self.left < len(self.letters)

    def state(self, position: int) -> str:
        return STATES[self.letters[position]]

    def only(self, state: str, positions: Iterable[int]) -> list[int]:
        letters, letter = self.letters, LETTERS[state]
        return [position for position in positions if letters[position] == letter]

    def changed(self, positions: Iterable[int], state: str) -> str:
        letters = list(self.letters)
        for position in positions:
            letters[position] = LETTERS[state]
        return "".join(letters)

    @property
    def kept(self) -> int:
        return self.letters.count(LETTERS["kept"])

    @property
    def rejected(self) -> int:
        return self.letters.count(LETTERS["rejected"])

    @property
    def left(self) -> int:
        return self.letters.count(LETTERS["left"])


def marks_of(request: HttpRequest, result_set: ResultSet) -> Marks:
    """This visitor's marks, in one query. The page's context holds them as `marks`."""
    saved = result_set.saves.filter(owner=visitors.owner(request)).first()
    return Marks(saved.marks if saved else LETTERS["left"] * len(result_set.hits), saved)
