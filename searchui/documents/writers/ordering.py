"""The order of the files' own columns, of which each record has only those that it fills."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise


def column_order(rows: Iterable[Iterable[str]]) -> list[str]:
    """An order that agrees with every row, or with as many as it can if the files differ."""
    distinct = list(dict.fromkeys(map(tuple, rows)))
    place = {name: at for at, name in enumerate(merged(distinct))}
    # Merging the rows as they will be read back makes a second export the same as the first.
    return merged([sorted(names, key=place.__getitem__) for names in distinct])


def merged(rows: Sequence[Sequence[str]]) -> list[str]:
    """A topological sort. Ties, and cycles, go to the name that was seen first."""
    names = list(dict.fromkeys(chain(*rows)))
    number = {name: at for at, name in enumerate(names)}
    after: defaultdict[int, list[int]] = defaultdict(list)
    for one, other in set(chain(*map(pairwise, rows))):
        after[number[one]].append(number[other])
    waiting = Counter(chain(*after.values()))
    queue = [(waiting[at] > 0, at) for at in range(len(names))]
    heapq.heapify(queue)
    order: dict[int, str] = {}
    while queue:
        _, at = heapq.heappop(queue)
        if at not in order:
            order[at] = names[at]
            waiting.subtract(after[at])
            for freed in (each for each in after[at] if not waiting[each]):
                heapq.heappush(queue, (False, freed))
    return list(order.values())
