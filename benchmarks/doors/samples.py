"""The lists that the cases work on, in the form that each interface takes."""

import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from django.conf import settings

from benchmarks.doors.files import FILES
from benchmarks.doors.site import Site, index
from benchmarks.inputs import DATA, SNIPPET_WORDS
from clustering import Clusterer
from searchui.documents.readers import read
from searchui.documents.record import Record, as_documents

REFERENCES = "English references with abstracts"
NATIVE = DATA / "references" / "native"
COLUMN = "Batch"

Work = Callable[[], object]


def openings(stories: Iterable[Record]) -> Iterator[Record]:
    return (replace(story, text=" ".join(story.text.split()[:SNIPPET_WORDS])) for story in stories)


LISTS: dict[str, Callable[[], Iterable[Record]]] = {
    "Openings of English news": lambda: openings(read(DATA / "reuters21578.jsonl")),
    REFERENCES: lambda: (record for path in sorted(NATIVE.iterdir()) for record in read(path)),
    "Turkish directory entries": lambda: read(DATA / "odp-tr30"),
    "German news": lambda: read(DATA / "german-news"),
}


def records_of(name: str) -> list[Record]:
    records = list(LISTS[name]())
    random.Random(0).shuffle(records)
    return [replace(each, columns={COLUMN: f"Batch {at % 7}"}) for at, each in enumerate(records)]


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

    def file(self, kind: str = "CSV", records: Sequence[Record] = ()) -> Path:
        FILES[kind](records or self.records, path := scratch_folder() / "list")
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
        index(self.file(), name := self.folder.name.replace("_", "-"))
        return name

    @cached_property
    def page(self) -> str:
        return self.site.get(self.site.send_files("/upload", self.file()))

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
