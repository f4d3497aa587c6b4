"""What the app relies on, on either database."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connections, transaction
from django.utils import timezone

from searchui.config import database, locks
from searchui.documents import jobs
from searchui.documents.models import SILENCE, Job
from searchui.search.models import ResultSet
from tests.support.databases import ON_POSTGRESQL


def test_json_comes_back_as_it_was_written(db):
    hits = [{"zebra": "a\0b", "a": 1e22, "lone": "\ud800"}]
    assert repr(ResultSet.objects.get(pk=ResultSet.objects.create(hits=hits).pk).hits) == repr(hits)


def test_text_with_a_nul_can_be_stored_and_found(db):
    made = ResultSet.objects.create(hits=[], query="a\0b")
    assert ResultSet.objects.get(query="a\0b") == made


def test_no_transaction_overwrites_the_change_of_another_that_held_the_lock(transactional_db):
    ResultSet.objects.create(hits=[], limit=0)

    def count(_):
        for _ in range(20):
            with transaction.atomic():
                locks.hold("count")
                ResultSet.objects.update(limit=ResultSet.objects.get().limit + 1)
        connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(4)))
    assert ResultSet.objects.get().limit == 80


@pytest.mark.parametrize(
    "url", ["mysql://me:hush@db/sheaf", "postgresql://me:hush@db", "hush", "postgresql://me:hush/1@db/sheaf"]
)
def test_a_wrong_url_is_refused_without_repeating_its_password(url, tmp_path):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        database.configuration(url, tmp_path)
    assert "hush" not in str(refusal.value)


def test_a_turn_is_had_by_one_at_a_time_of_all_who_share_the_database(data, settings, tmp_path):
    def try_elsewhere():
        try:
            with locks.turn("arxiv", patience=0):
                return True
        except TimeoutError:
            return False
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        with locks.turn("arxiv"):
            if ON_POSTGRESQL:
                settings.DATA_DIR = tmp_path  # as on another machine
            assert not pool.submit(try_elsewhere).result()
        assert pool.submit(try_elsewhere).result()


@pytest.mark.skipif(not ON_POSTGRESQL, reason="SQLite locks no rows")
def test_a_dead_job_that_somebody_else_is_failing_holds_nobody_up(data):
    Job.objects.create(heartbeat=timezone.now() - 2 * SILENCE)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        jobs.fail_dead_jobs()
        pool.submit(jobs.fail_dead_jobs).result(timeout=15)
        pool.submit(connections.close_all)
    assert Job.objects.get().status == Job.Status.FAILED
