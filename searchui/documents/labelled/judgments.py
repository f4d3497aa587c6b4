"""Reads labelled queries: from a folder in AMBIENT's layout, or from the bundled sample."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from clustering.evaluation import LabelledQuery
from searchui.documents import bundled_sample
from searchui.documents.readers import ReadError, json_lines
from searchui.documents.readers.base import Row, open_text
from searchui.documents.readers.fields import to_records
from searchui.documents.readers.tables import ambient
from searchui.documents.record import as_documents

FILES = ("topics.txt", "subTopics.txt", "results.txt", "STRel.txt")
OTHER_NAMES = {"docid": "resultid"}  # as in ODP-TR30
SAMPLE_NOTE = "The sample is model-written and model-labelled, so its scores are only a rough guide."


def read_sample() -> list[LabelledQuery]:
    queries = []
    for file, query in zip(bundled_sample.files(), bundled_sample.queries(), strict=True):
        rows = list(json_lines.rows(file))
        subtopics = {position: str(row["topic"]) for position, row in enumerate(rows) if row.get("topic")}
        queries.append(LabelledQuery(file.stem, query, as_documents(to_records(rows)), subtopics))
    return queries


def read_collection(folder: Path) -> list[LabelledQuery]:
    """Return the queries that have two or more judged results. Any fault is a ReadError."""
    try:
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            raise ReadError(f"a collection is a folder in AMBIENT's layout; found no {', '.join(missing)}")
        queries = [query for query in read_queries(folder) if len(query.subtopics) >= 2]
        if not queries:
            raise ReadError("no query has two judged results")
    except UnicodeError as error:
        raise ReadError(f"Cannot read {folder}: save its files as UTF-8.") from error
    except (OSError, ReadError) as error:
        raise ReadError(f"Cannot read {folder}: {error}.") from error
    return queries


def read_queries(folder: Path) -> Iterator[LabelledQuery]:
    topics = dict(pairs(folder / "topics.txt"))
    # Empty results stay, since a run names results by their position.
    results: dict[str, list[Row]] = {topic: [] for topic in topics}
    places: dict[str, tuple[str, int]] = {}
    for row in ambient.rows(folder / "results.txt"):
        id = str(row.get("id", ""))
        topic = id.partition(".")[0]
        if topic not in topics:
            raise ReadError(f"the ID {id!r} in results.txt does not start with an ID of topics.txt")
        if id in places:
            raise ReadError(f"results.txt has the ID {id} twice")
        places[id] = topic, len(results[topic])
        results[topic].append(row)

    # SemEval's "Other…" subtopics are leftovers, not meanings, so their results count as unjudged.
    meanings = {
        id
        for id, description in pairs(folder / "subTopics.txt")
        if not description.strip('"').lower().startswith("other")
    }
    judged: dict[str, dict[int, str]] = defaultdict(dict)
    for subtopic, result in pairs(folder / "STRel.txt", ("subTopicID", "resultID")):
        if subtopic in meanings and result in places:
            topic, position = places[result]
            judged[topic].setdefault(position, subtopic)
    for id, query in topics.items():
        yield LabelledQuery(id, query.replace("_", " "), as_documents(to_records(results[id])), judged[id])


def pairs(path: Path, names: tuple[str, str] = ("ID", "description")) -> Iterator[tuple[str, str]]:
    """Yield the two named cells of each row below the header."""
    columns: list[int] = []
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            cells = [cell.strip() for cell in line.split("\t")]
            if not columns:
                header = [OTHER_NAMES.get(name, name) for name in map(str.casefold, cells)]
                if all(name.casefold() in header for name in names):
                    columns = [header.index(name.casefold()) for name in names]
            elif any(cells):
                if len(cells) <= max(columns):
                    raise ReadError(f"line {number} of {path.name} has too few columns")
                yield cells[columns[0]], cells[columns[1]]
    if not columns:
        raise ReadError(f"{path.name} needs a header of {' and '.join(names)}, parted by a tab and unquoted")
