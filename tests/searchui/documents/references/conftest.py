import pytest

from searchui.documents.readers import read


@pytest.fixture
def records(tmp_path):
    """Reads a text as a file whose name says nothing of its format."""

    def from_text(text, notes=None, name="export.dat", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return list(read(tmp_path / name, notes))

    return from_text
