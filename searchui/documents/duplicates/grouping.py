"""Gathers matching pairs into works, so that no chain of matches joins two records that contradict."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from searchui.documents.duplicates.candidates import candidate_pairs
from searchui.documents.duplicates.copies import Copy, is_reference, pages_or_number, stated_type
from searchui.documents.duplicates.keys import keys_of
from searchui.documents.duplicates.pairs import Pair
from searchui.documents.duplicates.rules import (
    Proof,
    contradict,
    is_doubtful,
    likelihood,
    proof_of,
    share_address,
)
from searchui.documents.record import Record

MOST_DOUBTFUL = 200
# Going by only this many of a work's copies, and of its matches, keeps the work linear.
MOST_WITNESSES, MOST_RIVALS = 4, 6

Link = tuple[int, int]


class Grouping(NamedTuple):
    groups: list[list[int]]
    doubtful: list[Link]


class Work:
    """The copies joined so far."""

    def __init__(self, at: int, copy: Copy) -> None:
        self.members = [at]
        self.witnesses = [at]  # the fullest members
        self.identifiers = dict(copy.identifiers)
        self.entries = entry_of(copy.record)


class Gathering:
    def __init__(self, copies: Sequence[Copy]) -> None:
        self.copies = copies
        self.work_of = [Work(at, copy) for at, copy in enumerate(copies)]

    def join_all(self, links: Sequence[Link], proof: Proof) -> None:
        """A sparse record that fits two different works joins neither, since it would be a guess."""
        matches: dict[Work, dict[Work, None]] = defaultdict(dict)
        for one, other in links:
            ours, theirs = self.work_of[one], self.work_of[other]
            if ours is not theirs and proof is not Proof.ADDRESS:
                matches[ours][theirs] = matches[theirs][ours] = None
        torn = {
            at
            for work, rivals in matches.items()
            if any(self.clash(*two, proof) for two in combinations(list(rivals)[:MOST_RIVALS], 2))
            for at in work.members
        }
        for one, other in links:
            ours, theirs = self.work_of[one], self.work_of[other]
            if ours is theirs or one in torn or other in torn:
                continue
            are_compared = len(ours.members) == len(theirs.members) == 1 and not ours.entries
            if are_compared or not self.clash(ours, theirs, proof):
                self.join(ours, theirs)

    def clash(self, ours: Work, theirs: Work, proof: Proof) -> bool:
        other_entries = proof is Proof.ADDRESS and differ(ours.entries, theirs.entries)
        if other_entries or differ(ours.identifiers, theirs.identifiers):
            return True
        pairs = (Pair(self.copies[a], self.copies[b]) for a, b in product(ours.witnesses, theirs.witnesses))
        return any(contradict(pair, proof) for pair in pairs)

    def join(self, one: Work, other: Work) -> None:
        small, large = sorted((one, other), key=lambda work: len(work.members))
        large.members += small.members
        large.witnesses = sorted(large.witnesses + small.witnesses)[:MOST_WITNESSES]
        large.identifiers |= small.identifiers
        large.entries |= small.entries
        for at in small.members:
            self.work_of[at] = large

    def likeliest(self, doubts: Iterable[Link]) -> list[Link]:
        """At most one pair for two works."""
        apart = [(one, other) for one, other in doubts if self.work_of[one] is not self.work_of[other]]
        found: dict[frozenset[Work], Link] = {}
        for link in sorted(apart, key=lambda link: -likelihood(Pair(*(self.copies[at] for at in link)))):
            found.setdefault(frozenset(self.work_of[at] for at in link), link)
            if len(found) == MOST_DOUBTFUL:
                break
        return list(found.values())


def differ(ours: dict[str, str], theirs: dict[str, str]) -> bool:
    return any(theirs.get(name, value) != value for name, value in ours.items())


def group_duplicates(records: Sequence[Record], *, by_address: bool) -> Grouping:
    copies, positions = distinct_copies(records, by_address=by_address)
    links: dict[Proof, list[Link]] = defaultdict(list)
    doubts: list[Link] = []
    for link in sorted(candidate_pairs(copies, by_address=by_address)):
        pair = Pair(copies[link[0]], copies[link[1]])
        if proof := proof_of(pair):
            links[proof].append(link)
        if by_address and share_address(pair):
            links[Proof.ADDRESS].append(link)
        if proof or is_doubtful(pair):  # a third record may keep even a proven pair apart
            doubts.append(link)
    gathering = Gathering(copies)
    for proof in sorted(links):
        gathering.join_all(links[proof], proof)

    groups = [[position] for position in range(len(records))]
    for work in set(gathering.work_of):
        first, *others = sorted(position for at in work.members for position in positions[at])
        groups[first] += others
        for position in others:
            groups[position] = []
    doubtful = [sorted(positions[at][0] for at in link) for link in gathering.likeliest(doubts)]
    return Grouping([group for group in groups if group], [(one, other) for one, other in doubtful])


def distinct_copies(records: Sequence[Record], *, by_address: bool) -> tuple[list[Copy], list[list[int]]]:
    """The records that could be copies, and the positions of each one's exact repeats.

    They are ordered by their content, the fullest first, so that the records' order decides nothing.
    """
    keys = list(map(keys_of, records))
    addresses = Counter(each["url"] for each in keys if by_address and "url" in each)
    repeats: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for position, (record, its_keys) in enumerate(zip(records, keys, strict=True)):
        if is_reference(record, its_keys):
            repeats[content_of(record, its_keys)].append(position)
        elif addresses.get(url := its_keys.get("url", ""), 0) > 1:
            repeats[math.inf, url, *entry_of(record).items()].append(position)  # all that counts of a page
    copies, positions = [], []
    for _, same in sorted(repeats.items()):
        copy = Copy(records[same[0]], keys[same[0]])
        is_one = len(same) == 1 or (by_address and "url" in copy.keys) or proof_of(Pair(copy, copy))
        for each in [same] if is_one else [[position] for position in same]:
            copies.append(copy)
            positions.append(each)
    return copies, positions


def content_of(record: Record, keys: dict[str, str]) -> tuple[object, ...]:
    """All that the rules read, after a count of the gaps."""
    place = (
        record.date,
        record.venue,
        record.volume,
        record.issue,
        pages_or_number(record),
        stated_type(record),
    )
    return (
        place.count("") + (not record.title) + (not record.authors) - len(keys),
        record.title,
        *place,
        tuple(record.authors),
        tuple(keys.items()),
        record.text,
        "doi" in record.identifiers,
        *entry_of(record).items(),
    )


def entry_of(record: Record) -> dict[str, str]:
    """Its key in a local collection, by the collection."""
    return {str(record.sources): record.identifiers["entry"]} if "entry" in record.identifiers else {}
