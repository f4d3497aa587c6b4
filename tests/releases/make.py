"""Makes this release's fixture: `python -m tests.releases.make`. That of a past release is never made again.

The ZIP is a data folder, and so also a backup. Its accounts, key and participants are made up for the tests.
The JSON names pages, who opens them, and words that they must still show.
"""

import json
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from tests.support.databases import sql
from tests.support.participants import Scripted, demo_paths
from tests.support.people import PASSWORD, Person, path_of, remove_services
from tests.support.running import serving, sheaf

NOTES = "title,text\n" + "".join(
    f"{topic} {number},The zanzibar memo on {topic.lower()} for week {number}\n"
    for topic in ("Harbour cranes", "Clove prices", "Żółte łodzie")
    for number in range(4)
)
UPLOAD = NOTES.replace("zanzibar", "mombasa")
JUDGED = "title,query,category\nden,fox,wild\ncub,fox,wild\nnews,fox,tv\nshow,fox,tv\n"
IN_THE_SHELL = f"""
from django.contrib.auth.models import User
from searchui.api.models import Token
from searchui.search import presets
print(Token(name="Script", user=User.objects.create_user("reader", password="{PASSWORD}")).issue())
draft = presets.save_draft(presets.default_preset().live, "lingo", {{}}, "admin", "Back to the paper")
presets.publish(draft.version, "admin", replacing=1)
"""


def run(data, *arguments):
    done = sheaf(data, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def references(*numbers):
    subjects = ("Clove harvests on coastal farms", "Dhow sails in monsoon winds")
    return "".join(
        f"TY  - JOUR\nTI  - {subjects[number % 2]}: survey {number}\nAU  - Spice Survey Group\n"
        f"T2  - Island Notes\nPY  - {2000 + number}\nDO  - 10.5555/{number}\nLA  - Swahili\nER  - \n"
        for number in numbers
    )


def review(reader):
    """Several files with copies among them, a decision, own folders, a shared state and a later one."""
    files = [("file", ("one.ris", references(*range(8)))), ("file", ("two.ris", references(0, 1, 8)))]
    first = path_of(reader.post(f"{path_of(reader.post('/upload', files=files))}/copies", split=0))
    reader.post(f"{first}/mark", kept=3)
    reader.post(f"{first}/rename?subject=1", name="To read first")
    _, _, set_id, clustering_id = first.split("/")
    reader.post(f"/upload/{set_id}/share", shared=1, clustering=clustering_id, show="all")
    later = path_of(reader.post(f"{first}/add-files", files={"file": ("three.ris", references(9, 10))}))
    return [
        [None, first, "Island Notes"],
        ["reader", first, "To read first"],
        ["reader", later, "To read first"],
        ["reader", later, "1 kept"],
        ["reader", f"{later}?new=1", "survey 10"],
        ["reader", f"{later}/copies", "two.ris"],
        ["reader", f"{later}/export.ris", "LA - Swahili"],
    ]


def fill(server, scratch):
    data = server.data
    remove_services(data)
    admin = Person(server).become_admin()
    (scratch / "notes.csv").write_text(NOTES, encoding="utf-8")
    run(data, "index", scratch / "notes.csv", "--name", "notes")
    token = run(data, "shell", "-v0", "-c", IN_THE_SHELL).strip()

    reader = Person(server, "reader")
    public, private = reader.search("jaguar"), reader.search("memo", "notes")
    upload = path_of(reader.post("/upload", files={"file": ("memos.csv", UPLOAD)}))
    for path, name in ((public, "Cats and cars"), (private, "Memos"), (upload, "My file")):
        reader.post(f"{path}/save", name=name)
    reader.post(f"{private}/mark", kept=0)
    reader.post(f"{private}/mark", kept=1)
    test_set = path_of(admin.post("/tuning/evidence/", files={"file": ("foxes.csv", JUDGED)}))
    [(version_id,)] = sql(data, "SELECT id FROM search_presetversion WHERE number = 2")
    scores = path_of(admin.get(f"{test_set}/compare", a=version_id))
    while sql(data, "SELECT 1 FROM documents_job WHERE status = 'running'"):
        time.sleep(0.5)

    studies = demo_paths(data)
    people = [Scripted(server, study, "scripted").take_part() for study in studies]
    [(preset,)] = sql(data, "SELECT preset_id FROM search_presetversion WHERE number = 2")
    pages = [
        [None, public, "Jaguar"],
        ["reader", "/saved", "Cats and cars"],
        ["reader", private, "2 kept"],
        ["reader", f"{private}/export.csv", "Żółte łodzie"],
        ["reader", upload, "mombasa"],
        ["reader", "/search?q=cranes&source=notes", "zanzibar"],
        ["admin", f"/tuning/presets/{preset}/history", "Back to the paper"],
        ["admin", test_set, "foxes.csv"],
        ["admin", scores, "version 2"],
        *review(reader),
    ]
    for person in people:
        manage = person.study.replace("/studies/", "/studies/manage/")
        pages += [
            [None, f"{person.study}?PROLIFIC_PID=scripted", person.code],
            ["admin", f"{manage}results", "Demo"],
            ["admin", f"{manage}panel-ids.csv", "scripted"],
        ]
    return {"pages": pages, "token": token}


def main():
    file = Path(__file__).with_name(f"{version('sheaf')}.zip")
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "data")
        data.mkdir()
        with serving(data) as server:
            facts = fill(server, Path(scratch))
            run(data, "backup", file)
    file.chmod(0o644)
    file.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    main()
