"""A real server whose data folder is a small disk of its own, in a mount namespace."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from tests.support.people import Person, path_of
from tests.support.running import SHEAF, environment, serving, sheaf

pytestmark = pytest.mark.slow

ROWS = "title,text\n" + "".join(f"Big cats {number},{os.urandom(2000).hex()}\n" for number in range(300))


def after(script):
    """The start of a command that runs once `script` has mounted something, which no other process sees."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs Linux's user namespaces")
    return ["unshare", "-rm", "sh", "-c", f'{script} && exec "$@"', "sh"]


def fill(file):
    with suppress(OSError), file.open("ab", buffering=0) as stream:
        for _ in range(1000):  # more than the disk holds
            stream.write(bytes(100_000))


def test_reading_exporting_and_deleting_go_on_when_the_disk_is_full(tmp_path):
    small_disk = after('mount -t tmpfs -o size=64m none "$SHEAF_DATA_DIR"')
    with serving(tmp_path, wrapper=small_disk) as server:
        filler = Path(f"/proc/{server.pid}/root{tmp_path}/filler")
        assert shutil.disk_usage(filler.parent).total < 70_000_000
        person = Person(server).become_admin()
        page = path_of(person.post("/upload", {"file": ("a.csv", ROWS)}))
        for path in ("/", "/saved", "/admin/", page, f"{page}/export.csv"):
            fill(filler)
            assert person.get("/health").status_code == 503
            assert person.get(path).status_code == 200
        assert "Big cats 299" in person.get(f"{page}/export.csv").text
        assert "disk is full" in person.get("/search", q="jaguar").text
        with pytest.raises(requests.HTTPError) as refused:
            person.post("/upload", {"file": ("a.csv", ROWS[:200_000])})
        assert "disk is full" in refused.value.response.text
        fill(filler)
        Person(server, "admin").post(f"/upload/{page.split('/')[2]}/delete", confirmed="0-0-0")
        assert person.get(page).status_code in {404, 410}

        filler.unlink()
        assert person.get("/health").status_code == person.get("/search", q="jaguar").status_code == 200
    assert "Traceback" not in server.log.read_text()


def test_a_read_only_data_folder_can_be_backed_up(tmp_path):
    data, file = tmp_path / "data", tmp_path / "a.csv"
    file.write_text("title\nRed fox\n")
    sheaf(data, "index", file, "--name", "den")
    read_only = after('mount --bind -o ro "$SHEAF_DATA_DIR" "$SHEAF_DATA_DIR"')
    subprocess.run([*read_only, *SHEAF, "backup", tmp_path / "all.zip"], env=environment(data), check=True)
    assert sheaf(tmp_path / "new", "restore", tmp_path / "all.zip").stderr == ""
    assert '"den"' in sheaf(tmp_path / "new", "dumpdata", "sources.source").stdout
