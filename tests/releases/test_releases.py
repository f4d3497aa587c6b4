from zipfile import ZipFile

import pytest

from tests.releases import RELEASES, assert_whole
from tests.support.databases import ON_POSTGRESQL
from tests.support.running import serving, sheaf

pytestmark = [pytest.mark.slow, pytest.mark.database]


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_the_data_of_every_release_opens_whole(release, tmp_path):
    if ON_POSTGRESQL:
        assert sheaf(tmp_path, "restore", release).stderr == ""
    else:
        with ZipFile(release) as archive:
            archive.extractall(tmp_path)
    with serving(tmp_path, first=False) as server:
        assert_whole(server, release)
