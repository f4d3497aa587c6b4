"""Asks a search's sources again, and keeps what they had not given before."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from django.http import HttpRequest

from searchui.documents.record import Record
from searchui.limits import clustering_slot
from searchui.search.models import ResultSet, StoredOutcome
from searchui.search.sets import visitors
from searchui.search.sets.making import any_private, outcome_of
from searchui.search.sets.matching import match_records
from searchui.search.sets.updates.growing import Known, UpdateError, later_state
from searchui.sources.asking import Reply, ask_all
from searchui.sources.collections.local import MOST_BROWSED
from searchui.sources.merging import merge
from searchui.sources.models import Source


def updated(request: HttpRequest, earlier: ResultSet) -> ResultSet:
    """The later state of a search. Raises UpdateError if it has no new result."""
    visible = {source.pk: source for source in Source.visible_to(request.user)}
    sources = [visible[pk] for pk in earlier.source_ids if pk in visible]
    if not sources:
        raise UpdateError("Nothing was updated, since the sources of this search have been deleted.")
    limit = earlier.limit if earlier.query else MOST_BROWSED // len(sources)
    replies = ask_all(sources, earlier.query, limit, anew=True)
    notes = [trouble_of(reply) for reply in replies if reply.outcome.status != "ok"]
    if all(reply.outcome.failed for reply in replies):
        raise UpdateError(" ".join(["Nothing was updated.", *notes]))
    with clustering_slot(len(earlier.hits) + sum(len(reply.hits) for reply in replies), earlier.size):
        known, works = Known.of(earlier), merge(reply.ranking for reply in replies)
        ranked = [works.records[at] for group in works.groups for at in group]
        arrivals = unseen(list(known.records.values()), ranked)
        keys = map(str, count(len(known.records)))
        merged = known.joined_by(dict(zip(keys, arrivals, strict=False)), by_address=True)
    is_back = {each["name"] for each in earlier.troubles} & {hit.sources[0] for hit in arrivals}
    if len(merged.hits) == len(earlier.hits) and not is_back:
        raise UpdateError(" ".join(["Nothing new was found.", *notes]))
    later = later_state(earlier, merged, notes)
    later.outcomes = outcomes_after(earlier, replies, arrivals)
    later.restricted |= any_private(sources)
    later.asker = visitors.asker(request, earlier.query)
    return later


def trouble_of(reply: Reply) -> str:
    what = "could not be searched" if reply.outcome.failed else "answered in part"
    return f"{reply.outcome.title} {what}. {reply.outcome.message}"


def unseen(old: Sequence[Record], found: Sequence[Record]) -> list[Record]:
    """Without the records that the same source gave before, whose snippets may differ by now."""
    seen: set[int] = set()
    for source in {hit.sources[0] for hit in found}:
        before = [hit for hit in old if source in hit.sources]
        now = {at: hit for at, hit in enumerate(found) if source in hit.sources}
        entries = ({*map(entry_of, before)} & {*map(entry_of, now.values())}) - {""}
        rest = [at for at, hit in now.items() if entry_of(hit) not in entries]
        places = match_records(
            [hit for hit in before if entry_of(hit) not in entries], [now[at] for at in rest]
        )
        seen |= now.keys() - set(rest) | {rest[place] for place in places.values()}
    return [hit for at, hit in enumerate(found) if at not in seen]


def entry_of(hit: Record) -> str:
    return hit.identifiers.get("entry", "")


def outcomes_after(
    earlier: ResultSet, replies: Sequence[Reply], arrivals: Sequence[Record]
) -> list[StoredOutcome]:
    """Each counts all that its source has given. A source that has trouble now keeps its earlier outcome."""
    troubled = {each["name"] for each in earlier.troubles}
    answered = {
        reply.source.name: outcome_of(reply)
        for reply in replies
        if reply.outcome.status == "ok" or (reply.hits and reply.source.name in troubled)
    }
    gained = Counter(hit.sources[0] for hit in arrivals)
    return [
        answered.get(each["name"], each) | {"count": each["count"] + gained[each["name"]]}
        for each in earlier.outcomes
    ]
