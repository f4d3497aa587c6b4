import gzip
import json
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from clustering import ALGORITHMS, OPTIONS, Document, cluster
from searchui.api.models import Token
from searchui.documents.preset_files import Tuning
from searchui.limits import rates
from searchui.search import presets
from searchui.search.models import ResultSet
from searchui.sources.models import Source

pytestmark = pytest.mark.usefixtures("data")

POSTS = ["/api/v1/cluster", "/service/cluster?template=lingo"]


def post(body, path=POSTS[0], **headers):
    return Client(enforce_csrf_checks=True).post(path, body, "application/json", headers=headers)


def test_a_search_is_that_of_the_page_and_can_be_fetched_again(client, local):
    found = client.get("/api/v1/search?q=jaguar").json()
    usual = client.get("/search?q=jaguar&format=json").json()
    assert usual["clusters"] and {key: found[key] for key in usual} == usual
    assert client.get(f"/api/v1/results/{found['id']}").json() == found
    assert client.get(found["page"]).status_code == 200
    other = client.get(f"/api/v1/results/{found['id']}?algorithm=stc").json()
    assert (other["algorithm"], other["results"]) == ("stc", found["results"])
    ResultSet.objects.update(created=timezone.now() - timedelta(days=2))
    assert client.get(f"/api/v1/results/{found['id']}").status_code == 404


def test_a_search_that_no_source_answers_is_no_success(client):
    Source.objects.create(name="x", title="X", kind="searxng", public=True, config={"url": ""})
    reply = client.get("/api/v1/search?q=jaguar&source=x")
    assert (reply.status_code, reply.json()["sources"][0]["status"]) == (502, "failed")


@pytest.mark.parametrize(
    ("query", "words"),
    [("", "q"), ("q=" + "a" * 1001, "1000"), ("q=a&limit=1001", "1000"), ("q=a&sources=x", "sources")],
    ids=["empty", "long", "many", "misspelt"],
)
def test_a_bad_search_is_told_why(client, query, words):
    reply = client.get(f"/api/v1/search?{query}")
    assert reply.status_code == 400 and words in reply.json()["error"]


def test_private_sources_need_a_token_and_a_cookie_is_none(admin_client, collect, bearer):
    collect(["Secret fox", "Secret den"], public=False)
    found = admin_client.get("/api/v1/search?q=secret&source=notes", headers=bearer)
    assert len(found.json()["results"]) == 2 and "no-store" in found["Cache-Control"]
    assert admin_client.get("/api/v1/sources", headers=bearer).json()[0]["name"] == "notes"
    assert admin_client.get("/api/v1/sources").json() == []
    assert admin_client.get("/api/v1/search?q=secret&source=notes").status_code == 400
    assert admin_client.get(f"/api/v1/results/{found.json()['id']}").status_code == 404


def test_an_upload_is_fetched_only_with_its_owners_token(client, bearer, admin_user):
    def uploaded():
        client.post("/upload", {"file": SimpleUploadedFile("a.csv", b"title\nRed fox\n")})
        return f"/api/v1/results/{ResultSet.objects.latest('created').pk}"

    assert client.get(uploaded()).status_code == 404
    client.force_login(admin_user)
    path, own = uploaded(), Token(name="own", user=admin_user).issue()
    assert client.get(path, headers=bearer).status_code == 404
    assert client.get(path, headers={"Authorization": f"Bearer {own}"}).status_code == 200


def test_a_token_is_shown_once_and_ends_when_deleted(admin_client, admin_user, client):
    page = admin_client.post("/admin/api/token/add/", {"name": "Notebook", "user": admin_user.pk})
    secret = re.search(r'id="secret">([^<]+)', page.text)[1]
    token, headers = Token.objects.get(), {"Authorization": f"Bearer {secret}"}
    assert secret not in str(vars(token)) + admin_client.get(f"/admin/api/token/{token.pk}/change/").text
    assert client.get("/api/v1/sources", headers=headers).status_code == 200
    admin_client.post(f"/admin/api/token/{token.pk}/delete/", {"post": "yes"})
    assert client.get("/api/v1/sources", headers=headers).status_code == 401


def test_a_token_ends_with_its_user(client, bearer):
    User.objects.update(is_active=False)
    assert client.get("/api/v1/sources", headers=bearer).status_code == 401


def test_only_a_superuser_makes_tokens_for_others(client, admin_user):
    clerk = User.objects.create_user("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="add_token"))
    client.force_login(clerk)
    for user in (admin_user, clerk):
        client.post("/admin/api/token/add/", {"name": "Mine", "user": user.pk})
    assert Token.objects.get().user == clerk


@pytest.mark.parametrize("path", ["/api/v1/options", "/api/v1/openapi.json", "/service/list"])
def test_a_sign_in_only_site_takes_a_token_and_nothing_less(client, settings, bearer, path):
    settings.SIGN_IN_ONLY = True
    assert client.get(path, headers=bearer).status_code == 200
    for header in ({}, {"Authorization": "Basic eDp5"}, {"Authorization": "Bearer x"}):
        assert client.get(path, headers=header).status_code == 401


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_posted_documents_get_the_librarys_folders(jaguars, algorithm):
    asked = {"documents": jaguars, "query": "jaguar", "algorithm": algorithm, "options": {"max_clusters": 3}}
    documents = [Document(**each) for each in jaguars]
    expected = cluster(documents, query="jaguar", algorithm=algorithm, max_clusters=3)
    assert len(expected.clusters) == 3 and post(asked).json() == expected.as_dict()


def test_options_override_a_preset(jaguars):
    presets.create("Few", Tuning("stc", {"max_clusters": 2}))
    found = post({"documents": jaguars, "preset": "Few"}).json()
    assert (found["algorithm"], len(found["clusters"])) == ("stc", 2)
    more = post({"documents": jaguars, "preset": "Few", "options": {"max_clusters": 4}})
    assert len(more.json()["clusters"]) == 4


def test_the_lists_and_the_schema_follow_the_declarations(client):
    assert [each["name"] for each in client.get("/api/v1/algorithms").json()] == list(ALGORITHMS)
    listed = {each["name"]: each for each in client.get("/api/v1/options").json()}
    assert listed["label_similarity_threshold"]["defaults"]["lingo"] == 0.4
    described = client.get("/api/v1/openapi.json").json()["components"]["schemas"]["Options"]["properties"]
    assert list(described) == list(listed) == list(OPTIONS)
    assert described["title_boost"]["anyOf"][0] == {"type": "number", "minimum": 1, "maximum": 10}
    assert client.get("/api/v1/presets").json() == [
        {"name": "Default", "algorithm": "semantic-lingo", "default": True}
    ]


@pytest.mark.parametrize("path", POSTS)
def test_posted_documents_are_not_stored(path, jaguars):
    def rows():
        return {model: model.objects.count() for model in apps.get_models() if model.__name__ != "Tally"}

    before = rows()
    assert post({"documents": jaguars}, path).json()["clusters"]
    assert rows() == before


@pytest.mark.parametrize("path", POSTS)
def test_json_as_clients_really_send_it_gives_the_same_folders(path, jaguars):
    body = json.dumps({"documents": jaguars}, ensure_ascii=False).encode()
    plain = post(body, path).json()
    assert plain["clusters"]
    assert post(b"\xef\xbb\xbf" + body + b" " * 3_000_000, path).json() == plain
    assert post(gzip.compress(body), path, content_encoding="gzip").json() == plain
    cut = [{"title": "Red fox \ud83d", "snippet": "a\0b"}, {"title": "Red fox \ud83d den"}, {"title": "Oak"}]
    assert post({"documents": cut * 2}, path).status_code == 200


BAD = {
    "20,000": lambda: {"documents": [{}] * 20_001},
    "1,000,000": lambda: b'{"documents":[' + b"{}," * 1_000_000 + b"{}]}",
    "1,000 fields": lambda: {str(number): 1 for number in range(1001)},
    "nested": lambda: b"[" * 100_000,
    "not JSON": lambda: b"{'documents': []}",
    "UTF-8": lambda: '{"documents": []}'.encode("utf-16"),
    "JSON object": lambda: b"[]",
    "documents.1.title": lambda: {"documents": [{}, {"title": 3}]},
    "colour": lambda: {"documents": [], "colour": 1},
}


@pytest.mark.parametrize("path", POSTS)
@pytest.mark.parametrize("words", BAD)
def test_a_bad_body_is_told_why(path, words):
    reply = post(BAD[words](), path)
    assert reply.status_code in {400, 413} and words in reply.text


@pytest.mark.parametrize("path", POSTS)
def test_the_size_limit_holds_zipped_or_not(path):
    body = b" " * 50_000_001
    for reply in (post(body, path), post(gzip.compress(body, 1), path, content_encoding="gzip")):
        assert reply.status_code == 413 and "50 MB" in reply.text


def test_commas_and_quotes_in_texts_are_not_counted_as_values():
    assert post({"documents": [{"title": "a\\", "snippet": '",' * 1_100_000}]}).status_code == 200


@pytest.mark.parametrize("path", POSTS)
def test_too_many_requests_are_told_when_to_come_back(path, monkeypatch, bearer):
    monkeypatch.setitem(rates.RATES, "api", rates.Rate(1, 10**7, "API requests"))
    first, second = (post({"documents": []}, path) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429) and int(second["Retry-After"]) > 0
    assert post({"documents": []}, path, **bearer).status_code == 200
