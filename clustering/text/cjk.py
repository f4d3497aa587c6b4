"""Word boundaries in Chinese and Japanese, which are written without spaces."""

import re

HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
RUN = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}]+")
KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
ONLY_HIRAGANA = re.compile(f"[{HIRAGANA}]+")

# Japanese changes script at most word boundaries. Compounds are mostly made of pairs of kanji, and
# the phrase finder joins again what belongs together. A lone kanji keeps a noun's ending, as in 握り.
JAPANESE_WORD = re.compile(
    f"[{KATAKANA}]+|[{HAN}]{{3}}(?![{HAN}])|[{HAN}]{{2}}|[{HAN}][りきちみびぎけげめれ]?|[{HIRAGANA}]+"
)


def space_words(text: str, mostly_japanese: bool) -> str:
    """Put spaces around each Chinese or Japanese word."""
    if mostly_japanese or KANA.search(text):
        return JAPANESE_WORD.sub(r" \g<0> ", text)
    import rjieba  # Its dictionary is worth loading only for Chinese text.

    return RUN.sub(lambda run: f" {' '.join(rjieba.cut(run[0]))} ", text)


def join_words(words: list[str]) -> str:
    """Join with spaces, but not after a hyphen or between Chinese or Japanese words."""
    text = words[0]
    for word in words[1:]:
        tight = text.endswith("-") or (RUN.match(text[-1]) and RUN.match(word))
        text += word if tight else f" {word}"
    return text
