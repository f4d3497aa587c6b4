import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django
import pytest
from django.conf import settings

import tests.support.loopback  # noqa: F401
from tests.support.databases import database_url

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Django runs on a scratch folder, so that no test touches the user's data or settings.
# This happens on import, since the conftest files below this one import models.
# Proxies go too, as one on loopback would carry a request to the outside.
for name in [name for name in os.environ if name.startswith("SHEAF_") or name.lower().endswith("_proxy")]:
    del os.environ[name]
os.environ["NO_PROXY"] = "*"
os.environ.update(SHEAF_DATA_DIR=tempfile.mkdtemp(), DJANGO_SETTINGS_MODULE="searchui.config.settings")
os.environ["SHEAF_DATABASE_URL"] = database_url(os.environ["SHEAF_DATA_DIR"])
atexit.register(shutil.rmtree, os.environ["SHEAF_DATA_DIR"])
# The real hasher is slow on purpose.
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
django.setup()


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Mark what a test's fixtures give away."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if {"db", "transactional_db"} & {*item.fixturenames}:
            item.add_marker("database")


@pytest.fixture(scope="session")
def require():
    """`require(thing, reason)` returns the thing. Without it, the test skips for a user and fails in CI."""

    def check(thing, reason):
        if not thing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return thing

    return check


@pytest.fixture(scope="session")
def shared(require):
    """The folder of research data beside the checkout."""
    require(SHARED.is_dir(), "needs the research data in ../shared")
    return SHARED
