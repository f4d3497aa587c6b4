import pytest

from clustering import Clusterer
from tests.support.subjects import FITTED


@pytest.fixture(scope="session")
def model():
    """Fitted to texts on four subjects. Leave it as it is."""
    return Clusterer().fit(FITTED)
