"""Carrot2's word and label filters. They run on RE2, whose time is linear in the text."""

import re
import time
from collections.abc import Iterable, Sequence
from itertools import product

import re2

from clustering import Document
from clustering.options import MAX_ENTRY_LENGTH, MAX_LIST_ENTRIES
from searchui.api.carrot2.parameters import Filter
from searchui.documents.markup import one_line
from searchui.limits import Refused

MAX_REGEXP_CHARACTERS = 5_000
MAX_SECONDS = 5

GLOB_TOKEN = re.compile(r"""\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(\S+))(?!\S)""")
WILDCARDS = {"*": "*", "*?": "*", "+": "+", "+?": "+", "?": ""}  # how often any word repeats
SIMPLE_GLOB = re.compile(r"(\*\?? )?(\w+(?: \w+)*)( \*\??)?")
WORD = re.compile(r"\w+")


class Matcher:
    def __init__(self, filters: Sequence[Filter]) -> None:
        self.exact = [entry for each in filters for entry in each.exact or ()]
        self.globs = list(filter(is_legal, globs_of(filters)))
        regexps = [entry for each in filters for entry in each.regexp or ()]
        if len(self.exact) + len(self.globs) > MAX_LIST_ENTRIES:
            raise Refused(f"Filters of one kind take at most {MAX_LIST_ENTRIES:,} entries in all.")
        if sum(len(entry) + 1 for entry in regexps) > MAX_REGEXP_CHARACTERS:
            raise Refused(f"Filters of one kind take at most {MAX_REGEXP_CHARACTERS:,} characters of regexp.")
        self.literals = set(self.exact)
        self.glob = compiled(map(translated, self.globs))
        self.regexp = compiled(regexps)

    def matches(self, text: str) -> bool:
        return bool(
            text in self.literals
            or (self.glob and self.glob.fullmatch(f"{text} "))
            or (self.regexp and self.regexp.search(text))
        )

    def stop_words(self, documents: Sequence[Document]) -> list[str]:
        """The exact entries, and the documents' words that a pattern matches."""
        found = set(self.exact)
        if self.glob or self.regexp:
            texts = (f"{each.title} {each.snippet}".lower() for each in documents)
            words = {word[0] for text in texts for word in WORD.finditer(text)}
            deadline = time.monotonic() + MAX_SECONDS
            for word in words:
                if len(word) <= MAX_ENTRY_LENGTH and not word.isdigit() and self.matches(word):
                    found.add(word)
                if len(found) > MAX_LIST_ENTRIES:
                    raise Refused(f"wordFilters match more than the limit of {MAX_LIST_ENTRIES:,} words.")
                if time.monotonic() > deadline:
                    raise Refused(f"wordFilters take longer than the limit of {MAX_SECONDS} s.")
        return sorted(found)

    def stop_labels(self) -> list[str]:
        """Those entries that our stop labels can express. Their * stands for text, and a glob's for words."""
        labels = [entry for entry in self.exact if "*" not in entry]
        for glob in filter(None, map(SIMPLE_GLOB.fullmatch, self.globs)):
            before, words, after = glob.groups()
            labels += map(
                "".join, product(["", "* "] if before else [""], [words], ["", " *"] if after else [""])
            )
        return labels


def globs_of(filters: Sequence[Filter]) -> list[str]:
    return [one_line(entry) for each in filters for entry in each.glob or () if one_line(entry)]


def is_legal(glob: str) -> bool:
    """It has a word, its wildcards stand alone, and its quotes come in pairs. Carrot2 skips the others."""
    words = [bare for _, _, bare in GLOB_TOKEN.findall(glob) if bare not in WILDCARDS]
    return bool(words) and not any(re.search(r"""^'|["*]""", re.sub(r"\\.", "_", word)) for word in words)


def translated(glob: str) -> str:
    """A glob as a pattern for words that each end in a space."""
    parts = []
    for double, single, bare in GLOB_TOKEN.findall(glob):
        if bare in WILDCARDS:
            parts.append(rf"(?:\S+ ){WILDCARDS[bare]}")
            continue
        if bare.startswith("{"):
            raise Refused(f"The glob “{glob}” cannot be used, as Sheaf has no {{types}} of word.")
        word = re2.escape(re.sub(r"\\(.)", r"\1", double or single or bare))
        parts.append(f"(?i:{word}) " if bare else f"{word} ")
    return "".join(parts)


def compiled(patterns: Iterable[str]) -> "re2._Regexp | None":
    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    either = "|".join(f"(?:{pattern})" for pattern in patterns)
    try:
        return re2.compile(either, options) if either else None
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")[:200]
        raise Refused(
            f"A filter cannot be used ({reason}). A regexp has RE2's syntax: no lookaround or backreference."
        ) from error
    finally:
        re2.purge()  # or its cache would keep 128 clients' patterns, at megabytes each
