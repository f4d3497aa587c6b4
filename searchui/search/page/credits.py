"""The credits and notices that services ask for beside their results."""

from collections.abc import Sequence

from searchui.search.models import StoredOutcome
from searchui.sources import registry
from searchui.sources.backend import Credit
from searchui.sources.models import LOCAL, Source


def credits(outcomes: Sequence[StoredOutcome]) -> list[Credit]:
    """Once each, for the sources that gave hits. Those of a deleted source still need theirs."""
    shown = [outcome for outcome in outcomes if outcome["count"] and outcome.get("kind", LOCAL) != LOCAL]
    sources = Source.objects.in_bulk([outcome["name"] for outcome in shown], field_name="name")
    found = (
        registry.credit_of(sources.get(each["name"]) or Source(kind=each["kind"], title=each["title"]))
        for each in shown
    )
    return list(dict.fromkeys(filter(None, found)))
