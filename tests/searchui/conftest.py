import pytest

from searchui.documents.record import Record
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.sources.collections.builds import ensure_sample, index_collection


@pytest.fixture
def data(transactional_db, settings, tmp_path):
    """An empty installation. Sources are asked in threads, which see only what is committed."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture
def sample(data):
    """An installation as it is after the first start."""
    ensure_sample()
    ensure_tabs_and_presets()


@pytest.fixture
def collect(data):
    """Index records, or bare titles, as the collection `name`."""

    def index(records, name="notes", public=True):
        records = (Record(record) if isinstance(record, str) else record for record in records)
        return index_collection(name, records, title=name, public=public)

    return index
