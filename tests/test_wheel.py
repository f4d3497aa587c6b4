import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import requests

from tests.support.running import serving

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]


def files(folder):
    paths = (path for path in (ROOT / folder).rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(ROOT).as_posix() for path in paths if not path.name.startswith(".")}


def test_the_wheel_holds_everything_and_serves_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = set(wheel.namelist())
    assets = {f"searchui/{name}" for name in files("templates") | files("static")}
    assert (files("clustering") | files("searchui") | assets) - names == set()

    # `python -c` imports from its working folder first.
    with serving(tmp_path, cwd=tmp_path / "site") as server:
        assert "All results" in requests.get(f"{server.url}/search?q=jaguar").text
        for name in ("sheaf/base.css", "admin/css/base.css"):
            assert requests.get(f"{server.url}/static/{name}").status_code == 200
