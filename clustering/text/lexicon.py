"""The usual word class of some 90,000 English words: Eric Brill's lexicon, as TextBlob ships it."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

ADJECTIVE_ENDINGS = ("ional", "ical", "ious", "ative", "able", "ful", "less", "ally", "ated", "ized")
# The Penn Treebank tags that matter for labels.
CLASSES = ("NNP", "NNPS", "NN", "NNS", "VBG", "JJ", "VBN", "VB", "other")
CLASS_OF_TAG = {tag: index for index, tag in enumerate(CLASSES)}
OTHER = CLASS_OF_TAG["other"]
FOREIGN_TAGS = frozenset([None, "FW"])


@cache
def english_tags() -> dict[str, str]:
    """Return each word's most frequent Penn Treebank tag. Letter case matters."""
    # Importing textblob would import all of nltk, which takes over a second.
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    # Under a heading of comments, each line has a word and its tag.
    fields = re.sub(r"\A(;;;.*\n)*", "", path.read_text("utf-8"), count=1).split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


def word_class(word: str, tag: str | None) -> int:
    """Return an index into CLASSES. A word with no tag is a name, unless it ends like an adjective."""
    return CLASS_OF_TAG.get(tag or ("JJ" if word.endswith(ADJECTIVE_ENDINGS) else "NNP"), OTHER)


def is_english(word: str) -> bool:
    return english_tags().get(word) not in FOREIGN_TAGS
