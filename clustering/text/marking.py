"""Find a folder's words again in a text as it was written, to mark them."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from clustering.text.morphology import korean
from clustering.text.morphology.clitics import without_prefix
from clustering.text.scripts import ARABIC, CJK_RUN, HANGUL, HEBREW, TSHEG, UNSPACED_RUN
from clustering.text.segmentation import split_run
from clustering.text.spelling import lower_case, plain_spellings, runs_with, word_key
from clustering.text.tokens import COMPOUND_PART, ELISION, RUN_ON_SENTENCE, WORD

Span = tuple[int, int]

ATTACHING = re.compile(f"(?P<ko>[{HANGUL}])|(?P<ar>[{ARABIC}])|(?P<he>[{HEBREW}])")


def find_words(text: str, words: Iterable[str]) -> list[Span]:
    """Return the (start, end) spans of `words` in `text`, in order and apart.

    Letter case, particles and prefixes do not count, and a word without its accents is the same word.
    """
    return WordFinder(words).spans(text)


def bare_word(form: str) -> str:
    word = word_key(form)
    script = None if word.isascii() else ATTACHING.match(word[-1])
    if not script or not script.lastgroup:
        return word
    return korean.stem(word) if script.lastgroup == "ko" else without_prefix(word, script.lastgroup)


class WordFinder:
    """`find_words` for many texts."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = {bare_word(part) for word in words for part in word.split()}
        self.plain = {spelling for word in self.words for spelling in plain_spellings(word)}
        self.unspaced = [word for word in self.words if UNSPACED_RUN.match(word)]

    def runs_to_read(self, text: str) -> Collection[int]:
        """Return places in `text.split(" ")`. In the other runs, `spans` would find nothing."""
        return runs_with(self.plain, text, plain_spellings(lower_case(text)))

    def spans(self, text: str) -> list[Span]:
        merged: list[Span] = []
        for start, end in sorted([*self.spaced_spans(text), *self.unspaced_spans(text)]):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged

    def spaced_spans(self, text: str) -> Iterator[Span]:
        spaced = UNSPACED_RUN.sub(lambda run: " " * len(run[0]), RUN_ON_SENTENCE.sub(" ", text))
        for match in WORD.finditer(spaced):
            form = ELISION.sub("", match[0])
            start = match.end() - len(form)
            for part in COMPOUND_PART.split(form):
                # Two words with different accents stay apart, as Vietnamese needs.
                word = bare_word(part)
                if (
                    word in self.words
                    or word in self.plain
                    or not self.words.isdisjoint(plain_spellings(word))
                ):
                    yield start, start + len(part.rstrip("-"))
                start += len(part)

    def unspaced_spans(self, text: str) -> Iterator[Span]:
        for run in UNSPACED_RUN.finditer(text) if self.unspaced else ():
            spans = [each.span() for word in self.unspaced for each in re.finditer(re.escape(word), run[0])]
            if spans and not CJK_RUN.search(run[0]):  # In an alphabet, a short word is part of many others.
                words = split_run(run[0], by_jieba=False)
                starts = list(accumulate(map(len, words), initial=0))
                ends = {start + len(word.rstrip(TSHEG)) for start, word in zip(starts, words, strict=False)}
                bounds = set(starts)
                spans = [(start, end) for start, end in spans if start in bounds and end in ends]
            yield from ((run.start() + start, run.start() + end) for start, end in spans)
