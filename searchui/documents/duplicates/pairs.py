"""What two records agree on, field by field."""

from functools import cached_property

from searchui.documents.duplicates.copies import Copy
from searchui.documents.duplicates.names import same_authors, same_venue
from searchui.documents.duplicates.places import (
    LONGEST_LETTER,
    fill_pages,
    numbered_anew,
    same_number,
    same_pages,
)
from searchui.documents.duplicates.titles import Likeness, is_bracketed, is_shortened, likeness

MOST_YEARS = 2  # between a paper's first appearance and its issue
SAME_ABSTRACT, RELATED_ABSTRACT = 0.85, 0.4  # the share of the shorter one's words that the other has


class Pair:
    """Each field's answer is True, False, or None where one does not say."""

    def __init__(self, one: Copy, other: Copy) -> None:
        self.one, self.other = one, other
        ours, theirs = one.identifiers, other.identifiers
        self.identifiers = {scheme: ours[scheme] == theirs[scheme] for scheme in ours if scheme in theirs}
        self.are_references = one.is_reference and other.is_reference

    @cached_property
    def are_companions(self) -> bool:
        """A paper and its correction, a comment and the reply, parts 1 and 2, or HER2+ and HER2-."""
        ours, theirs = self.one.title, self.other.title
        if ours.text == theirs.text:
            return False
        if ours.parts and theirs.parts and ours.parts != theirs.parts:
            return True
        if len(ours.signs) == len(theirs.signs) and ours.signs != theirs.signs:
            return True
        if ours.notice == theirs.notice or not ours.forms or not theirs.forms:
            return False
        return not (self.identifiers.get("pmid") or (self.identifiers and self.authors and self.own_pages))

    @cached_property
    def title(self) -> Likeness | None:
        ours, theirs = self.one.title, self.other.title
        return likeness(ours, theirs) if ours.forms and theirs.forms else None

    @property
    def share_words(self) -> bool:
        return self.title not in (None, Likeness.DIFFERENT)

    @property
    def is_telling(self) -> bool:
        return self.one.title.is_telling and self.other.title.is_telling

    @property
    def fewest_words(self) -> int:
        return min(len(self.one.title.words), len(self.other.title.words))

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
        lengths = (each.pages.length if each.pages else 0 for each in (self.one, self.other))
        return self.is_telling and min(lengths) > LONGEST_LETTER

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
        return True if shared >= SAME_ABSTRACT else None if shared >= RELATED_ABSTRACT else False

    @cached_property
    def place(self) -> bool:
        """The same first page of the same volume."""
        if not self.pages or self.volume is False:
            return False
        if not self.volume:
            return bool(self.venue) and not self.years
        return self.years <= (0 if self.may_be_updates else MOST_YEARS)

    @property
    def may_be_updates(self) -> bool:
        """A Cochrane review keeps its title and its number, and what stands as its volume is a month."""
        return any(
            "cochrane" in each.record.venue.lower() or (each.pages and each.pages.letters == "cd")
            for each in (self.one, self.other)
        )

    @property
    def same_range(self) -> bool:
        """The same first and last page, which two printings of a paper hardly ever have by chance."""
        ours, theirs = self.one.pages, self.other.pages
        if not ours or not theirs or ours.first == 1:
            return False
        return (ours.first, ours.last) == (theirs.first, theirs.last) and self.own_pages and bool(ours.last)

    @property
    def disagree(self) -> bool:
        ours, theirs = self.one.genre, self.other.genre
        other_genre = bool(ours and theirs) and ours != theirs
        # In one volume and issue, another venue is only another name of the journal.
        other_venue = self.venue is False and not (self.volume and self.issue)
        return False in (self.volume, self.pages, self.issue) or other_genre or other_venue

    @property
    def are_monographs(self) -> bool:
        return self.one.genre == self.other.genre and self.one.genre in ("book", "thesis", "report")

    @property
    def is_online_first(self) -> bool:
        early, late = sorted((self.one, self.other), key=lambda copy: copy.year or 0)
        return bool(self.venue) and not early.is_placed and late.volume is not None

    @property
    def is_preprint(self) -> bool:
        return any("arxiv" in each.identifiers and not each.is_placed for each in (self.one, self.other))
