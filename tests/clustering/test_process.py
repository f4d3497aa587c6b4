"""What a call shows of its work, and what it leaves behind in the caller's process."""

import io
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_limits

from clustering import ClusteringError, algorithms, cluster, progress
from clustering.threads import blas, one_blas_thread

TEXTS = ["Red fox den", "Red fox cubs", "Oak bark beetle", "Oak bark tea"]
UNCHANGED = """
import logging, multiprocessing, os, pickle, random, signal, sys, threading, warnings
import numpy, scipy.linalg, scipy.sparse, scipy.special  # SciPy adds filters for its own warnings.
import threadpoolctl

def state():
    return {
        "blas": sorted(
            (each["filepath"], each["num_threads"])
            for each in threadpoolctl.threadpool_info() if each["user_api"] == "blas"
        ),
        "environment": dict(os.environ),
        "warnings": list(warnings.filters),
        "logging": (logging.root.level, list(logging.root.handlers), logging.root.manager.disable),
        "random": (random.getstate(), pickle.dumps(numpy.random.get_state())),
        "numpy": (numpy.geterr(), numpy.get_printoptions()),
        "signals": list(map(signal.getsignal, signal.valid_signals())),
        "threads": threading.enumerate(),
        "start method": multiprocessing.get_start_method(allow_none=True),
    }

def check(step):
    changed = [name for name, value in state().items() if value != before[name]]
    assert not changed, f"{step} changed {changed}"

threadpoolctl.threadpool_limits(2, "blas")
before = state()
import clustering
check("importing")
assert not {"narwhals", "pandas", "polars", "sklearn", "django", "tqdm"} & sys.modules.keys()

clustering.progress.DELAY_SECONDS, clustering.progress.has_audience = 0, lambda: True
words = "fox oak tide card train piano bread glacier comet violin harbour pepper marble tulip".split()
texts = [" ".join(random.Random(seed).sample(words, 4)) for seed in range(400)]
for algorithm in clustering.ALGORITHMS:
    clustering.cluster(texts, algorithm=algorithm)
    check(algorithm)
assert clustering.cluster(texts[:20], depth="deep").depth == "deep"
check("a deep run")
"""


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


def blas_threads():
    return {library.num_threads for library in blas().lib_controllers}


@pytest.fixture
def two_blas_threads():
    with threadpool_limits(2, "blas"):
        yield


@pytest.fixture
def shown(monkeypatch):
    """Returns what a block writes to a stream of the given kind, if any wait counts as long."""
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr(progress, "TICK_SECONDS", 0.005)

    def run(kind, watching=None, expected=("Sorting", "Encoding")):
        monkeypatch.setattr(sys, "stderr", stream := kind())
        with progress.watched(watching, "Sorting") as tell:
            for stage in ("Sorting", "Encoding"):
                deadline = time.monotonic() + (10 if stage in expected else 0.05)
                while stage not in stream.getvalue() and time.monotonic() < deadline:
                    time.sleep(0.005)
                tell(1, 4)
        return stream.getvalue()

    return run


@pytest.mark.slow
def test_importing_and_running_change_nothing_in_the_process(models):
    done = subprocess.run([sys.executable, "-c", UNCHANGED], capture_output=True, text=True)
    assert done.returncode == 0 and "Sorting 400 documents" in done.stderr, done.stderr


def test_blas_is_limited_during_a_call_and_restored_after_an_interrupt(two_blas_threads, monkeypatch):
    def interrupted(*_):
        assert blas_threads() == {1}
        raise KeyboardInterrupt

    monkeypatch.setattr(algorithms, "select", interrupted)
    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(KeyboardInterrupt):
        cluster(TEXTS)
    assert blas_threads() == {2}
    assert not any(isinstance(thread, progress.Bar) for thread in threading.enumerate())


def test_blas_is_restored_when_the_first_of_two_threads_ends_first(two_blas_threads):
    first, second = one_blas_thread(), one_blas_thread()
    with ThreadPoolExecutor(1) as other:
        first.__enter__()
        other.submit(second.__enter__).result()
        first.__exit__(None, None, None)
        other.submit(second.__exit__, None, None, None).result()
    assert blas_threads() == {2}


@pytest.mark.parametrize("kind", [Terminal, Notebook])
def test_a_long_run_shows_its_stage_and_its_count(shown, kind):
    text = shown(kind)
    assert "Sorting [00:" in text and "1/4" in text


def test_no_bar_goes_to_a_pipe_or_comes_from_a_servers_thread_or_once_silenced(shown):
    assert shown(io.StringIO, expected=()) == ""
    assert shown(Terminal, False, expected=()) == ""
    assert shown(Terminal, lambda done, total: None, expected=()) == ""
    with ThreadPoolExecutor(1) as server:
        assert server.submit(shown, Terminal, expected=()).result() == ""


def test_a_short_run_shows_nothing(monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 600)
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert cluster(TEXTS).clusters and sys.stderr.getvalue() == ""


def test_progress_of_another_kind_is_refused():
    with pytest.raises(ClusteringError, match="progress must be"):
        cluster(TEXTS, progress="bar")


def test_synonyms_cost_no_second_reading(monkeypatch):
    readings, read = [], algorithms.preprocess_sorted
    monkeypatch.setattr(algorithms, "preprocess_sorted", lambda *given: readings.append(1) or read(*given))
    assert cluster(TEXTS, synonyms=["fox, vixen"]).clusters and len(readings) == 1
