"""OpenAlex's syntax."""

import re

from searchui.sources.syntax import Translation


def translate(query: str) -> Translation:
    return Translation(re.sub(r"[*?]", " ", query))
