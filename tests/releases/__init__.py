"""A data folder from each release, which every later release must open."""

import json
from pathlib import Path

from tests.support.people import Person

RELEASES = sorted(Path(__file__).parent.glob("*.zip"), key=lambda file: [*map(int, file.stem.split("."))])


def assert_whole(server, release):
    """Everything that the release stored can be reached through this server."""
    facts = json.loads(release.with_suffix(".json").read_text())
    people = {name: Person(server, name) for name in (None, "reader", "admin")}
    for name, path, words in facts["pages"]:
        if "PROLIFIC_PID" in path:  # once the study is over, only staff can tell its code
            assert "completed with your link" in people[name].read(path), path
            check = path.partition("?")[0].replace("/studies/", "/studies/manage/") + "check-code"
            assert "That code belongs" in people["admin"].post(check, code=words).text, path
        else:
            assert words in people[name].read(path), path
    assert "zanzibar" not in people[None].get("/search", q="cranes", source="notes").text
    people[None].session.headers["Authorization"] = f"Bearer {facts['token']}"
    assert "notes" in people[None].get("/api/v1/sources").text
