"""Makes a reader's row of a reference, and reports the references that are in doubt."""

from urllib.parse import quote

from searchui.documents.readers.base import MAX_NAMED, Notes, Placed, ReadError, Row
from searchui.documents.references.fields import Fields, first

LISTS = {"authors", "keywords", "sources", "folders"}
EXPORTED = ("rank", "sources", "folders", "mark")
MAX_SKIPPED = 20_000  # no limit on documents counts these, and each takes a few bytes


def as_row(fields: Fields, place: str, notes: Notes) -> Row:
    if notes.skipped.total() > MAX_SKIPPED + notes.read:
        raise ReadError(f"more than {MAX_SKIPPED:,} of its records have neither title nor abstract")
    cells: dict[str, object] = {"title": "", "abstract": "", "url": "", "date": ""}
    if "mark" in fields:
        cells |= dict.fromkeys(EXPORTED, "")
    elif "url" not in fields and (doi := first(fields, "doi")):
        cells["url"] = "https://doi.org/" + quote(doi, safe="/:;()%", errors="replace")
    cells |= {name: values if name in LISTS else "\n".join(values) for name, values in fields.items()}
    return Placed(place, cells)


class Doubt:
    """A warning that counts and names the records that were read in spite of one kind of fault."""

    def __init__(self, notes: Notes, fault: str) -> None:
        """`fault` follows "Check 3 records"."""
        self.notes, self.fault, self.count = notes, fault, 0
        self.places: list[str] = []

    def add(self, place: str) -> None:
        self.count += 1
        self.places = [*self.places, place[:100]][:MAX_NAMED]
        more = f" and {self.count - MAX_NAMED:,} more" if self.count > MAX_NAMED else ""
        records = f"{self.count:,} record{'s' * (self.count > 1)}"
        self.notes.warnings[self.fault] = f"Check {records} {self.fault}: {', '.join(self.places)}{more}."
