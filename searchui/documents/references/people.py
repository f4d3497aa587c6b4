"""Spells a name as "Family, Given", which is how reference managers tell a person from a group."""

import re

from searchui.documents.author_names import family_and_given

SUFFIX = re.compile(r" (?:Jr\.?|Sr\.?|2nd|3rd|4th)$")
NO_PERSON = re.compile(r"[\d,&(:]|\bet al\b")


def family_first(name: str) -> str:
    """From "Jan van Dam" or "van Dam JA". The name of a group stays as it is."""
    bare = SUFFIX.sub("", name)
    family, given = family_and_given(bare)
    # A script without capitals may put the family name first.
    if NO_PERSON.search(bare) or not given[:1].isupper():
        return name
    given = (
        bare.removesuffix(f" {family}") if bare.endswith(f" {family}") else bare.removeprefix(f"{family} ")
    )
    return f"{family}, {given}" + (f",{name[len(bare) :]}" if name != bare else "")
