"""Two clusterings of the same results, and what differs between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clustering import Cluster, Clustering
from clustering.evaluation import Scores, score

RENAMED_AT = 0.5  # a folder with a new label is the same folder if it shares more than this (Jaccard)


@dataclass(frozen=True)
class Side:
    found: Clustering
    size: int
    seconds: float

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(folder.label for folder in walk(self.found.clusters)))

    @property
    def scores(self) -> Scores:
        """Nothing is judged here, so only coverage and overlap tell anything."""
        return score([folder.documents for folder in self.found.clusters], {}, self.size)

    @property
    def coverage(self) -> float:
        """As a percentage."""
        return 100 * self.scores.coverage

    @property
    def overlap(self) -> float:
        return self.scores.overlap

    @property
    def milliseconds(self) -> float:
        return 1000 * self.seconds

    def homes(self) -> list[list[int]]:
        """For each result, the numbers of its top-level folders."""
        homes: list[list[int]] = [[] for _ in range(self.size)]
        for number, folder in enumerate(self.found.clusters):
            for position in folder.documents:
                homes[position].append(number)
        return homes


@dataclass(frozen=True)
class Move:
    position: int
    before: list[str]
    after: list[str]


def walk(folders: Sequence[Cluster]) -> Iterator[Cluster]:
    for folder in folders:
        yield folder
        yield from walk(folder.children)


def only_in(side: Side, other: Side) -> list[str]:
    others = set(other.labels)
    return [label for label in side.labels if label not in others]


def counterparts(before: Side, after: Side) -> dict[int, int]:
    """Pair top-level folders by number: by their label, or else by holding mostly the same results."""
    old, new = before.found.clusters, after.found.clusters
    named = {folder.label: number for number, folder in enumerate(new)}
    pairs = {number: named[folder.label] for number, folder in enumerate(old) if folder.label in named}
    taken, homes = set(pairs.values()), after.homes()
    for number, folder in enumerate(old):
        shared = Counter(home for position in folder.documents for home in homes[position])
        for home, count in shared.most_common():
            alike = count / (len(folder.documents) + len(new[home].documents) - count) > RENAMED_AT
            if alike and number not in pairs and home not in taken:
                pairs[number] = home
                taken.add(home)
    return pairs


def moves(before: Side, after: Side) -> list[Move]:
    """The results whose top-level folders differ. A folder's new label alone moves nothing."""
    pairs = counterparts(before, after)
    return [
        Move(
            position,
            [before.found.clusters[number].label for number in old],
            [after.found.clusters[number].label for number in new],
        )
        for position, (old, new) in enumerate(zip(before.homes(), after.homes(), strict=True))
        if {pairs.get(number) for number in old} != set(new)
    ]
