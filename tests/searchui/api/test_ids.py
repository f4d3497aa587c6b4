import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clustering import cluster
from searchui.api.models import Token
from searchui.search.models import ResultSet

pytestmark = pytest.mark.usefixtures("data")

PAPER = (
    b"TY  - JOUR\nTI  - Red fox dens\nAU  - Reed, Ann\nJO  - Mammalia\nVL  - 7\nDO  - 10.1000/fox\nER  - \n"
)


def post(client, documents):
    return client.post("/api/v1/cluster", {"documents": documents}, "application/json")


def test_plain_strings_get_the_librarys_folders_and_no_ids(client, jaguars):
    texts = [None, *(each["snippet"] for each in jaguars)]
    assert post(client, texts).json() == cluster(texts).as_dict()


def test_ids_come_back_as_given_at_every_level(client, jaguars):
    ids = ["", 2**70, *(kind(number) for number in range(len(jaguars)) for kind in (int, str))]
    texts = [*(each["snippet"] for each in jaguars), ""]
    found = post(client, [{"id": id, "text": text} for id, text in zip(ids, texts, strict=False)]).json()
    children = [child for folder in found["clusters"] for child in folder["children"]]
    assert children and found["other"]
    assert found["other_ids"] == [ids[at] for at in found["other"]]
    for folder in found["clusters"] + children:
        assert folder["ids"] == [ids[at] for at in folder["documents"]]


@pytest.mark.parametrize(
    ("documents", "words"),
    [
        ([{"id": 7}, {"id": 8}, {"id": 7}], "documents.0 and documents.2 have the same id, 7."),
        ([{"id": 7}, "Red fox"], "documents.1 has no id."),
        *(([{"id": id}], "documents.0.id: An id is an integer") for id in (True, 1.5, [1], "x" * 2001)),
        ([{"text": "Red fox", "snippet": "Oak bark"}], "give only one"),
        ([7], "documents.0: A document is a string"),
        ([{"body": "Red fox"}], "documents.0.body is unknown."),
    ],
)
def test_a_bad_document_is_told_why(client, documents, words):
    reply = post(client, documents)
    assert reply.status_code == 400 and words in reply.json()["error"]


def test_the_manuals_example_of_ids_gives_its_reply(client):
    section = (Path(__file__).parents[3] / "docs/api.md").read_text().partition("## Your own ids")[2]
    asked, shown = map(json.loads, re.search(r"--json '(.*?)'.*?```json(.*?)```", section, re.S).groups())
    found = post(client, asked["documents"]).json()
    found["clusters"] = [{key: each[key] for key in shown["clusters"][0]} for each in found["clusters"]]
    assert {key: found[key] for key in shown} == shown


def test_a_papers_details_reach_its_owner_and_others_only_once_shared(client, admin_client, admin_user):
    admin_client.post("/upload", {"file": SimpleUploadedFile("papers.ris", PAPER)})
    owner = {"Authorization": f"Bearer {Token(name='own', user=admin_user).issue()}"}

    def seen(headers=None):
        paper = client.get(f"/api/v1/results/{ResultSet.objects.get().pk}", headers=headers).json()[
            "results"
        ][0]
        return paper["doi"], paper["authors"], paper["venue"], paper["volume"]

    whole = ("10.1000/fox", ["Reed, Ann"], "Mammalia", "7")
    assert seen(owner) == whole
    ResultSet.objects.update(private=False)
    assert seen() == ("10.1000/fox", [], "", "")
    ResultSet.objects.update(shared={"details": True, "copies": False, "columns": []})
    assert seen() == whole
