import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ImproperlyConfigured

from searchui.sources.defaults import ensure_defaults
from searchui.sources.models import Source, Tab
from searchui.sources.tabs import default_tab, tabs_for

pytestmark = pytest.mark.usefixtures("sample")

VISITOR = AnonymousUser()


def layout(visitor=VISITOR):
    return {tab.name: [source.name for source in tab.sources] for tab in tabs_for(visitor)}


def test_a_new_installation_has_three_tabs_and_starts_on_the_sample():
    assert layout() == {
        "sample": ["sample"],
        "web": ["wikipedia", "mwmbl"],
        "science": ["pubmed", "arxiv", "openalex", "europepmc"],
    }
    assert default_tab(tabs_for(VISITOR)).name == "sample"


def test_searxng_joins_the_web_tab_and_follows_its_variable(settings):
    for url in ("http://127.0.0.1:1", "http://127.0.0.1:2"):
        settings.SEARXNG_URL = url
        ensure_defaults()
    assert layout()["web"] == ["wikipedia", "mwmbl", "searxng"]
    assert Source.objects.get(name="searxng").config == {"url": "http://127.0.0.1:2"}


@pytest.mark.parametrize("url", ["localhost:8888", "http://me:password@localhost"])
def test_a_bad_searxng_address_is_refused(settings, url):
    settings.SEARXNG_URL = url
    with pytest.raises(ImproperlyConfigured, match="SHEAF_SEARXNG_URL"):
        ensure_defaults()


def test_what_an_admin_deleted_stays_deleted():
    Tab.objects.filter(name="science").delete()
    Source.objects.filter(name="mwmbl").delete()
    ensure_defaults()
    assert layout() == {"sample": ["sample"], "web": ["wikipedia"]}


def test_a_collection_in_no_tab_has_its_own_for_those_who_may_see_it(collect, admin_user):
    collect(["One"], "web", public=False)
    assert layout(admin_user)["web.local"] == ["web"]
    assert list(layout()) == ["sample", "web", "science"]


def test_a_hidden_default_never_falls_back_to_a_remote_tab():
    Source.objects.filter(name="sample").update(public=False)
    assert default_tab(tabs_for(VISITOR)) is None
