"""SearXNG's syntax."""

import re

from searchui.sources.syntax import Translation

# At the start of a word, these pick engines, a language or a timeout, or redirect to another site.
COMMANDS = re.compile(r"(?<!\S)[!:<?]+")


def translate(query: str) -> Translation:
    return Translation(COMMANDS.sub("", query))
