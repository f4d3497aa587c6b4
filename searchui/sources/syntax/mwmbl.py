"""The syntax of mwmbl."""

from searchui.sources.syntax import Translation


def translate(query: str) -> Translation:
    return Translation(query)
