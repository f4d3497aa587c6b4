"""Text that describes a site and not the result."""

from typing import NamedTuple

import numpy as np

from clustering.arrays import Flags, distinct, flag, is_among, spans
from clustering.text.corpus import Corpus
from clustering.text.lexicon import is_english
from clustering.text.tokens import DASH_ID, END_ID
from clustering.text.vocabulary import CAPITALISED, DOMAIN

PASSAGE_LENGTH = 8
MIN_REPEATS = 6
MIN_REPEAT_SHARE = 0.015
DATELINE_SHARE = 0.25


class Boilerplate(NamedTuple):
    """Each has a flag for every token."""

    in_site_name: Flags
    in_stock_passage: Flags


def find_boilerplate(corpus: Corpus) -> Boilerplate:
    return Boilerplate(in_site_name(corpus), in_stock_passage(corpus) | in_dateline(corpus))


def in_site_name(corpus: Corpus) -> Flags:
    """Flag domain names, and the tokens after the last dash of a title."""
    flags: Flags = (corpus.vocabulary.form_traits & DOMAIN > 0)[corpus.tokens]
    marks = np.flatnonzero((corpus.tokens == END_ID) | (corpus.tokens == DASH_ID))
    last = np.flatnonzero((corpus.tokens[marks[:-1]] == DASH_ID) & (corpus.tokens[marks[1:]] == END_ID))
    last = last[corpus.in_title[marks[last]]]
    flags[spans(marks[last], marks[last + 1] - marks[last])] = True
    return flags


def in_dateline(corpus: Corpus) -> Flags:
    """Flag the place that a news story is filed from: a word or two with capitals, alone before a dash."""
    flags, dashes = np.zeros(len(corpus.tokens), bool), np.flatnonzero(corpus.tokens == DASH_ID)
    capitalised = corpus.vocabulary.form_traits & CAPITALISED > 0
    dashes = dashes[~corpus.in_title[dashes]]
    for length in (1, 2):
        dashes = dashes[capitalised[corpus.tokens[dashes - length]]]
        starts = dashes[corpus.terms[dashes - length - 1] < 0] - length
        flags[starts[:, None] + np.arange(length)] = True
    # A few may be anything, such as the name of a product.
    return flags & (len(distinct(corpus.token_document[flags])) > DATELINE_SHARE * corpus.size)


def site_names(corpus: Corpus) -> set[str]:
    """Return the words that also occur as a domain name, and are not ordinary English."""
    vocabulary = corpus.vocabulary
    domains = vocabulary.words(np.flatnonzero(vocabulary.form_traits & DOMAIN))
    names = {domain.removeprefix("www.").partition(".")[0] for domain in domains}
    return {name for name in names if not is_english(name)}


def in_stock_passage(corpus: Corpus) -> Flags:
    """Flag the tokens of passages that many snippets repeat word for word, such as a site's slogan."""
    flags = np.zeros(len(corpus.tokens), bool)
    count = len(flags) - PASSAGE_LENGTH
    if count <= 0:
        return flags
    tokens, hashes = corpus.tokens.astype(np.uint32), np.zeros(count, np.uint32)
    for step in range(PASSAGE_LENGTH):
        hashes *= np.uint32(0x9E3779B1)
        hashes += tokens[step : step + count]
    # A value that fills a run of `least` places in sorted order occurs that often.
    least, ordered = max(MIN_REPEATS, int(MIN_REPEAT_SHARE * corpus.size)), np.sort(hashes)
    repeated = ordered[least - 1 :][ordered[least - 1 :] == ordered[: max(count - least + 1, 0)]]
    if len(repeated):
        stock = distinct(repeated)
        starts = np.flatnonzero(flag(stock >> 16, 1 << 16)[hashes >> 16])  # Few get past their first half.
        starts = starts[is_among(hashes[starts], stock)]
        flags[starts[:, None] + np.arange(PASSAGE_LENGTH)] = True
    return flags & ~corpus.in_title
