"""Solr's edismax, with AND as its default operator and no field names."""

import re

from searchui.sources.syntax import Translation
from searchui.sources.syntax.dialect import Dialect, has_few_clauses

BOOST = r"(\^\d{1,4}(\.\d{1,4})?)?"
WILD_WORD = r"\*?\w[\w.*-]*\*\w*|\*\w+|[A-Za-z\d]+(\?+[A-Za-z\d]+)+"  # a ? at the end asks a question


class Solr(Dialect):
    live = re.compile(rf'(?!(AND|OR|NOT)\b)({WILD_WORD}|\w+(~[012]?)?|"[\w -]+"(~\d{{1,3}})?){BOOST}')
    special = re.compile(r"[()+&^:/]")
    bang_excludes = True
    fits = staticmethod(has_few_clauses)


def translate(query: str) -> Translation:
    return Translation("*:*") if query.strip() in ("*", "*:*") else Solr.translate(query)
