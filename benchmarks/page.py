"""Times a folder click on 1,000 results through all of Django's middleware, in a fresh installation."""

import gc
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict, replace
from statistics import median, quantiles
from time import perf_counter

from benchmarks.inputs import CHECKOUT, DATA
from benchmarks.report import hardware, table
from searchui.documents.readers import read
from searchui.documents.record import Record

SIZE = 1_000
ABSTRACT_LENGTH = 1_500
HEADERS = {"HX-Request": "true", "Accept-Encoding": "gzip", "Host": "localhost"}


def inputs() -> dict[str, list[Record]]:
    stories = [story for story in read(DATA / "reuters21578.jsonl") if len(story.text) >= ABSTRACT_LENGTH]
    return {
        "Web snippets": list(read(DATA / "results" / "apache-1000.xml"))[:SIZE],
        f"Texts of {ABSTRACT_LENGTH:,} characters": [
            replace(story, text=story.text[:ABSTRACT_LENGTH]) for story in stories[:SIZE]
        ],
    }


def measure(rounds: int) -> str:
    # These can be imported only once Django is set up.
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from clustering import DEFAULT_ALGORITHM
    from searchui.search.models import ResultSet
    from searchui.search.sets import links
    from searchui.search.sets.clusterings import clustering_of

    def clicks(client: Client, urls: list[str]) -> list[str]:
        client.get(urls[0])  # the page that the clicks are made on
        gc.freeze()  # as the server does
        with CaptureQueriesContext(connection) as queries:
            client.get(urls[0])
        count, times = len(queries), []
        for url in urls * rounds:
            start = perf_counter()
            status = client.get(url).status_code
            times.append(1000 * (perf_counter() - start))
            if status != 200:
                sys.exit(f"A folder click gave status {status}.")
        return [str(len(urls)), f"{median(times):.1f}", f"{quantiles(times, n=20)[-1]:.1f}", str(count)]

    rows = []
    for name, records in inputs().items():
        result_set = ResultSet.objects.create(hits=[asdict(record) for record in records])
        made = clustering_of(result_set, DEFAULT_ALGORITHM)
        base = links.results_url(made)
        urls = [f"{base}&folder={number}" for number, _ in enumerate(made.found.clusters, 1)]
        client = Client(headers=HEADERS)
        rows.append([name, f"{len(records):,}", "no", *clicks(client, urls)])
        client.post(f"{reverse('mark', args=[result_set.pk, made.pk])}?folder=1", {"kept": "all"})
        if not result_set.saves.exists():
            sys.exit("The folder could not be marked.")
        rows.append([name, f"{len(records):,}", "yes", *clicks(client, urls)])
    header = ["Input", "Results", "Marks", "Folders", "Median ms", "95th percentile ms", "Queries"]
    return f"{hardware()}.\n\n{table(header, rows)}"


def run(quick: bool) -> str:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "benchmarks.page", "1" if quick else "10"]
        environment = os.environ | {
            "SHEAF_DATA_DIR": data,
            "DJANGO_SETTINGS_MODULE": "searchui.config.settings",
        }
        return subprocess.check_output(command, cwd=CHECKOUT, env=environment, text=True).strip()


if __name__ == "__main__":
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    print(measure(int(sys.argv[1])))
