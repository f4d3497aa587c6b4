"""The simple_query_string of OpenSearch and Elasticsearch, with AND as its default operator."""

import re

from searchui.sources.syntax import Translation
from searchui.sources.syntax.dialect import Dialect


class OpenSearch(Dialect):
    AND, OR, NOT = " ", " | ", " -"
    live = re.compile(r'\w[\w.-]*(\*|~\d?)|"[\w -]+"~\d{1,3}')
    special = re.compile(r"[()+]")

    @staticmethod
    def fits(text: str) -> bool:
        return True  # it goes in the request's body


def translate(typed: str) -> Translation:
    return Translation("*") if typed.strip() == "*" else OpenSearch.translate(typed)
