"""Reads judged queries from a labelled file, or from a zipped collection in AMBIENT's layout."""

import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from clustering import Document
from clustering.evaluation import LabelledQuery
from clustering.text.scripts import in_normal_form
from searchui.documents.labelled import judgments
from searchui.documents.labelled.categories import categories_in, category_column, find_column
from searchui.documents.readers import Notes, ReadError, read_entries, uploads
from searchui.documents.readers.fields import as_text, key_of, keyed

QUERY_NAMES = ["query", "searchquery", "search", "searchterm", "q"]

Judged = tuple[list[LabelledQuery], list[str]]
"""The queries, and sentences on how they were read."""


def read_upload(name: str, chunks: Iterable[bytes], category: str = "", query: str = "") -> Judged:
    """Read within the limits for uploads. Any fault is a ReadError."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            path = uploads.save(name, chunks, Path(folder))
        except ReadError as error:
            raise ReadError(str(error).replace(uploads.ADVICE, "`sheaf tune` takes larger files.")) from error
        return read_judged(path, name, category, query, limited=True)


def read_judged(path: Path, name: str, category: str = "", query: str = "", limited: bool = False) -> Judged:
    if path.is_dir():
        return judgments.read_collection(path), []
    if not name.lower().endswith(".zip"):
        return read_table(path, name, category, query, limited)
    queries = read_zip(path, name)
    if limited:
        check_size(name, sum(len(each.documents) for each in queries))
    return queries, []


def check_size(name: str, documents: int, characters: int = 0) -> None:
    if documents > uploads.MAX_DOCUMENTS:
        raise ReadError(f"{name} holds more than the limit of {uploads.MAX_DOCUMENTS:,} documents.")
    if characters > uploads.MAX_BYTES:
        raise ReadError(f"Once unpacked, {name} is larger than {uploads.SIZE_LIMIT}.")


def read_zip(path: Path, name: str) -> list[LabelledQuery]:
    wanted = {file.casefold(): file for file in judgments.FILES}
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                for member in archive.namelist():
                    if file := wanted.get(PurePosixPath(member.replace("\\", "/")).name.casefold()):
                        if Path(folder, file).exists():
                            raise ReadError(f"{name} holds {file} twice. Zip one collection at a time.")
                        Path(folder, file).write_bytes(archive.read(member))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OSError) as error:
            raise ReadError(f"Cannot read {name}: it is missing, damaged, locked or no ZIP file.") from error
        try:
            return judgments.read_collection(Path(folder))
        except ReadError as error:
            raise ReadError(str(error).replace(folder, name)) from error


def same_key(text: str) -> str:
    """Equal for the ways in which people type one query or category."""
    return " ".join(in_normal_form("NFKC", text).casefold().split()).rstrip(".")


def read_table(path: Path, name: str, category: str, query: str, limited: bool) -> Judged:
    """A record without a category is clustered with the others, but not judged."""
    notes, characters = Notes(), 0
    rows = []
    for entry in read_entries(path, notes, name=name):
        rows.append((keyed(entry.row), entry.record))
        characters += len(entry.record.title) + len(entry.record.text)
        if limited:
            check_size(name, len(rows), characters)
    columns = {key_of(column): column for column in notes.columns}
    query_key = find_column(name, notes.columns, query, QUERY_NAMES)
    category_key = category_column(name, notes.columns, category, taken=query_key)
    # For want of a wordier column the answers may have been taken for the text, which would give them away.
    parts = [
        part for part in ("title", "text") if key_of(notes.chosen[part]) not in ("", category_key, query_key)
    ]
    if not parts:
        raise ReadError(f"{name} has no column of titles or texts. Name one “title” or “text”.")

    spellings: dict[str, str] = {}
    documents: dict[str, list[Document]] = defaultdict(list)
    subtopics: dict[str, dict[int, str]] = defaultdict(dict)
    for cells, record in rows:
        text = " ".join(as_text(cells.get(query_key)).split()) if query_key else notes.query
        key = same_key(text)
        spellings.setdefault(key, text)
        if categories := categories_in(cells.get(category_key)):
            subtopics[key][len(documents[key])] = same_key(categories[0])
        documents[key].append(
            Document(*(getattr(record, p) if p in parts else "" for p in ("title", "text")))
        )
    if "" in documents and len(documents) > 1:
        raise ReadError(
            f"Some rows of {name} have nothing under “{columns[query_key]}”. Give each row its query."
        )
    queries = [
        LabelledQuery(str(number), text, documents[key], subtopics[key])
        for number, (key, text) in enumerate(spellings.items(), 1)
        if len(subtopics[key]) >= 2
    ]
    if not queries:
        raise ReadError(f"No query of {name} has two records with something under “{columns[category_key]}”.")

    used = {part: notes.chosen[part] for part in parts}
    used |= {"category": columns[category_key], "query": columns.get(query_key, "")}
    report = [f"Columns: {', '.join(f'{part} from “{column}”' for part, column in used.items() if column)}."]
    if len(queries) < len(spellings):
        report.append(
            f"Queries left out for having under two judged results: {len(spellings) - len(queries):,}."
        )
    return queries, report + notes.report()
