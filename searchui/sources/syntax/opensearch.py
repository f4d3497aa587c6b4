"""The simple_query_string of OpenSearch and Elasticsearch, with AND as its default operator."""

import re

from searchui.sources.syntax import Translation
from searchui.sources.syntax.dialect import Dialect, has_few_clauses


class OpenSearch(Dialect):
    AND, OR, NOT = " ", " | ", " -"
    live = re.compile(r'\w[\w.-]*(\*|~\d?)|"[\w -]+"~\d{1,3}')
    special = re.compile(r"[()+]")
    fits = staticmethod(has_few_clauses)


def translate(query: str) -> Translation:
    return Translation("*") if query.strip() == "*" else OpenSearch.translate(query)
