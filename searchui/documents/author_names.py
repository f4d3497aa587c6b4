"""Takes an author's name apart, however a database wrote it."""

import re

PARTICLES = frozenset("al bin da das de del della den der di dos du el la le ten ter van von zu".split())
OF_A_GROUP = frozenset(
    """and association centre center collaboration collaborators committee consortium council department for
    foundation group institute investigators network of organisation organization society team the
    university academy agency board bureau commission ministry nations office project study trial
    company corporation federation health hospital inc panel program programme research services""".split()
)
SUFFIX = r"(?:Jr|Sr|II|III|IV|2nd|3rd|4th)\.?"
LAST_SUFFIX = re.compile(r" (?:Jr\.?|Sr\.?|2nd|3rd|4th)$")  # with no comma before it, II may be initials
NO_PERSON = re.compile(r"[\d,&(:]|\bet al\b")
MOST_WORDS, MOST_INITIALS = 5, 3


def short_name(author: str) -> str:
    """“Smith, Jane A.”, “Smith JA” and “Jane Smith” are all “Smith J”. A group's name stays whole."""
    family, given = family_and_given(author)
    initial = next(filter(str.isalpha, given), "").upper()
    return f"{family.title() if family.isupper() else family} {initial}" if initial.isupper() else author


def family_first(author: str) -> str:
    """“Family, Given”, by which reference managers tell a person from a group. A group's name stays whole."""
    bare = LAST_SUFFIX.sub("", author)
    family, given = family_and_given(bare)
    # A script without capitals may put the family name first.
    if NO_PERSON.search(bare) or not given[:1].isupper():
        return author
    return f"{family}, {given}" + (f",{author[len(bare) :]}" if author != bare else "")


def family_and_given(author: str) -> tuple[str, str]:
    """From “van Dam, Jan”, “van Dam JA” or “Jan van Dam”. A group has no given name."""
    family, comma, given = LAST_SUFFIX.sub("", author).partition(",")
    words = family.split()
    is_long = max(len(words), len(given.split())) > MOST_WORDS
    if is_long or not words or OF_A_GROUP.intersection(author.lower().replace(",", " ").split()):
        return author, ""
    if comma:
        return family.strip(), given.strip()
    end = len(words)
    while end > 1 and is_initials(words[end - 1]):
        end -= 1
    if end < len(words):
        return " ".join(words[:end]), " ".join(words[end:])
    start = next((at for at, word in enumerate(words[1:], 1) if word.lower() in PARTICLES), end - 1)
    return " ".join(words[start:]), " ".join(words[:start])


def is_initials(word: str) -> bool:
    return word.isupper() and sum(map(str.isalpha, word)) <= MOST_INITIALS
