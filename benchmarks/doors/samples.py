"""The lists that the cases work on, in the form that each interface takes."""

import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from django.conf import settings
from openpyxl import Workbook

from benchmarks.doors.site import Site, index
from benchmarks.inputs import DATA, SNIPPET_WORDS
from clustering import Clusterer
from searchui.documents.readers import read
from searchui.documents.record import Record, as_documents
from searchui.documents.writers import FORMATS
from searchui.documents.writers.base import Export, Result

REFERENCES = "English references with abstracts"
NATIVE = DATA / "references" / "native"
COLUMN = "Batch"

Work = Callable[[], object]


def lists() -> Iterator[tuple[str, list[Record]]]:
    stories = [
        replace(story, text=" ".join(story.text.split()[:SNIPPET_WORDS]))
        for story in read(DATA / "reuters21578.jsonl")
    ]
    for name, records in {
        "Openings of English news": stories,
        REFERENCES: [record for path in sorted(NATIVE.iterdir()) for record in read(path)],
        "Turkish directory entries": list(read(DATA / "odp-tr30")),
        "German news": list(read(DATA / "german-news")),
    }.items():
        random.Random(0).shuffle(records)
        yield name, [replace(each, columns={COLUMN: f"Batch {at % 7}"}) for at, each in enumerate(records)]


def scratch_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=settings.DATA_DIR))


class Sample:
    """The next records of a list, and a tenth more that arrive later. Each form is made when first used."""

    def __init__(self, site: Site, records: Iterator[Record], size: int) -> None:
        self.site, self.folder = site, scratch_folder()
        self.records, self.arrivals = list(islice(records, size)), list(islice(records, size // 10))
        self.documents = as_documents(self.records)
        words = Counter(re.findall(r"[^\W\d]{3,}", " ".join(each.text for each in self.records).lower()))
        self.common_words = [word for word, _ in words.most_common(30)]

    def file(self, ending: str, records: Sequence[Record] = ()) -> Path:
        path, records = scratch_folder() / f"list.{ending}", records or self.records
        rows = [{"title": each.title, "text": each.text, "url": each.url} for each in records]
        if ending == "xlsx":
            book = Workbook(write_only=True)
            sheet = book.create_sheet()
            for cells in [list(rows[0]), *(list(row.values()) for row in rows)]:
                sheet.append(cells)
            book.save(path)
        elif ending == "jsonl":
            path.write_text("\n".join(map(json.dumps, rows)))
        else:
            export = Export("", [Result(rank, each) for rank, each in enumerate(records, 1)], [], [])
            path.write_text(FORMATS[ending].write(export), encoding="utf-8")
        return path

    @cached_property
    def model(self) -> Clusterer:
        return Clusterer().fit(self.documents)

    @cached_property
    def saved_folders(self) -> Path:
        self.model.save(path := self.folder / "folders.sheaf")
        return path

    @cached_property
    def collection(self) -> str:
        index(self.file("csv"), name := self.folder.name.replace("_", "-"))
        return name

    @cached_property
    def page(self) -> str:
        return self.site.get(self.site.send_files("/upload", self.file("csv")))

    @property
    def set_id(self) -> str:
        return self.page.split("/")[2]

    def click(self, parameters: str) -> Work:
        return partial(self.site.get, f"{self.page}&{parameters}", fragment=True)


def action(page: str, name: str) -> str:
    return page.replace("?", f"/{name}?", 1)


def first_records(name: str, start: bytes, ending: bytes, count: int) -> Path:
    """Return a file with the first records of a native one, in which each begins with the pattern `start`."""
    content = (NATIVE / name).read_bytes()
    end = list(re.finditer(start, content, re.MULTILINE))[count].start()
    (path := scratch_folder() / name).write_bytes(content[:end] + ending)
    return path
