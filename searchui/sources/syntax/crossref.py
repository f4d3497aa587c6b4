"""The syntax of crossref."""

from searchui.sources.syntax import Translation


def translate(query: str) -> Translation:
    return Translation(query)
