import subprocess
import sys
import time

import pytest
from django.db import connection

from searchui.sources.http import rates

pytestmark = pytest.mark.usefixtures("data")

WORKER = """
import sys, django
from django.conf import settings
settings.DATABASES["default"]["NAME"] = sys.argv[1]
django.setup()
from searchui.sources.http.rates import take_turn
print(*[service for service in range(30) if not take_turn(str(service), 600)])
"""


def soon():
    return time.monotonic() + 30


@pytest.mark.slow
def test_each_turn_goes_to_exactly_one_process():
    command = [sys.executable, "-c", WORKER, connection.settings_dict["NAME"]]
    workers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    won = [int(service) for worker in workers for service in worker.communicate()[0].split()]
    assert sorted(won) == list(range(30))


def test_requests_are_spaced_by_the_interval():
    start = time.time()
    for _ in range(3):
        rates.wait_turn("service", 0.1, soon())
    assert time.time() - start >= 0.2


def test_a_pause_past_the_deadline_is_refused_and_spares_other_services():
    rates.pause("busy", 600)
    rates.pause("busy", 1)
    with pytest.raises(rates.RateLimited, match="10 minutes"):
        rates.wait_turn("busy", 0, soon())
    assert rates.take_turn("other", 1) == 0


def test_no_pause_lasts_longer_than_a_day():
    rates.pause("busy", 1e12)
    assert 0 < rates.take_turn("busy", 0) <= 24 * 3600
