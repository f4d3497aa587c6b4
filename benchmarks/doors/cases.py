"""What is timed. A case prepares what it needs, and returns the work."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from django.db import transaction

from benchmarks.doors.files import FILES, as_directory
from benchmarks.doors.samples import COLUMN, Sample, Work, action, first_records
from benchmarks.doors.site import Site, command, index
from clustering import cluster, outline, related_terms, similar_documents
from searchui.documents.record import as_documents
from searchui.documents.writers import FORMATS
from searchui.search.models import LIMITS
from searchui.studies.design.demo import demo_study
from tests.support.scripted import add_participant

Case = tuple[str, str, Callable[[Sample], Work]]
CaseOfSize = tuple[str, str, Callable[[int], Work]]

# A format's file, how a record starts in it, and how it ends.
NATIVE_FILES = {
    "MEDLINE": ("pubmed-coronary.txt", rb"^PMID- ", b""),
    "EndNote XML": ("endnote-style.xml", rb"<record>", b"</records></xml>"),
    "Scopus's BibTeX": ("borealis-scopus.bib", rb"^@", b""),
    "Web of Science, tagged": ("wos-plain.txt", rb"^PT ", b"EF"),
    "Web of Science, table": ("borealis-wos.txt", rb"\r", b""),
    "Cochrane": ("cochrane.txt", rb"^Record #", b""),
}


def search(path: str, s: Sample) -> Work:
    asked = {"q": " OR ".join(s.common_words), "source": s.collection, "limit": LIMITS[-1]}
    return partial(s.site.get, f"{path}?{urlencode(asked)}")


def posted(path: str, s: Sample, **more: str) -> Work:
    documents = [{"title": each.title, "text": each.text} for each in s.records]
    return partial(s.site.post, path, {"documents": documents, **more}, content_type="application/json")


def upload(kinds: list[str], s: Sample) -> Work:
    s.site.sign_in()
    return partial(s.site.send_files, "/upload", *map(s.file, kinds))


def upload_and_open(s: Sample) -> Work:
    send = upload(["CSV"], s)
    return lambda: s.site.get(str(send()))


def finding(word: str) -> str:
    return urlencode({"find": word})


def second_click(s: Sample, first: str, second: str) -> Work:
    s.click(first)()
    return s.click(second)


def download(name: str, s: Sample) -> Work:
    return partial(s.site.get, action(s.page, name))


def move(s: Sample) -> Work:
    return partial(s.site.post, f"{action(s.page, 'move')}&result=1", {"to": "2"})


def add_files(s: Sample) -> Work:
    page, file = s.page, s.file("CSV", s.arrivals)
    return lambda: moved_on(page, s.site.get(s.site.send_files(action(page, "add-files"), file)))


def update(s: Sample) -> Work:
    page = s.site.get(f"/search?q=&source={s.collection}")
    index(s.file("CSV", s.records + s.arrivals), s.collection)
    return lambda: moved_on(page, s.site.post(action(page, "update")))


def moved_on(page: str, later: str) -> None:
    if later == page:
        raise RuntimeError(f"Nothing was added to {page}.")


def by_command(kinds: list[str], flags: list[str], s: Sample) -> Work:
    return partial(command, "cluster", *map(s.file, kinds), *flags)


def directory(s: Sample) -> Work:
    as_directory(s.records, path := s.folder / "texts")
    return partial(command, "cluster", path)


# Uploads come first, as each signs in anew and the later cases need the owner of `page`.
ON_EVERY_LIST: list[Case] = [
    ("Folders", "library", lambda s: partial(cluster, s.documents)),
    ("Folders", "command", partial(by_command, ["CSV"], [])),
    ("Folders", "API", partial(posted, "/api/v1/cluster")),
    ("Folders", "Carrot2's API", partial(posted, "/service/cluster?template=frontend-default")),
    ("Folders of an upload", "page", upload_and_open),
    *((f"Reading and storing {kind}", "page", partial(upload, [kind])) for kind in FILES),
    ("Merging two files of copies", "page", partial(upload, ["CSV", "RIS"])),
    ("A search", "API", partial(search, "/api/v1/search")),
    ("A search", "page", partial(search, "/search")),
    ("A folder click", "page", lambda s: s.click("folder=1")),
    ("Find", "page", lambda s: s.click(finding(s.common_words[-1]))),
    ("Find, another word", "page", lambda s: second_click(s, *map(finding, s.common_words[-2:]))),
    ("Find, with a slip", "page", lambda s: s.click(finding(f"{max(s.common_words, key=len)}qq"))),
    ("A column's tab", "page", lambda s: s.click(f"by=column.{COLUMN}")),
    ("The table", "page", lambda s: s.click(f"view=table&against=column.{COLUMN}")),
    ("Recluster", "page", lambda s: s.click("folder=1&folder=2&regroup=within")),
    ("Similar results", "library", lambda s: partial(similar_documents, s.documents, 0)),
    ("Similar results", "page", lambda s: s.click("like=1")),
    ("Similar results of another", "page", lambda s: second_click(s, "like=2", "like=3")),
    ("Related terms", "library", lambda s: partial(related_terms, s.documents)),
    ("Related terms", "page", lambda s: s.click("related=1")),
    ("The map", "page", lambda s: s.click("view=map")),
    ("The graph of half the list", "library", lambda s: partial(outline, s.documents[::2])),  # it takes 5,000
    ("The graph", "page", lambda s: s.click("view=graph")),
    *(
        (f"Export as {each.title}", "page", partial(download, f"export.{ending}"))
        for ending, each in FORMATS.items()
    ),
    (
        "The tuning preview",
        "page",
        lambda s: partial(s.site.edit_preset, "preview", results=s.set_id, title_boost="3"),
    ),
    ("A move between folders", "page", move),
    ("Add files", "page", add_files),
    ("Update", "page", update),
    ("Filing", "library", lambda s: partial(s.model.file, as_documents(s.arrivals))),
    (
        "Filing",
        "command",
        lambda s: partial(command, "cluster", s.file("CSV", s.arrivals), "--folders", s.saved_folders),
    ),
]
# Each starts a process, and these would take minutes on every list.
ON_ONE_LIST: list[Case] = [
    ("Merging two files of copies", "command", partial(by_command, ["CSV", "RIS"], [])),
    *(
        (f"Export as {title}", "command", partial(by_command, ["CSV"], ["--format", title.lower()]))
        for title in ("CSV", "RIS", "BibTeX", "JSON")
    ),
    ("Folders of a directory", "command", directory),
    ("Indexing", "command", lambda s: partial(command, "index", s.file(), "--name", "timed")),
]


def native_uploads(site: Site) -> list[CaseOfSize]:
    def prepare(file: tuple[str, bytes, bytes], size: int) -> Work:
        site.sign_in()
        return partial(site.send_files, "/upload", first_records(*file, size))

    return [
        (f"Reading and storing {name}", "page", partial(prepare, file)) for name, file in NATIVE_FILES.items()
    ]


def studies(site: Site) -> list[CaseOfSize]:
    @transaction.atomic
    def prepare(kind: str, page: str, size: int) -> Work:
        study = demo_study(kind, "")
        study.participants.all().delete()
        for number in range(size):
            add_participant(study, number)
        return partial(site.get, study.manage_url + page)

    return [
        (f"{what} of a {name} study", "page", partial(prepare, kind, page))
        for kind, name in {"rating": "rating", "tasks": "task"}.items()
        for page, what in {"results": "Results", "data.zip": "Data"}.items()
    ]
