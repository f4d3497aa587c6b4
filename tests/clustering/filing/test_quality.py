import random

import pytest

from clustering import Clusterer
from clustering.evaluation.measures import adjusted_rand_index
from searchui.documents.labelled.judgments import read_collection


@pytest.mark.slow
@pytest.mark.parametrize("depth", ["quick", "deep"])
def test_new_tickets_are_filed_as_well_as_the_fitted_ones_and_abstracts_are_not(shared, models, depth):
    (tickets,) = read_collection(shared / "data" / "tickets-10000")
    order = random.Random(0).sample(range(len(tickets.documents)), len(tickets.documents))
    first, second = order[:5_000], order[5_000:]
    model = Clusterer(depth=depth).fit([tickets.documents[position] for position in first])
    labels = model.predict([tickets.documents[position] for position in second])
    fitted, filed = (
        adjusted_rand_index([tickets.subtopics[position] for position in half], found.tolist())
        for half, found in ((first, model.labels_), (second, labels))
    )
    assert filed > fitted - 0.03
    abstracts = [each for query in read_collection(shared / "data" / "abstracts") for each in query.documents]
    assert (model.predict(abstracts[::4][:200]) == -1).mean() >= 0.9
