import atexit
import os
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

import django
import pytest
from django.conf import settings
from django.template import Context
from django.template.backends import jinja2
from django.test.signals import template_rendered

import tests.support.loopback  # noqa: F401
from clustering import MODELS
from tests.support.databases import database_url

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Django runs on a scratch folder, so that no test touches the user's data or settings.
# This happens on import, since the conftest files below this one import models.
# Proxies go too, as one on loopback would carry a request to the outside.
for name in [name for name in os.environ if name.startswith("SHEAF_") or name.lower().endswith("_proxy")]:
    if name != "SHEAF_MODELS_DIR":
        del os.environ[name]
os.environ["NO_PROXY"] = "*"
# Jobs run in processes of their own, which have only this to keep them from the model hub.
os.environ.update(HF_HUB_OFFLINE="1", HF_ENDPOINT="http://127.0.0.1:9")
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


@pytest.fixture(scope="session", autouse=True)
def page_contexts():
    """Django's test client learns `response.context` from a signal, which the Jinja backend does not send."""
    render = jinja2.Template.render

    def render_and_tell(template, context=None, request=None):
        template_rendered.send(template, template=template.template, context=Context(context))
        return render(template, context, request)

    with patch.object(jinja2.Template, "render", render_and_tell):
        yield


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


@pytest.fixture(scope="session")
def models(require):
    """The real models, by name."""
    require(all(model.is_ready for model in MODELS.values()), "needs the models: run `sheaf models fetch`")
    return MODELS


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    """A machine that has no model and cannot get one. Returns its folder for models."""
    monkeypatch.setenv("SHEAF_MODELS_DIR", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub-cache"))
    # The hub's client reads its variables once, on import.
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub-cache"))
    return tmp_path / "models"
