import subprocess
import sys
import time

from searchui.config import scratch

WORK = """
import sys, pathlib
from searchui.config.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "secret-key").write_text("key")
    print(flush=True)
    input()
"""


def test_a_killed_process_leaves_nothing_and_a_live_one_keeps_its_files(tmp_path):
    command = [sys.executable, "-c", WORK, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        scratch.sweep(tmp_path)
        assert list(tmp_path.rglob("secret-key"))
        process.kill()
    deadline = time.monotonic() + 60
    while list(tmp_path.iterdir()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_next_one_sweeps_up_after_a_power_cut(tmp_path):
    (left := tmp_path / f"{scratch.PREFIX}old").mkdir()
    (left / scratch.LOCK).touch()
    with scratch.scratch_folder(tmp_path):
        assert not left.exists()
    assert not list(tmp_path.iterdir())
