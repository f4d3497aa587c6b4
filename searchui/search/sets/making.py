"""The one way in which hits become a result set, be they of a search or of files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self, cast

from searchui.search.models import PresetVersion, Reading, ResultSet, Shared, StoredOutcome, Upload, new_id
from searchui.search.sets.copies.merged import Merged
from searchui.sources.asking import Reply, ask_all
from searchui.sources.merging import merge
from searchui.sources.models import Source


@dataclass(frozen=True)
class Occasion:
    """Who asked, and which set they asked for again."""

    asker: str = ""
    earlier: str = ""


@dataclass(frozen=True)
class FromSources:
    """The fields that a search gives its set."""

    limit: int
    source_ids: list[int]
    outcomes: list[StoredOutcome]
    restricted: bool
    asker: str
    earlier: str
    id: str = field(default_factory=new_id)

    @classmethod
    def of(cls, replies: Sequence[Reply], limit: int, occasion: Occasion) -> Self:
        sources, outcomes = [reply.source for reply in replies], [outcome_of(reply) for reply in replies]
        return cls(limit, [each.pk for each in sources], outcomes, any_private(sources), **vars(occasion))


@dataclass(frozen=True)
class FromFiles:
    """The fields that an upload gives its set."""

    upload: Upload
    reading: Reading
    owner: str
    private: bool
    shared: Shared
    earlier: str


def new_set(
    merged: Merged, query: str, version: PresetVersion | None, origin: FromSources | FromFiles
) -> ResultSet:
    """Not yet stored. `clustering_by` stores it with its first folders, which spares a search one commit."""
    return ResultSet(query=query, preset_version=version, **merged.fields(), **vars(origin))


def store(
    merged: Merged, query: str, version: PresetVersion | None, origin: FromSources | FromFiles
) -> ResultSet:
    result_set = new_set(merged, query, version, origin)
    result_set.save()
    return result_set


def run_search(
    query: str,
    sources: Sequence[Source],
    limit: int,
    version: PresetVersion | None = None,
    most_hits: int = 0,
    anew: bool = False,
) -> ResultSet:
    """For the API, tuning and studies, which want the set and no page. Browsing has its own `most_hits`."""
    replies = ask_all(sources, query, most_hits or limit, anew=anew)
    origin = FromSources.of(replies, limit, Occasion())
    return store(Merged.of(merge(reply.ranking for reply in replies)), query, version, origin)


def any_private(sources: Iterable[Source]) -> bool:
    return not all(source.public for source in sources)


def outcome_of(reply: Reply) -> StoredOutcome:
    return cast(StoredOutcome, vars(reply.outcome) | {"fix": reply.fix, "kind": reply.source.kind})
