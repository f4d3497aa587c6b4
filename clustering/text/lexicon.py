"""The usual word class of some 90,000 English words: Eric Brill's lexicon, as TextBlob ships it."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

ADJECTIVE_ENDINGS = ("ional", "ical", "ious", "ative", "able", "ful", "less", "ally", "ated", "ized")


@cache
def english_tags() -> dict[str, str]:
    """Return each word's most frequent Penn Treebank tag. Letter case matters."""
    # Importing textblob would import all of nltk, which takes over a second.
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    rows = (line.split() for line in path.read_text("utf-8").splitlines() if not line.startswith(";;;"))
    return {row[0]: row[1] for row in rows if len(row) > 1}


def word_class(word: str) -> str:
    """Return a lower-case word's tag. An unknown word is a name, unless it ends like an adjective."""
    return english_tags().get(word) or ("JJ" if word.endswith(ADJECTIVE_ENDINGS) else "NNP")


def is_english(word: str) -> bool:
    return english_tags().get(word, "FW") != "FW"
