"""The rules by which two records are one work, perhaps one work, or two. docs/duplicates.md explains them."""

from enum import IntEnum

from searchui.documents.duplicates.pairs import MOST_YEARS, Pair
from searchui.documents.duplicates.titles import Likeness


class Proof(IntEnum):
    """Why two records are one work, the surest first."""

    IDENTIFIER_AND_TITLE = 1
    IDENTIFIER = 2
    PLACE_AND_TITLE = 3
    PLACE = 4
    DESCRIPTION = 5
    ADDRESS = 6


def proof_of(pair: Pair) -> Proof | None:
    if not pair.are_references or False in pair.identifiers.values() or pair.are_companions:
        return None
    if pair.identifiers and (proof := by_identifier(pair)):
        return proof
    if pair.title is None:
        return None
    return by_place(pair) if pair.place else by_range(pair) or by_description(pair)


def by_identifier(pair: Pair) -> Proof | None:
    """A PMID or an arXiv number names one work. A DOI may also be a book's or a supplement's."""
    if pair.title is None:
        return None if False in (pair.authors, pair.pages, pair.abstract) else Proof.IDENTIFIER
    if pair.identifiers.keys() != {"doi"}:
        return Proof.IDENTIFIER_AND_TITLE if pair.share_words or pair.authors else None
    enough: bool | None
    if pair.title is Likeness.SAME:
        if pair.authors is False:  # letters and their reply share a title and a DOI
            enough = pair.is_long or (pair.is_telling and pair.abstract)
        else:
            enough = pair.is_telling or pair.pages is not False
        return Proof.IDENTIFIER_AND_TITLE if enough else None
    if pair.one.title.parts != pair.other.title.parts or False in (pair.authors, pair.pages):
        return None
    if pair.title is Likeness.EXTENDED:
        lacks_subtitle = (pair.authors or pair.is_telling) and pair.is_shortened
        enough = pair.own_pages or pair.abstract or (lacks_subtitle and pair.abstract is None)
    else:
        retitled = pair.share_words and (pair.abstract or pair.is_preprint)
        enough = pair.is_same_paper or (pair.authors and (pair.is_translated or retitled))
    return Proof.IDENTIFIER if enough else None


def by_place(pair: Pair) -> Proof | None:
    """Letters and a meeting's abstracts share pages, so only a longer paper's title may differ."""
    if not pair.is_telling and pair.issue is False:
        return None
    if pair.title is Likeness.SAME:
        if pair.authors or (pair.is_telling and pair.authors is None):
            return Proof.PLACE_AND_TITLE
        enough = pair.own_pages and pair.venue and (pair.authors is None or pair.is_long)
    elif pair.title is Likeness.EXTENDED:
        enough = pair.own_pages and (pair.authors or (pair.authors is None and pair.is_telling))
    else:
        enough = pair.share_words and pair.is_same_paper and False not in (pair.issue, pair.abstract)
    return Proof.PLACE if enough else None


def by_range(pair: Pair) -> Proof | None:
    """With the same title, authors and pages, one of year, volume and venue may be wrong or missing."""
    if not (pair.title is Likeness.SAME and pair.is_telling and pair.same_range and pair.authors):
        return None
    if pair.abstract is False:
        return None
    if pair.years:
        enough = pair.venue and (pair.volume or (pair.volume is None and pair.years == 1))
    else:
        enough = pair.venue or pair.volume is not False
    return Proof.PLACE if enough else None


def by_description(pair: Pair) -> Proof | None:
    """For records of which one lacks its volume or its pages."""
    lacks_subtitle = pair.title is Likeness.EXTENDED and pair.abstract and pair.volume and pair.is_shortened
    if not (pair.title is Likeness.SAME or lacks_subtitle) or False in (pair.authors, pair.abstract):
        return None
    same_volume = pair.authors and pair.venue and pair.volume and not pair.may_be_updates
    is_known = pair.is_telling or pair.abstract or (same_volume and pair.fewest_words > 2)
    if pair.is_preprint:
        enough = pair.authors and pair.is_telling and pair.years <= MOST_YEARS
    elif pair.disagree or not (is_known or pair.are_monographs):
        return None
    elif pair.years:
        enough = pair.years == 1 and (
            same_volume or (pair.is_online_first and pair.authors and pair.abstract)
        )
    elif pair.authors:
        enough = pair.volume or pair.abstract or ((pair.dated or pair.venue) and not pair.are_days_apart)
    else:
        enough = pair.abstract or (pair.venue and pair.volume)
    return Proof.DESCRIPTION if enough else None


def share_address(pair: Pair) -> bool:
    """For hits of a search, where an address is a page, unless it is a book's with several chapters."""
    address = pair.one.keys.get("url")
    if not address or address != pair.other.keys.get("url") or False in pair.identifiers.values():
        return False
    described = all(each.record.identifiers.get("doi") or each.authors for each in (pair.one, pair.other))
    if "arxiv" in pair.identifiers or not (pair.are_references and described):
        return True
    return not pair.are_companions and pair.title in (None, Likeness.SAME)


def contradict(pair: Pair, proof: Proof) -> bool:
    """Whether the two must stay apart, even if such a proof links each to a third."""
    if False in pair.identifiers.values():
        return True
    if not pair.are_references or proof_of(pair) or (proof is Proof.ADDRESS and share_address(pair)):
        return False
    if pair.are_companions or False in (pair.authors, pair.pages):
        return True
    if pair.identifiers.keys() - {"doi"} or (pair.is_preprint and pair.share_words):
        return False
    if pair.title in (Likeness.DIFFERENT, Likeness.SIMILAR):
        return not (pair.own_pages and pair.share_words)
    # An online-first copy has another year than the rest, which a better proof outweighs.
    are_placed = pair.one.is_placed and pair.other.is_placed
    if proof < (Proof.PLACE_AND_TITLE if are_placed else Proof.DESCRIPTION):
        return False
    return not pair.place and (pair.disagree or pair.years > 0)


def is_doubtful(pair: Pair) -> bool:
    """Whether a pair that nothing proves to be one work is worth a person's time."""
    if not pair.are_references or not (pair.share_words or pair.own_pages) or pair.years > MOST_YEARS:
        return False
    together = (pair.place or any(pair.identifiers.values())) and pair.pages is not False
    if pair.are_companions:  # one database may leave out the "Erratum" or "Reply" that another adds
        same_part = pair.one.title.parts == pair.other.title.parts
        return together and same_part and pair.share_words and pair.authors is not False
    alike = pair.title in (Likeness.SAME, Likeness.EXTENDED) and pair.is_telling
    if together:
        return alike or (bool(pair.authors) and pair.issue is not False)
    if False in pair.identifiers.values() and pair.pages is False:
        return False  # plainly two publications
    if alike and pair.title is Likeness.SAME:
        return pair.authors or (pair.authors is None and not pair.years)
    is_near = alike or (pair.title is Likeness.SAME and pair.fewest_words > 1)
    return is_near and bool(pair.authors) and not pair.disagree and not pair.years


def likelihood(pair: Pair) -> int:
    """The fields that agree, less those that do not. It serves only to order the doubtful pairs."""
    fields = [pair.authors, pair.venue, pair.volume, pair.pages, pair.abstract, pair.years == 0]
    fields += pair.identifiers.values()
    return (pair.title or 0) + fields.count(True) - fields.count(False)
