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
        assert words in people[name].read(path), path
    assert "zanzibar" not in people[None].get("/search", q="cranes", source="notes").text
    people[None].session.headers["Authorization"] = f"Bearer {facts['token']}"
    assert "notes" in people[None].get("/api/v1/sources").text
