import subprocess
import sys
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.db import connection

from searchui.sources.http import rates
from searchui.sources.http.rates import Limit
from searchui.sources.models import Source
from searchui.sources.registry import backend_for

pytestmark = pytest.mark.usefixtures("data")

WORKER = """
import sys, django
from django.conf import settings
settings.DATABASES["default"]["NAME"] = sys.argv[1]
django.setup()
from searchui.sources.http.rates import Limit, take_turn
print(*[service for service in range(30) if not take_turn(str(service), Limit(2, 600))])
"""


def soon():
    return time.monotonic() + 30


@pytest.mark.slow
def test_each_turn_goes_to_exactly_one_process():
    command = [sys.executable, "-c", WORKER, connection.settings_dict["NAME"]]
    workers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    won = [int(service) for worker in workers for service in worker.communicate()[0].split()]
    assert sorted(won) == sorted(2 * list(range(30)))


def test_requests_are_spaced_by_the_interval():
    start = time.time()
    for _ in range(3):
        rates.wait_turn("service", Limit(1, 0.1), soon())
    assert time.time() - start >= 0.2


def test_a_pause_past_the_deadline_is_refused_and_spares_other_services():
    rates.pause("busy", 600)
    rates.pause("busy", 1)
    with pytest.raises(rates.RateLimited, match="10 minutes"):
        rates.wait_turn("busy", Limit(), soon())
    assert rates.take_turn("other", Limit(1, 1)) == 0


def test_no_pause_lasts_longer_than_a_day():
    rates.pause("busy", 1e12)
    assert 0 < rates.take_turn("busy", Limit()) <= 24 * 3600


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2026, 12, 20, tzinfo=UTC).timestamp())
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def wait_for(kind, **config):
    """Takes a turn of a source with the service's real address, and sends nothing."""
    client = backend_for(Source(kind=kind, config=config)).client
    return rates.take_turn(client.key, client.limit)


@pytest.mark.parametrize(
    ("kind", "known", "burst", "seconds"),
    [
        ("wikipedia", False, 10, 60),
        ("pubmed", False, 3, 1),
        ("pubmed", True, 10, 1),
        ("arxiv", False, 1, 3),
        ("mwmbl", False, 1, 1),
        ("mwmbl", True, 5, 1),
        ("openalex", False, 10, 1),
        ("crossref", False, 1, 1),
        ("crossref", True, 3, 1),
    ],
)
def test_a_service_gets_its_burst_and_then_a_rest(clock, settings, monkeypatch, kind, known, burst, seconds):
    monkeypatch.setenv("SHEAF_TEST_KEY", "s3cret")
    settings.CONTACT = "ops@example.org" if known else ""
    config = {"secret_variable": "SHEAF_TEST_KEY"} if known else {}
    assert [wait_for(kind, **config) for _ in range(burst)] == [0] * burst
    assert seconds <= wait_for(kind, **config) < seconds + 0.2
    clock.now += seconds + 0.2
    assert wait_for(kind, **config) == 0


def test_no_minute_has_more_than_ten_requests_to_all_wikipedias_together(clock):
    sent = []
    for second in range(0, 150, 2):
        clock.now += 2
        if not wait_for("wikipedia", language=("en", "pl")[second % 4 // 2]):
            sent.append(second)
    assert len(sent) == 30
    assert min(later - earlier for earlier, later in zip(sent, sent[10:], strict=False)) > 60


def test_an_admins_pause_replaces_the_published_limit(clock):
    assert [round(wait_for("wikipedia", pause="20")) for _ in range(2)] == [0, 20]
    assert [wait_for("arxiv", pause="0") for _ in range(2)] == [0, 0]


def test_services_behind_one_proxy_are_counted_apart(clock):
    assert [wait_for(kind, url=f"http://127.0.0.1/{kind}") for kind in ("pubmed", "arxiv")] == [0, 0]


def test_mwmbls_spent_month_ends_with_the_calendars_or_with_a_key(clock, monkeypatch):
    wait_for("mwmbl")
    rates.Rate.objects.update(month_count=999, recent=[])
    assert wait_for("mwmbl") == 0
    assert rates.in_words(wait_for("mwmbl")) == "12 days"
    monkeypatch.setenv("SHEAF_TEST_KEY", "s3cret")
    assert wait_for("mwmbl", secret_variable="SHEAF_TEST_KEY") == 0
    clock.now += 12 * 24 * 3600
    assert wait_for("mwmbl") == 0
    assert wait_for("mwmbl") < 2
