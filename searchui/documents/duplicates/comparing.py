"""The rules by which two records are one work, perhaps one work, or two. docs/duplicates.md explains them."""

from enum import IntEnum
from functools import cached_property

from searchui.documents.duplicates.copies import Copy
from searchui.documents.duplicates.names import same_authors, same_venue
from searchui.documents.duplicates.places import fill_pages, numbered_anew, same_number, same_pages
from searchui.documents.duplicates.titles import Likeness, is_bracketed, is_shortened, likeness

MOST_YEARS = 2  # between a paper's first appearance and its issue


class Proof(IntEnum):
    """Why two records are one work, the surest first."""

    IDENTIFIER = 1
    IDENTIFIER_ALONE = 2
    PLACE = 3
    PLACE_ALONE = 4
    DESCRIPTION = 5
    ADDRESS = 6


class Pair:
    """What two records agree on. Each field's answer is True, False, or None where one does not say."""

    def __init__(self, one: Copy, other: Copy) -> None:
        self.one, self.other = one, other
        ours, theirs = one.identifiers, other.identifiers
        self.identifiers = {scheme: ours[scheme] == theirs[scheme] for scheme in ours if scheme in theirs}
        self.are_references = one.is_reference and other.is_reference

    def proof(self) -> Proof | None:
        if not self.are_references or False in self.identifiers.values() or self.are_companions:
            return None
        if self.identifiers and (proof := self.by_identifier()):
            return proof
        if self.title is None:
            return None
        return self.by_place() if self.place else self.by_description()

    def by_identifier(self) -> Proof | None:
        """A PMID or an arXiv number names one work. A DOI may also be a book's or a supplement's."""
        if self.title is None:
            return None if self.pages is False else Proof.IDENTIFIER_ALONE
        if self.identifiers.keys() != {"doi"}:
            return Proof.IDENTIFIER if self.title or self.authors else None
        if self.title is Likeness.SAME:
            if self.authors is False:  # letters and their reply share a title and a DOI
                return Proof.IDENTIFIER if self.is_long or (self.is_telling and self.abstract) else None
            return Proof.IDENTIFIER if self.is_telling or self.pages is not False else None
        if self.one.title.parts != self.other.title.parts or False in (self.authors, self.pages):
            return None
        if self.title is Likeness.EXTENDED:
            lacks_subtitle = (self.authors or self.is_telling) and self.is_shortened
            enough = self.own_pages or self.abstract or (lacks_subtitle and self.abstract is None)
        else:
            retitled = self.title and (self.abstract or self.is_preprint)
            enough = self.is_same_paper or (self.authors and (self.is_translated or retitled))
        return Proof.IDENTIFIER_ALONE if enough else None

    def by_place(self) -> Proof | None:
        """Letters and a meeting's abstracts share pages, so only a longer paper's title may differ."""
        if not self.is_telling and self.issue is False:
            return None
        if self.title is Likeness.SAME:
            if self.authors or (self.is_telling and self.authors is None):
                return Proof.PLACE
            enough = self.own_pages and self.venue and (self.authors is None or self.is_long)
        elif self.title is Likeness.EXTENDED:
            enough = self.own_pages and (self.authors or (self.authors is None and self.is_telling))
        else:
            enough = self.title and self.is_same_paper and False not in (self.issue, self.abstract)
        return Proof.PLACE_ALONE if enough else None

    def by_description(self) -> Proof | None:
        """One of the two lacks its volume or its pages."""
        if self.title is not Likeness.SAME or self.authors is False or self.abstract is False:
            return None
        if self.is_preprint:
            enough = self.authors and self.is_telling and self.years <= MOST_YEARS
        elif self.disagree or not (self.is_telling or self.abstract):
            return None
        elif self.years:
            enough = self.years == 1 and self.is_online_first and self.authors and self.abstract
        elif self.authors:
            enough = self.volume or self.abstract or ((self.dated or self.venue) and not self.are_days_apart)
        else:
            enough = self.abstract or (self.venue and self.volume)
        return Proof.DESCRIPTION if enough else None

    def share_address(self) -> bool:
        """For hits of a search, where an address is a page, unless it is a book's with several chapters."""
        address = self.one.keys.get("url")
        if not address or address != self.other.keys.get("url") or False in self.identifiers.values():
            return False
        described = all(each.record.identifiers.get("doi") or each.authors for each in (self.one, self.other))
        if "arxiv" in self.identifiers or not (self.are_references and described):
            return True
        return not self.are_companions and self.title in (None, Likeness.SAME)

    def contradict(self, proof: Proof) -> bool:
        """Whether they must stay apart, even if such a proof links each to a third."""
        if False in self.identifiers.values():
            return True
        if not self.are_references or self.proof():
            return False
        if self.are_companions or False in (self.authors, self.pages):
            return True
        if self.identifiers.keys() - {"doi"} or (self.is_preprint and self.title):
            return False
        if self.title in (Likeness.DIFFERENT, Likeness.SIMILAR):
            return not (self.own_pages and self.title)
        # An online-first copy has another year than the rest, which a better proof outweighs.
        are_placed = self.one.is_placed and self.other.is_placed
        if proof < (Proof.PLACE if are_placed else Proof.DESCRIPTION):
            return False
        return not self.place and (self.disagree or self.years > 0)

    def doubt(self) -> int:
        """How much speaks for one work where nothing proves it, or 0 if it is not worth a person's time."""
        if not self.are_references or self.title is None or self.years > MOST_YEARS or not self.is_plausible:
            return 0
        fields = [self.authors, self.venue, self.volume, self.pages, self.abstract, self.years == 0]
        fields += self.identifiers.values()
        return 1 + self.title + sum(2 if each else each is None for each in fields) - len(self.identifiers)

    @property
    def is_plausible(self) -> bool:
        together = (self.place or any(self.identifiers.values())) and self.pages is not False
        if self.are_companions:  # one database may leave out the "Erratum" or "Reply" that another adds
            same_part = self.one.title.parts == self.other.title.parts
            return bool(together and same_part and self.title and self.authors is not False)
        alike = self.title in (Likeness.SAME, Likeness.EXTENDED) and self.is_telling
        if together:
            return bool(
                alike or (self.authors and self.issue is not False and (self.title or self.own_pages))
            )
        if False in self.identifiers.values() and self.pages is False:
            return False  # plainly two publications
        if alike and self.title is Likeness.SAME:
            return bool(self.authors or (self.authors is None and not self.years))
        is_near = alike or (self.title is Likeness.SAME and len(self.one.title.words) > 1)
        return bool(is_near and self.authors and not self.disagree and not self.years)

    @cached_property
    def are_companions(self) -> bool:
        """A paper and its correction, a comment and the reply, or parts 1 and 2."""
        ours, theirs = self.one.title, self.other.title
        if ours.parts and theirs.parts and ours.parts != theirs.parts:
            return True
        if ours.notice == theirs.notice or not ours.forms or not theirs.forms:
            return False
        return not (self.identifiers.get("pmid") or (self.identifiers and self.authors and self.own_pages))

    @cached_property
    def title(self) -> Likeness | None:
        ours, theirs = self.one.title, self.other.title
        return likeness(ours, theirs) if ours.forms and theirs.forms else None

    @property
    def is_telling(self) -> bool:
        return self.one.title.is_telling and self.other.title.is_telling

    @property
    def is_shortened(self) -> bool:
        short, long = sorted((self.one, self.other), key=lambda copy: len(copy.title.forms[0]))
        return is_shortened(short.record.title, long.record.title)

    @property
    def is_translated(self) -> bool:
        """MEDLINE puts its translation of a title in brackets."""
        return is_bracketed(self.one.record.title) != is_bracketed(self.other.record.title)

    @cached_property
    def authors(self) -> bool | None:
        return same_authors(self.one.authors, self.other.authors)

    @property
    def venue(self) -> bool | None:
        return same_venue(self.one.record.venue, self.other.record.venue)

    @property
    def volume(self) -> bool | None:
        return same_number(self.one.volume, self.other.volume)

    @property
    def issue(self) -> bool | None:
        return same_number(self.one.issue, self.other.issue)

    @cached_property
    def pages(self) -> bool | None:
        ours, theirs = self.one.final_pages, self.other.final_pages
        if numbered_anew(ours, theirs) and self.title is Likeness.SAME and self.is_telling and self.issue:
            return True
        return same_pages(ours, theirs)

    @property
    def own_pages(self) -> bool:
        return bool(self.pages) and fill_pages(self.one.pages, self.other.pages)

    @property
    def is_same_paper(self) -> bool:
        """Whatever the titles. A meeting's abstracts may all be given the pages of their session."""
        return bool(self.own_pages and self.authors) and "meeting" not in (self.one.genre, self.other.genre)

    @property
    def is_long(self) -> bool:
        """Longer than the letters that share a title."""
        return self.is_telling and all(
            each.pages and each.pages.length > 4 for each in (self.one, self.other)
        )

    @property
    def dated(self) -> bool:
        return self.one.year is not None and self.other.year is not None

    @property
    def years(self) -> int:
        ours, theirs = self.one.year, self.other.year
        return 0 if ours is None or theirs is None else abs(ours - theirs)

    @property
    def are_days_apart(self) -> bool:
        """As a newspaper's column is, which has no volume to tell by."""
        ours, theirs = self.one.record.date, self.other.record.date
        return bool(self.venue) and len(ours) == len(theirs) == len("2024-01-31") and ours != theirs

    @cached_property
    def abstract(self) -> bool | None:
        ours, theirs = self.one.abstract, self.other.abstract
        if not ours or not theirs:
            return None
        shared = len(ours & theirs) / min(len(ours), len(theirs))
        return True if shared >= 0.85 else None if shared >= 0.4 else False

    @cached_property
    def place(self) -> bool:
        """The same first page of the same volume."""
        if not self.pages or self.volume is False:
            return False
        if not self.volume:
            return bool(self.venue) and not self.years
        # An updated review keeps its article number.
        keeps_number = self.one.pages and self.one.pages.is_article_number
        return self.years <= (0 if keeps_number else MOST_YEARS)

    @property
    def disagree(self) -> bool:
        ours, theirs = self.one.genre, self.other.genre
        other_genre = bool(ours and theirs) and ours != theirs
        return False in (self.volume, self.pages, self.issue) or other_genre or self.venue is False

    @property
    def is_online_first(self) -> bool:
        early, late = sorted((self.one, self.other), key=lambda copy: copy.year or 0)
        return bool(self.venue) and not early.is_placed and late.volume is not None

    @property
    def is_preprint(self) -> bool:
        return any("arxiv" in each.identifiers for each in (self.one, self.other))
