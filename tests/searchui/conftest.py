import shutil
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase, override_settings

from searchui.documents import jobs
from searchui.documents.record import Record
from searchui.search.presets.installation import ensure_tabs_and_presets
from searchui.sources.collections.builds import ensure_sample, index_collection
from searchui.sources.models import SAMPLE, Source

FILLED_BY_MIGRATING = {"auth_permission", "django_content_type"}


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """Django's own flush truncates every table and remakes all permissions, which outlasts most tests."""

    def delete_rows(case):
        with transaction.atomic(), connection.cursor() as cursor:
            for table in {*connection.introspection.django_table_names()} - FILLED_BY_MIGRATING:
                cursor.execute(f"DELETE FROM {table}")

    with patch.object(TransactionTestCase, "_fixture_teardown", delete_rows):
        yield


@pytest.fixture
def started(monkeypatch):
    """The jobs that were started. They wait for `jobs.run`, as a process would not see the test database."""
    waiting = []
    monkeypatch.setattr(jobs, "start", waiting.append)
    monkeypatch.setattr("os.nice", lambda increment: 0)
    return waiting


@pytest.fixture
def data(transactional_db, settings, tmp_path, started):
    """An empty installation. Sources are asked in threads, which see only what is committed."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture(scope="session")
def indexed_sample(django_db_setup, django_db_blocker, tmp_path_factory):
    """A data folder with the sample's index, made once, and the values of the sample's row."""
    folder = tmp_path_factory.mktemp("sample")
    with django_db_blocker.unblock(), override_settings(DATA_DIR=folder), transaction.atomic():
        ensure_sample()
        row = Source.objects.values("name", "title", "kind", "config", "public").get(name=SAMPLE)
        transaction.set_rollback(True)
    return folder, row


@pytest.fixture
def sample(data, indexed_sample):
    """An installation as it is after the first start."""
    folder, row = indexed_sample
    shutil.copytree(folder, data, dirs_exist_ok=True)
    Source.objects.create(**row)
    ensure_tabs_and_presets()


@pytest.fixture
def collect(data):
    """Index records, or bare titles, as the collection `name`."""

    def index(records, name="notes", public=True):
        records = (Record(record) if isinstance(record, str) else record for record in records)
        return index_collection(name, records, title=name, public=public)

    return index
