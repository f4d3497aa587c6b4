import gzip
import ssl
import time
import traceback
from base64 import b64encode
from email.utils import formatdate

import pytest
import trustme

from searchui.sources.backend import SourceError, SourceTimeout

KINDS = ["wikipedia", "mwmbl", "searxng", "pubmed", "arxiv", "openalex", "opensearch", "solr"]
ONE = {"results": [{"url": "https://example.org/guide/", "title": "Guide"}]}


def trickle(start):
    def write(socket):
        socket.write(start)
        while True:  # until the client hangs up
            socket.write(b" ")
            time.sleep(0.02)

    return write


def page(start, size):
    return {
        "results": [{"url": f"https://example.org/{n}", "title": "T"} for n in range(start, start + size)]
    }


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "body", [b"", b"\xff\x00junk", b"<html><p>Sign in</p></html>", b"{}", b"[]", b"null"]
)
def test_garbage_is_a_failure_and_never_no_results(serve, kind, body):
    with pytest.raises(SourceError, match="could not be read"):
        serve(body).search(kind)


@pytest.mark.parametrize("kind", KINDS)
def test_an_outage_names_its_status(serve, kind):
    with pytest.raises(SourceError, match="HTTP 502"):
        serve((502, b"<html>Bad gateway")).search(kind)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_the_deadline_stops_endless_headers_and_bodies(serve, kind, start):
    with pytest.raises(SourceTimeout):
        serve(trickle(start)).search(kind, seconds=0.2)


@pytest.mark.parametrize("kind", KINDS)
def test_after_a_429_the_next_search_leaves_the_service_alone(serve, kind):
    server = serve((429, b"Slow down", {"Retry-After": "600"}))
    for _ in range(2):
        with pytest.raises(SourceError, match="too many requests"):
            server.search(kind)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": formatdate(time.time() + 7200, usegmt=True)},
        {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "7200"},
    ],
)
def test_a_date_or_a_spent_allowance_says_how_long_to_wait(serve, headers):
    server = serve((429, b"", headers))
    with pytest.raises(SourceError):
        server.search("openalex")
    with pytest.raises(SourceError, match=r"120 minutes|2 hours"):
        server.search("openalex")


@pytest.mark.parametrize("status", [429, 503])
def test_when_openalex_is_busy_only_an_admin_without_a_key_hears_of_the_free_one(serve, monkeypatch, status):
    monkeypatch.setenv("SHEAF_TEST_KEY", "s3cret")
    server = serve((status, b"", {"Retry-After": "600"}))
    told = []
    for variable in ("", "", "SHEAF_TEST_KEY", "SHEAF_TEST_KEY"):  # the refusal, and the pause after it
        with pytest.raises(SourceError) as caught:
            server.search("openalex", secret_variable=variable)
        told.append("key is free" in caught.value.fix)
    assert (told, len(server.requests)) == ([True, True, False, False], 2)


def test_a_short_retry_after_is_waited_out(serve):
    server = serve((429, b"", {"Retry-After": "1"}), ONE)
    assert server.search("mwmbl").hits[0].url == "https://example.org/guide/"
    assert server.requests[1].at - server.requests[0].at >= 1


@pytest.mark.parametrize("zipped", [False, True])
def test_a_reply_over_the_limit_is_refused(serve, zipped):
    body = b" " * 20_000_001
    with pytest.raises(SourceError, match="20 MB"):
        serve((200, gzip.compress(body), {"Content-Encoding": "gzip"}) if zipped else body).search("mwmbl")


def test_a_redirect_is_not_followed(serve):
    server = serve((302, b"", {"Location": "/elsewhere"}), ONE)
    with pytest.raises(SourceError, match="redirect"):
        server.search("searxng")
    assert len(server.requests) == 1


def test_a_dropped_connection_does_not_quote_the_query(serve):
    query = "private"
    with pytest.raises(SourceError, match="cannot be reached") as caught:
        serve(lambda socket: None).search("mwmbl", query)
    assert query not in "".join(traceback.format_exception(caught.value))


def test_a_private_authority_is_trusted_only_when_set_and_the_deadline_holds_over_tls(serve, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(file := str(tmp_path / "ca.pem"))
    with pytest.raises(SourceError) as caught:
        serve(ONE, tls=tls).search("searxng")
    assert "CA file" in caught.value.fix
    assert len(serve(ONE, tls=tls).search("searxng", ca_file=file).hits) == 1
    with pytest.raises(SourceTimeout):
        serve(trickle(b"HTTP/1.1 200 OK\r\nX: "), tls=tls).search("searxng", ca_file=file, seconds=0.5)


@pytest.mark.parametrize(
    ("auth", "header", "value"),
    [
        ("basic", "Authorization", "Basic " + b64encode(b"ann:s3cret").decode()),
        ("bearer", "Authorization", "Bearer s3cret"),
        ("header", "X-Key", "s3cret"),
    ],
)
def test_the_secret_is_sent_and_kept_out_of_errors(serve, monkeypatch, auth, header, value):
    monkeypatch.setenv("SHEAF_TEST_KEY", "s3cret")
    server = serve((401, {"error": f"Bad key {value}"}))
    with pytest.raises(SourceError, match="credentials") as caught:
        server.search("searxng", auth=auth, username="ann", header=header, secret_variable="SHEAF_TEST_KEY")
    assert server.requests[0].headers[header] == value
    assert caught.value.detail.endswith("[secret]")


@pytest.mark.parametrize("name", ["OTHER_TOKEN", "SHEAF_SECRET_KEY", "SHEAF_DATABASE_URL"])
def test_other_variables_cannot_be_named_as_secrets(serve, monkeypatch, name):
    monkeypatch.setenv(name, "made-up")
    server = serve(ONE)
    with pytest.raises(SourceError, match="not set up"):
        server.search("mwmbl", secret_variable=name)
    assert not server.requests


def test_an_unset_secret_is_named(serve):
    with pytest.raises(SourceError) as caught:
        serve(ONE).search("mwmbl", secret_variable="SHEAF_UNSET")
    assert "Set SHEAF_UNSET" in caught.value.fix


def test_the_user_agent_has_the_operators_contact(serve, settings):
    settings.CONTACT = "ops@example.org"
    server = serve(ONE)
    server.search("mwmbl")
    assert server.requests[0].headers["User-Agent"].endswith(" (ops@example.org)")


def test_paging_stops_at_a_page_with_nothing_new(serve):
    server = serve(page(0, 10))
    assert (len(server.search("searxng").hits), len(server.requests)) == (10, 2)


def test_paging_stops_when_there_are_enough_hits(serve):
    server = serve(*(page(start, 20) for start in range(0, 100, 20)))
    assert len(server.search("searxng", limit=60).hits) == 60
    assert [request.params["pageno"] for request in server.requests] == ["1", "2", "3"]


def test_a_failed_second_page_keeps_the_first_with_a_notice(serve):
    answer = serve(page(0, 10), (500, b"")).search("searxng")
    assert len(answer.hits) == 10
    assert "HTTP 500" in answer.notice
