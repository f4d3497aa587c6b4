"""Picks the few pairs that are worth comparing, so that the work grows with the records and no faster."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from searchui.documents.duplicates.copies import Copy

LETTERS = 24  # from each end of a title, since a slip or a subtitle seldom changes both
SMALL_BLOCK = 16  # up to which all pairs are compared
NEIGHBOURS = 3  # with which each is compared in a larger block


def candidate_pairs(copies: Sequence[Copy], *, by_address: bool) -> set[tuple[int, int]]:
    """Pairs of places in `copies` that share a key, the lower first."""
    blocks: dict[Hashable, list[int]] = defaultdict(list)
    for at, copy in enumerate(copies):
        if by_address and "url" in copy.keys:
            blocks["url", copy.keys["url"]].append(at)
        if copy.is_reference:
            for key in set(block_keys(copy)):
                blocks[key].append(at)
    pairs: set[tuple[int, int]] = set()
    for block in blocks.values():
        reach = SMALL_BLOCK
        if len(block) > SMALL_BLOCK:
            block.sort(key=lambda at: shelf_order(copies[at]))
            reach = NEIGHBOURS
        for end in range(1, len(block)):
            one = block[end]
            pairs.update((min(one, other), max(one, other)) for other in block[max(0, end - reach) : end])
    return pairs


def block_keys(copy: Copy) -> Iterator[Hashable]:
    yield from copy.identifiers.items()
    for form in copy.title.forms:
        yield form[:LETTERS]
        yield form[-LETTERS:]
    if copy.title.forms:  # for a short title, in which one slip changes both ends
        yield copy.year, copy.first_author, copy.title.forms[0][:4]
    if copy.pages and copy.volume is not None:
        yield copy.year, copy.volume, copy.pages.first


def shelf_order(copy: Copy) -> tuple[tuple[str, ...], str, int, int, int]:
    """An order that puts a work's copies side by side."""
    return (
        copy.title.forms[:1],
        copy.first_author,
        copy.year or 0,
        copy.volume or 0,
        copy.pages.first if copy.pages else 0,
    )
