"""Writes results with their folders, in files that the readers take back unchanged.

A format is one module and one line in FORMATS.
"""

from collections.abc import Callable
from dataclasses import dataclass

from searchui.documents.writers.base import Export
from searchui.documents.writers.carrot2_xml import as_xml
from searchui.documents.writers.delimited import as_csv
from searchui.documents.writers.json_object import as_json
from searchui.documents.writers.references import as_bibtex, as_ris


@dataclass(frozen=True)
class Format:
    title: str
    media_type: str
    write: Callable[[Export], str]


# By the file's ending.
FORMATS = {
    "csv": Format("CSV", "text/csv", as_csv),
    "ris": Format("RIS", "application/x-research-info-systems", as_ris),
    "bib": Format("BibTeX", "application/x-bibtex", as_bibtex),
    "json": Format("JSON", "application/json", as_json),
    "xml": Format("Carrot2 XML", "application/xml", as_xml),
}
