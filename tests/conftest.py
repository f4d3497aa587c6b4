import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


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
