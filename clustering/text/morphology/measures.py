"""Words for dates, amounts and units in any language, from ICU's locale data. They name no subject."""

import re
from datetime import UTC, datetime
from functools import cache

from clustering.text.morphology import korean
from clustering.text.morphology.clitics import PREFIXES, without_prefix
from clustering.text.morphology.dictionary import lemma
from clustering.text.scripts import MARKS, normalise
from clustering.text.spelling import word_key

UNITS = "year month week day hour minute percent meter kilometer mile".split()
# One of each plural class that languages have
COUNTS = (1, 2, 5)
LETTERS = re.compile(rf"(?:[^\W\d_]|[{MARKS}])+")


@cache
def measures(code: str) -> frozenset[str]:
    from icu4py.messageformat import MessageFormat

    days = [datetime(2001, month, 15, tzinfo=UTC) for month in range(1, 13)]  # every weekday is among them
    dates = MessageFormat("{day, date, LLLL MMMM EEEE}", code)
    units = MessageFormat(
        " ".join(f"{{n, number, ::unit/{unit} unit-width-full-name}}" for unit in UNITS), code
    )
    large = MessageFormat("{n, number, ::compact-long}", code)
    spelt = MessageFormat("{n, spellout}", code)
    texts = [dates.format({"day": day}) for day in days]
    texts += [units.format({"n": count}) for count in COUNTS]
    texts += [large.format({"n": count * 1000**power}) for count in COUNTS for power in (1, 2, 3)]
    texts += [spelt.format({"n": number}) for number in range(2, 11)]
    words = [word_key(word) for word in LETTERS.findall(normalise(" ".join(texts)))]
    return frozenset(base_form(word, code) for word in words)


def base_form(word: str, code: str) -> str:
    """Stems would not do: too many other words share them."""
    if code == "ko":
        return korean.stem(word)
    if code in PREFIXES:
        return without_prefix(word, code)
    return (lemma(word, code) or word).lower()


def is_measure(word: str, code: str) -> bool:
    return base_form(word, code) in measures(code)
