"""The sources and tabs that a new installation has."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from searchui.config import locks
from searchui.sources.models import SAMPLE, Source, Tab

WEB, SEARXNG = "web", "searxng"
SERVICES = {
    WEB: {"wikipedia": "Wikipedia", "mwmbl": "Mwmbl"},
    "science": {"pubmed": "PubMed", "arxiv": "arXiv", "openalex": "OpenAlex", "europepmc": "Europe PMC"},
}


@transaction.atomic
def ensure_defaults() -> None:
    """Run at each start, once the sample is indexed. What an admin changed or deleted stays so."""
    locks.hold(locks.ADMIN)
    if not Tab.objects.exists():  # only at the first start, as the default tab cannot be deleted
        add_tabs()
    if settings.SEARXNG_URL:
        point_at_searxng(settings.SEARXNG_URL)


def add_tabs() -> None:
    sample = Tab.objects.create(name=SAMPLE, title="Sample", position=1, default=True)
    sample.sources.set(Source.objects.filter(name=SAMPLE))
    for position, (name, services) in enumerate(SERVICES.items(), start=2):
        tab = Tab.objects.create(name=name, title=name.capitalize(), position=position)
        for kind, title in services.items():
            add_service(kind, title, tab)


def add_service(kind: str, title: str, tab: Tab | None) -> Source:
    """A collection that already has the name keeps it, and stays out of the tab."""
    source, new = Source.objects.get_or_create(
        name=kind, defaults={"kind": kind, "title": title, "public": True}
    )
    if new and tab:
        tab.sources.add(source)
    return source


def point_at_searxng(url: str) -> None:
    if not url.lower().startswith(("http://", "https://")) or "@" in urlsplit(url).netloc:
        raise ImproperlyConfigured(
            "SHEAF_SEARXNG_URL must look like http://localhost:8888, with no user name or password."
        )
    source = add_service(SEARXNG, "SearXNG", Tab.objects.filter(name=WEB).first())
    if source.kind != SEARXNG:
        raise ImproperlyConfigured("SHEAF_SEARXNG_URL is set, but another source has the name “searxng”.")
    source.config["url"] = url
    source.save()
