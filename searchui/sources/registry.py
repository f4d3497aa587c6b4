"""The kinds of source: Sheaf's own, and those that installed packages add."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from searchui.sources.backend import Backend, Credit, Setting, SourceError

if TYPE_CHECKING:
    from searchui.sources.models import Source

logger = logging.getLogger(__name__)

GROUP = "sheaf.sources"
BUILT_IN = {
    "local": "searchui.sources.collections.local:LocalCollection",
    "wikipedia": "searchui.sources.services.wikipedia:Wikipedia",
    "mwmbl": "searchui.sources.services.mwmbl:Mwmbl",
    "searxng": "searchui.sources.services.searxng:Searxng",
    "pubmed": "searchui.sources.services.pubmed:PubMed",
    "arxiv": "searchui.sources.services.arxiv:Arxiv",
    "openalex": "searchui.sources.services.openalex:OpenAlex",
    "europepmc": "searchui.sources.services.europe_pmc:EuropePmc",
    "crossref": "searchui.sources.services.crossref:Crossref",
    "opensearch": "searchui.sources.services.opensearch:OpenSearch",
    "solr": "searchui.sources.services.solr:Solr",
}


@cache
def kinds() -> dict[str, Callable[["Source"], Backend]]:
    """Each kind's backend class. A broken plug-in is logged and left out, so the others still work."""
    found = {}
    for point in [*(EntryPoint(*pair, GROUP) for pair in BUILT_IN.items()), *entry_points(group=GROUP)]:
        try:
            if point.name not in found:
                found[point.name] = point.load()
        except Exception:
            logger.exception("The source kind %s cannot be loaded", point.name)
    return found


def title_of(kind: str) -> str:
    return str(getattr(kinds().get(kind), "title", kind))


def settings_of(kind: str) -> Sequence[Setting]:
    return getattr(kinds().get(kind), "settings", ())


def credit_of(source: "Source") -> Credit | None:
    credit = getattr(kinds().get(source.kind), "credit", None)
    return credit(source) if credit else None


def problems(kind: str, config: Mapping[str, object]) -> dict[str, str]:
    """What is wrong with a config, by the name of the setting."""
    found = {}
    for setting in settings_of(kind):
        value = setting.read(config)
        if not value:
            if setting.required:
                found[setting.name] = "This setting is required."
        elif setting.choices and value not in setting.choices:
            found[setting.name] = f"Choose one of: {', '.join(setting.choices)}."
        elif setting.pattern and not re.fullmatch(setting.pattern, value):
            found[setting.name] = f"This is not valid. {setting.help}"
    return found


def backend_for(source: "Source") -> Backend:
    if source.kind not in kinds():
        raise SourceError("It is not set up.", f"Install the package that provides the kind “{source.kind}”.")
    if wrong := problems(source.kind, source.config):
        raise SourceError("It is not set up.", " ".join(f"{name}: {text}" for name, text in wrong.items()))
    return kinds()[source.kind](source)
