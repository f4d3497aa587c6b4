"""A real server, set up as behind a proxy, whose workers have little memory to spare."""

import io
import json
import re
import socket
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests
from filelock import FileLock

from searchui.limits.slots import LARGE
from tests.support.running import serving, sheaf

pytestmark = [pytest.mark.slow, pytest.mark.database]

PUBLIC = {"SHEAF_PUBLIC_URL": "https://search.example.org"}
PROXIED = {"Host": "search.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
CSRF = "x" * 32
FORM = {
    "Cookie": f"sheaf_csrf={CSRF}; sheaf_owner=me",
    "X-CSRFToken": CSRF,
    "Origin": PUBLIC["SHEAF_PUBLIC_URL"],
}
JSON = {"Content-Type": "application/json"}
SPARE_BYTES = 400_000_000
PATIENCE = 60  # tells a refusal from a hang, and measures no speed
MB = b" " * 1_000_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("online"), **PUBLIC) as server:
        yield server


@pytest.fixture(scope="module")
def capped(server, require):
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children")
    require(children.exists(), "needs Linux to cap memory")
    import resource

    until(lambda: len(children.read_text().split()) == 2)
    workers = children.read_text().split()
    for pid in workers:
        used = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024
        resource.prlimit(int(pid), resource.RLIMIT_DATA, (used + SPARE_BYTES, used + SPARE_BYTES))
    yield server
    assert children.read_text().split() == workers
    assert "MemoryError" not in server.log.read_text()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def ask(server, path, headers=None, **sent):
    method, headers = "POST" if sent else "GET", PROXIED | FORM | (headers or {})
    return requests.request(
        method, server.url + path, headers=headers, allow_redirects=False, timeout=PATIENCE, **sent
    )


def connect(server):
    return socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])), PATIENCE)


def rows(count):
    return b"title\n" + b"".join(b"Big cats %d\n" % number for number in range(count))


def test_a_public_url_passes_the_deployment_check(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert sheaf(tmp_path, *check, **PUBLIC).returncode == 0
    assert "security.W012" in sheaf(tmp_path, *check).stderr


@pytest.mark.parametrize(
    ("name", "value"), [("SHEAF_SIGN_IN_ONLY", "ture"), ("SHEAF_PUBLIC_URL", "https://example.org/sheaf")]
)
def test_a_slip_in_a_setting_stops_the_start(tmp_path, name, value):
    done = sheaf(tmp_path, "check", **{name: value})
    assert done.returncode and done.stderr.startswith(f"{name} must be")


def test_a_public_server_keeps_to_https_and_its_own_name(server):
    assert server.admin_link.startswith("https://search.example.org/welcome")
    plain = requests.get(f"{server.url}/saved", allow_redirects=False)
    assert plain.headers["Location"] == "https://search.example.org/saved"
    page = ask(server, "/sign-in")
    assert "Secure" in page.headers["Set-Cookie"] and "max-age" in page.headers["Strict-Transport-Security"]
    assert ask(server, "/", {"Host": "other.example.org"}).status_code == 400
    assert requests.get(f"{server.url}/health", allow_redirects=False).status_code == 200


def test_a_classroom_behind_one_address_can_search(server):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: ask(server, "/search?q=jaguar").status_code, range(40))) == {302}


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/upload", 50),
        ("/api/v1/cluster", 50),
        ("/service/cluster", 50),
        ("/sign-in", 2.5),
        ("/admin/login/", 2.5),
    ],
)
@pytest.mark.parametrize("chunked", [False, True])
def test_a_terabyte_is_refused_before_it_has_been_sent(capped, path, limit, chunked):
    framing = {"Transfer-Encoding": "chunked"} if chunked else {"Content-Length": 10**12}
    headers = "".join(f"{name}: {value}\r\n" for name, value in (PROXIED | JSON | framing).items())
    with connect(capped) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n".encode())
        if chunked:
            connection.sendall(b"%x\r\n" % 10**12 + MB * 50 + MB[:150_000])
        reply = b""
        while f"limit of {limit} MB".encode() not in reply:
            reply += (block := connection.recv(65_536))
            assert block, reply
    assert reply.startswith(b"HTTP/1.1 413")


def test_a_chunked_body_within_the_limit_is_read(capped):
    body = json.dumps({"documents": [{"title": "Big cats"}] * 3}).encode()
    reply = ask(capped, "/api/v1/cluster", JSON, data=iter([body[:9], body[9:]]))
    assert reply.status_code == 200, reply.text


@pytest.mark.parametrize(("count", "message"), [(20_001, "20,000"), (3_000_000, "limit of")])
def test_too_many_documents_are_refused_on_every_way_in(capped, count, message):
    documents = b"[%s]" % b",".join([b'{"title":"a"}'] * count)
    carrot2 = b'{"language": "English", "algorithm": "Lingo", "documents": %s}'
    for reply in (
        ask(capped, "/upload", files={"file": ("a.csv", b"title\n" + b"cats\n" * count)}),
        ask(capped, "/upload", files={"file": ("a.json", documents)}),
        ask(capped, "/service/cluster", JSON, data=carrot2 % documents),
        ask(capped, "/api/v1/cluster", JSON, data=b'{"documents": %s}' % documents),
    ):
        assert reply.status_code in {400, 413} and message in reply.text, (reply.url, reply.text[:300])


def test_a_small_file_that_unzips_past_the_limit_is_refused(capped):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("sheet.xml", "w") as part,
    ):
        part.writelines([MB] * 450)
    assert "Once unzipped" in ask(capped, "/upload", files={"file": ("a.xlsx", packed.getvalue())}).text


@pytest.mark.parametrize("path", ["/search", "/api/v1/search"])
def test_long_queries_and_too_many_results_are_refused(capped, path):
    for query in (f"q={'a' * 1001}", "q=jaguar&limit=1001"):
        reply = ask(capped, f"{path}?{query}")
        assert reply.status_code in {400, 422} and re.search("1,?000 |to 1,?000", reply.text)


def test_large_jobs_take_turns_while_searches_go_on(server):
    opened = ask(server, "/upload", files={"file": ("a.csv", rows(LARGE.above + 1))}).headers["Location"]
    sorting = ask(server, opened).headers["Location"]
    body = json.dumps({"documents": [{"title": "Big cats"}] * (LARGE.above + 1)})
    with ExitStack() as others, ThreadPoolExecutor(24) as pool:
        for number in range(LARGE.slots):
            name = f"slot-{socket.gethostname()}-{LARGE.above}-{number}.lock"
            others.enter_context(FileLock(server.data / name))
        large = [pool.submit(ask, server, sorting) for _ in range(22)]
        large.append(pool.submit(ask, server, "/api/v1/cluster", JSON, data=body))
        assert ask(server, "/search?q=jaguar").status_code == 302
        assert {(job.result().status_code, job.result().headers["Retry-After"]) for job in large} == {
            (503, "10")
        }
    assert ask(server, sorting).status_code == 302


@pytest.mark.parametrize(
    "sent",
    [
        b"GET / HTTP/1.1\r\nHost: local",
        b"POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n\r\nusername=",
        b"GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
    ],
)
def test_searches_answer_while_500_clients_dawdle(capped, sent):
    with ExitStack() as stack:
        for _ in range(500):
            stack.enter_context(connect(capped)).sendall(sent)
        assert {ask(capped, "/search?q=jaguar").status_code for _ in range(5)} == {302}


def test_a_server_sweeps_with_no_request_and_no_cron_job(tmp_path):
    def run(code):
        imports = "from searchui.search.models import ResultSet as R"
        return sheaf(tmp_path, "shell", "-v0", "-c", f"{imports}; print({code})").stdout.strip()

    sheaf(tmp_path, "login-link")
    assert run("R.objects.create(hits=[], created='2001-01-01 00:00Z') and R.objects.count()") == "1"
    with serving(tmp_path, workers=1):
        until(lambda: run("R.objects.count()") == "0")
