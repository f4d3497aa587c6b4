"""PubMed reads operators from left to right, and has no way to escape a sign."""

import re

from searchui.documents.query_fields import PUBMED, Meaning
from searchui.sources.syntax.dialect import Dialect


class PubMed(Dialect):
    fields = PUBMED
    counterparts = {Meaning.TITLE: "[ti]", Meaning.AUTHOR: "[au]"}
    field_value = re.compile(r"\w[\w.,*/:'+ -]*")
    live = re.compile(r'\w[\w-]{3,}\*[\w*]*|"\w[\w -]{3,}\*[\w* -]*"')  # four characters come first
    special = re.compile(r"[()&#:]")


translate = PubMed.translate
