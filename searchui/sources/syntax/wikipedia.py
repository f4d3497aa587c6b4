"""The syntax of wikipedia."""

from searchui.sources.syntax import Translation


def translate(query: str) -> Translation:
    return Translation(query)
