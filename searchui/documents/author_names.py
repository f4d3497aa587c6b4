"""One short spelling for an author, however a database wrote the name."""

PARTICLES = frozenset("al bin da das de del della den der di dos du el la le ten ter van von zu".split())
OF_A_GROUP = frozenset(
    """and association centre center collaboration collaborators committee consortium council department for
    foundation group institute investigators network of organisation organization society team the
    university academy agency board bureau commission ministry nations office project study trial
    company corporation federation health hospital inc panel program programme research services""".split()
)
MOST_WORDS, MOST_INITIALS = 5, 3


def short_name(author: str) -> str:
    """“Smith, Jane A.”, “Smith JA” and “Jane Smith” are all “Smith J”. A group's name stays whole."""
    family, given = family_and_given(author)
    initial = next(filter(str.isalpha, given), "").upper()
    return f"{family.title() if family.isupper() else family} {initial}" if initial.isupper() else author


def family_and_given(author: str) -> tuple[str, str]:
    words = author.replace(",", " ").split()
    if not 1 < len(words) <= MOST_WORDS or OF_A_GROUP.intersection(map(str.lower, words)):
        return author, ""
    if "," in author:
        family, _, given = author.partition(",")
        return family.strip(), given
    end = len(words)
    while end > 1 and is_initials(words[end - 1]):
        end -= 1
    if end < len(words):
        return " ".join(words[:end]), words[end]
    start = next((at for at, word in enumerate(words[1:], 1) if word.lower() in PARTICLES), end - 1)
    return " ".join(words[start:]), words[0]


def is_initials(word: str) -> bool:
    return word.isupper() and sum(map(str.isalpha, word)) <= MOST_INITIALS
