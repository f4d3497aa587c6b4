"""A folder of text, Markdown, HTML and PDF files, each one document."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from markdown_it import MarkdownIt

from searchui.documents.readers.base import Notes, Row, open_text
from searchui.documents.readers.web_page import from_html

FRONT_MATTER = re.compile(r"\A\s*--- *\n\s*([\w-]+ *:.*?)\n--- *(?:\n|\Z)", re.DOTALL)


def rows(folder: Path, notes: Notes) -> Iterator[Row]:
    paths = list(files(folder, notes))
    done = 0
    notes.progress = lambda: done / max(len(paths), 1)
    for path in paths:
        done += 1
        name = str(path.relative_to(folder))
        if path.suffix.lower() not in PARSERS or not path.is_file():
            skip(notes, "another format", name)
            continue
        try:
            row = PARSERS[path.suffix.lower()](path)
        except (OSError, UnicodeError, pypdfium2.PdfiumError):
            skip(notes, "damaged, locked or unreadable content", name)
            continue
        if row["text"].strip():
            yield row | {"title": row.get("title", "").strip() or path.stem, "path": name}
        else:
            skip(notes, "no text (empty or scanned)", name)


def skip(notes: Notes, reason: str, name: str) -> None:
    notes.skipped[reason] += 1
    notes.warnings.setdefault(reason, f"The first with {reason} is {name!r}.")


def files(folder: Path, notes: Notes) -> Iterator[Path]:
    """All but hidden files, in a fixed order."""

    def unreadable(error: OSError) -> None:
        skip(notes, "no permission to list them", error.filename)

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def text_of(path: Path) -> str:
    with open_text(path) as file:
        return file.read()


def from_markdown(text: str) -> dict[str, str]:
    front = FRONT_MATTER.match(text)
    given = re.findall(r"^(title|date|url): *(.+)", front[1], re.MULTILINE) if front else []
    markup = MarkdownIt().enable("table").render(text[front.end() if front else 0 :])
    return from_html(markup) | {name: value.strip("\"' ") for name, value in given}


def from_pdf(path: Path) -> dict[str, str]:
    with closing(pypdfium2.PdfDocument(path)) as document:
        pages = [page.get_textpage().get_text_bounded() for page in document]
        # PDFium puts \x02 for a hyphen that splits a word over two lines.
        return {"title": document.get_metadata_value("Title"), "text": " ".join(pages).replace("\x02", "")}


PARSERS: dict[str, Callable[[Path], dict[str, str]]] = {
    ".txt": lambda path: {"text": text_of(path)},
    **dict.fromkeys([".md", ".markdown"], lambda path: from_markdown(text_of(path))),
    **dict.fromkeys([".html", ".htm"], lambda path: from_html(text_of(path))),
    ".pdf": from_pdf,
}
