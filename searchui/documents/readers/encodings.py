"""Guesses a file's encoding."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

# What Windows, Excel and Unix tools write. Rarer code pages would only invite wrong guesses.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp932", "cp949", "gb18030", "big5"]
BLOCK_BYTES = 1 << 20
STRAYS = "sheaf-strays"


class Guess(NamedTuple):
    name: str
    strays: int = 0  # bytes that do not belong in a file of UTF-8


def as_western(error: UnicodeError) -> tuple[str, int]:
    """A stray byte is most often a letter or a quote that was pasted in on Windows."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(STRAYS, as_western)


def guess_encoding(file: BinaryIO) -> Guess:
    if is_wide_or_binary(start := next(blocks(file), b"")):
        return detected(start)
    try:
        for block in blocks(file):
            block.decode()
    except UnicodeDecodeError:
        return despite_strays(file)
    return Guess("utf-8")


def blocks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    while block := file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES):  # to end on a whole character
        yield block


def despite_strays(file: BinaryIO) -> Guess:
    """chardet rules out UTF-8 at the first stray byte, so it gets only the files that are not mostly that."""
    sample = b""
    letters = strays = 0
    for block in blocks(file):
        text = block.decode(errors="ignore")
        letters += len(text) - len(text.encode("ascii", "ignore"))
        strays += len(block) - len(text.encode())
        sample = sample or (block if strays else b"")
    # In other encodings, a few pairs of bytes pass for UTF-8 by chance.
    return Guess("utf-8", strays) if letters >= 3 * strays - 2 else detected(sample)


def is_wide_or_binary(block: bytes) -> bool:
    """Whether it is UTF-16, UTF-32 or no text at all. A database may leave a zero byte or two in any text."""
    return (
        block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or block.count(0) > 2 + len(block) / 1000
    )


def detected(sample: bytes) -> Guess:
    import chardet  # slow to import, and most files are UTF-8

    guess = chardet.detect(sample, max_bytes=len(sample), include_encodings=ENCODINGS)
    return Guess(codecs.lookup(guess["encoding"] or "utf-8").name)
