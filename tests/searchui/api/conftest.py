import pytest
from django.contrib.auth.models import User

from searchui.api.models import Token
from searchui.documents import bundled_sample
from searchui.sources.models import Source


@pytest.fixture
def local(sample):
    """The first start's installation, without the sources that are other people's services."""
    Source.objects.exclude(kind="local").delete()


@pytest.fixture
def bearer(data):
    """Headers with the token of a user who is not staff."""
    secret = Token(name="test", user=User.objects.create_user("reader")).issue()
    return {"Authorization": f"Bearer {secret}"}


@pytest.fixture(scope="session")
def jaguars():
    records = [each for each in bundled_sample.records() if "jaguar" in f"{each.title} {each.text}".lower()]
    return [{"title": each.title, "snippet": each.text} for each in records]
