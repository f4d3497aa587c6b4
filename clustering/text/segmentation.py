"""Word boundaries in scripts that are written without spaces.

Each library is imported for the first text that needs it, since its dictionary is large.
"""

from clustering.text.scripts import CJK_RUN, KANA, TSHEG, UNSPACED_RUN


def space_words(text: str, japanese: bool = False) -> str:
    """Put spaces around each word of such a script."""
    by_jieba = not japanese and is_simplified_chinese(text)
    return UNSPACED_RUN.sub(lambda run: f" {' '.join(split_run(run[0], by_jieba))} ", text)


def is_simplified_chinese(text: str) -> bool:
    letters = "".join(CJK_RUN.findall(text))
    # GB 2312 holds the simplified characters only. A rare name may lie outside it.
    return not KANA.search(letters) and letters.encode("gb2312", "replace").count(b"?") <= len(letters) // 20


def split_run(run: str, by_jieba: bool) -> list[str]:
    if TSHEG in run:  # ICU has no Tibetan dictionary. The phrase finder joins the syllables again.
        return run.replace(TSHEG, f"{TSHEG} ").split()
    if by_jieba and CJK_RUN.fullmatch(run):  # ICU cuts common words such as 互联网 into single characters.
        import rjieba

        return list(rjieba.cut(run))
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "und"))
