"""Europe PMC has Lucene's syntax, and requires all the words."""

import re

from searchui.documents.query_fields import EUROPE_PMC, Meaning
from searchui.sources.syntax.dialect import Dialect


class EuropePmc(Dialect):
    fields = EUROPE_PMC
    counterparts = {Meaning.TITLE: "TITLE:", Meaning.ABSTRACT: "ABSTRACT:", Meaning.AUTHOR: "AUTH:"}
    live = re.compile(r"\w{3,}\*\w*")
    special = re.compile(r"[()+&^:/]")


translate = EuropePmc.translate
