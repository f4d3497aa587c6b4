import threading
from types import SimpleNamespace

import pytest

from searchui.documents.record import Record
from searchui.sources import registry
from searchui.sources.asking import ask_all
from searchui.sources.backend import Answer
from searchui.sources.merging import merge
from searchui.sources.models import Source

ONE = Answer([Record("One")])


@pytest.fixture
def source(monkeypatch):
    """A source of a plug-in kind that answers by calling `answer`."""

    def make(name, answer):
        monkeypatch.setitem(registry.kinds(), name, lambda _: SimpleNamespace(search=lambda *_: answer()))
        return Source(name=name, title=name, kind=name)

    return make


def ask(*arguments):
    replies = ask_all(*arguments)
    return merge(reply.ranking for reply in replies).merged(), [reply.outcome for reply in replies]


def test_sources_are_asked_at_once(source):
    all_asked = threading.Barrier(4)

    def answer():
        all_asked.wait(5)
        return ONE

    hits, _ = ask([source(name, answer) for name in "abcd"], "query", 50)
    assert [hit.sources for hit in hits] == [["a"], ["b"], ["c"], ["d"]]


def test_a_reply_is_reported_while_another_is_awaited_and_arrival_order_changes_nothing(source):
    reported = threading.Event()
    sources = [source("slow", lambda: reported.wait(5) and ONE), source("quick", lambda: ONE)]
    hits, outcomes = ask(sources, "query", 50, lambda reply: reported.set())
    assert [hit.sources[0] for hit in hits] == [outcome.name for outcome in outcomes] == ["slow", "quick"]


def test_a_backend_that_ignores_the_deadline_times_out_alone(source, settings):
    settings.SEARCH_SECONDS = 0.1
    over, replies = threading.Event(), []
    hits, outcomes = ask([source("stuck", over.wait), source("ok", lambda: ONE)], "q", 50, replies.append)
    over.set()
    assert [outcome.status for outcome in outcomes] == ["timeout", "ok"]
    assert (len(hits), len(replies)) == (1, 2)


def test_a_crash_is_a_failure_whose_words_reach_neither_log_nor_visitor(source, caplog):
    words = "private words"
    _, [outcome] = ask([source("broken", lambda: {}[words])], words, 50)
    assert outcome.failed
    assert "KeyError" in caplog.text
    assert words not in caplog.text + outcome.message


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (Answer([]), "ok"),
        (Answer([], notice="Down."), "failed"),
        (Answer(ONE.hits, notice="Cut."), "partial"),
    ],
)
def test_only_a_clean_empty_answer_means_no_results(source, answer, status):
    assert ask([source("a", lambda: answer)], "query", 50)[1][0].status == status
