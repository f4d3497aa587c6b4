from clustering import Document, Options, cluster
from clustering.stc import find_base_clusters
from clustering.text.corpus import preprocess
from clustering.text.labels import write_label

# The example of Zamir and Etzioni (1998), figures 1 and 2.
PAPER = ["cat ate cheese", "mouse ate cheese too", "cat ate mouse too"]


def folders(titles, **options):
    found = cluster([Document(title) for title in titles], algorithm="stc", language="en", **options)
    return {folder.label: folder.documents for folder in found.clusters}


def test_the_papers_base_clusters_are_scored_by_size_and_length():
    options = Options(language="en")
    corpus = preprocess([(title, "") for title in PAPER], "", options)
    bases = find_base_clusters(corpus, options)
    found = {
        write_label(corpus, bases.phrases.uses(phrase), bases.phrases.length[phrase]): (
            row.nonzero()[0].tolist(),
            score,
        )
        for phrase, row, score in zip(bases.chosen, bases.documents.toarray(), bases.scores, strict=True)
    }
    assert found == {  # "too" is a stop word here, and every single word has a base cluster.
        "Cat Ate": ([0, 2], 4),
        "Ate Cheese": ([0, 1], 4),
        "Ate": ([0, 1, 2], 1.5),
        "Cheese": ([0, 1], 1),
        "Mouse": ([1, 2], 1),
        "Cat": ([0, 2], 1),
    }


def test_the_papers_example_is_one_cluster():
    assert list(folders(PAPER).values()) == [[0, 1, 2]]


def test_the_papers_example_falls_into_three_when_ate_is_a_stop_word():
    assert folders(PAPER, stop_words=["ate"]) == {"Cat": [0, 2], "Cheese": [0, 1], "Mouse": [1, 2]}


def test_overlap_in_one_direction_does_not_join():
    titles = ["fox. den", "den. fox", "fox cubs", "fox tail"]
    assert folders(titles) == {"Fox": [0, 1, 2, 3], "Den": [0, 1]}


def test_a_word_in_most_of_a_long_list_is_no_folder():
    titles = [f"news. {word}" for word in ["violin", "volcano", "tennis", "pasta"] * 3]
    assert set(folders(titles)) == {"Violin", "Volcano", "Tennis", "Pasta"}


def test_there_are_fifteen_folders_unless_more_are_asked_for():
    titles = [f"zor{letter}ak" for letter in "bcdfghjklmnpqrstvwxz" * 2]
    assert (len(folders(titles)), len(folders(titles, max_clusters=18))) == (15, 18)
