"""The syntax of europe_pmc."""

from searchui.sources.syntax import Translation


def translate(query: str) -> Translation:
    return Translation(query)
