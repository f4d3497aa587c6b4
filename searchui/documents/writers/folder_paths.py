"""How an export names a subfolder: "Cats > Habitat"."""

import re
from collections.abc import Iterable

SEPARATOR = " > "
# A ">" that stands alone in a label gets a backslash, and so does one that has backslashes already.
LONE_SIGN = re.compile(r"(?<![^ ])(?=\\*>(?![^ ]))")
ESCAPE = re.compile(r"(?<![^ ])\\(?=\\*>(?![^ ]))")


def path_of(labels: Iterable[str]) -> str:
    return SEPARATOR.join(LONE_SIGN.sub(r"\\", label) for label in labels)


def labels_in(path: str) -> list[str]:
    return [ESCAPE.sub("", part) for part in path.split(SEPARATOR)]
