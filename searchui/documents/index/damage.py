"""Finds out whether an index's files are as they were written. Tantivy would search them regardless."""

import json
import struct
import zlib
from functools import lru_cache
from pathlib import Path

PARTS = ("idx", "pos", "term", "store", "fast", "fieldnorm")  # the files of a segment
BLOCK_BYTES = 1 << 20


class DamagedIndex(Exception):
    """Nothing is left from which to make it again."""


def is_sound(folder: Path, parts: tuple[str, ...] = PARTS) -> bool:
    try:
        segments = json.loads((folder / "meta.json").read_bytes())["segments"]
        names = [f"{each['segment_id'].replace('-', '')}.{part}" for each in segments for part in parts]
        found = {name: (folder / name).stat() for name in names}
        return all(is_whole(folder / name, it.st_size, it.st_ctime_ns) for name, it in found.items())
    except (OSError, ValueError, LookupError, TypeError, AttributeError, struct.error):
        return False


@lru_cache(maxsize=4096)
def is_whole(path: Path, size: int, changed: int) -> bool:
    """Each file ends with JSON that holds its checksum, the JSON's length and four more bytes.

    A process reads it again only when it has `changed`.
    """
    with path.open("rb") as file:
        file.seek(size - 8)
        [footer] = struct.unpack("<I", file.read(4))
        file.seek(left := size - 8 - footer)
        written, checksum = json.loads(file.read(footer))["crc"], 0
        file.seek(0)
        while block := file.read(min(left, BLOCK_BYTES)):
            checksum, left = zlib.crc32(block, checksum), left - len(block)
    return bool(checksum == written)
