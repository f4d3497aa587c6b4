from hypothesis import given, settings
from hypothesis import strategies as st

from searchui.documents.writers.folder_paths import labels_in, path_of


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.text("a >\\", min_size=1, max_size=8).map(str.strip).filter(bool), min_size=1, max_size=3))
def test_a_path_gives_back_the_labels_that_it_was_made_of(labels):
    assert labels_in(path_of(labels)) == labels
