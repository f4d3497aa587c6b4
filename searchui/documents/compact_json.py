"""JSON for a large list of records. Storing it makes several copies, so its size decides the memory."""

import json
import re
from typing import Any

# UTF-8 cannot hold half of a pair, and one emoji makes Python take four bytes for every character.
STILL_ESCAPED = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]+")
UNESCAPED = json.JSONEncoder(ensure_ascii=False, check_circular=False)


class CompactList(json.JSONEncoder):
    def encode(self, items: Any) -> str:
        return f"[{', '.join(map(compact, items))}]"


def compact(item: object) -> str:
    """Leaves letters as they are, where an escape would take six bytes."""
    text = UNESCAPED.encode(item)
    return text if text.isascii() or is_narrow(text) else STILL_ESCAPED.sub(escaped, text)


def is_narrow(text: str) -> bool:
    """Whether STILL_ESCAPED would find nothing, which it takes four times as long to tell."""
    return len(text.encode("utf-16-le", "backslashreplace")) == 2 * len(text)


def escaped(found: re.Match[str]) -> str:
    return json.dumps(found[0])[1:-1]
