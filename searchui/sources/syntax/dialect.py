"""What all translations share. A subclass states a service's signs and fields, and may write its own way."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from urllib.parse import quote_plus

from clustering.text.searching import pieces
from searchui.documents.query import OPERATORS, AllOf, AnyOf, Query, Term, parse, wanted_terms
from searchui.documents.query_fields import Meaning, meaning_of, name_of
from searchui.sources.syntax import Translation
from searchui.sources.syntax.exclusions import without
from searchui.sources.syntax.trees import join, rewritten, searchable, sides

NO_WORD = "A search needs a word with a letter or a digit."
ONLY_EXCLUSIONS = "A search needs a word to look for, besides those to leave out."
EXCLUSION_AS_CHOICE = "An exclusion cannot be one of the choices of OR. Put it after them, as in a OR b -c."
FIELD_IGNORED = "There is no field {} here, so those words were looked for anywhere."
LIMIT_IGNORED = "There is no such limit as {} here, so it was left out."
SIGN_IGNORED = "The *, ~ or ^ in {} does not work here, so it was left out."
BANG_EXCLUDES = "Here !word excludes the word, as -word does."
FILTERED = "Exclusions were checked in titles and snippets."
SHORTENED = "The query is too long, so its end was left out."

NOTHING = re.compile(r"(?!)")
BANG = re.compile(r'("[^"]*"|:/.+?/)|(?<![^\s(])!(?=[\w("])')  # outside a phrase or a pattern
WILDCARD = re.compile(r"(?<=\w\w)\*+|(?<=[^\W_])~[\d.]*$")  # but not the star of A*
ESCAPE = re.compile(r"\\(?=\W)")
NEVER_TEXT = re.compile(r"[\\*?|{}\[\]~!\x00-\x1f]")  # live somewhere, even inside quotes
OPENING_SIGNS, CLOSING_SIGNS = " -+:;,<>=^&/¿¡", " -:;,.。？！、"
MOST_IN_A_URL = 3500  # bytes, as servers refuse a whole address of over 4 or 8 KB
MOST_WORDS = 200  # Lucene refuses over 1,024 clauses, and makes one for each word in each field


class Dialect:
    """One translation in the making. Unless a subclass says otherwise, it has AND, OR, NOT and brackets."""

    AND, OR, NOT = " AND ", " OR ", " NOT "
    BETWEEN_WORDS = " "  # services rank, and map to subjects, words that stand side by side
    fields: Mapping[str, Meaning] = {}  # its own
    counterparts: Mapping[Meaning, str] = {}  # its fields that stand in for other services'
    field_value = re.compile(r"\w[\w.*/'-]*|\[[\w*-]+ TO [\w*-]+\]")  # what its fields take as typed
    live = NOTHING  # the words and phrases whose wildcards and suffixes work
    special = NOTHING  # the signs for which a word is put in quotes
    bang_excludes = False  # whether !word is its own way to write -word

    def __init__(self) -> None:
        self.notes: dict[str, list[str]] = {}
        self.unwanted: list[Query] = []  # what Sheaf has to look for in the hits

    @classmethod
    def translate(cls, query: str) -> Translation:
        translation = cls().translation(query)
        while not cls.fits(translation.text):
            start = query[: len(query) * 9 // 10]
            query = re.sub(r"(?<=\S) \S{,30}$", "", start)  # no half of a word
            shorter = cls()
            shorter.note(SHORTENED)
            translation = shorter.translation(query)
        return translation

    @staticmethod
    def fits(text: str) -> bool:
        return len(quote_plus(text)) <= MOST_IN_A_URL

    def translation(self, typed: str) -> Translation:
        if self.bang_excludes and (own := BANG.sub(lambda found: found[1] or "-", typed)) != typed:
            self.note(BANG_EXCLUDES)
            typed = own
        query = parse(typed)
        if asked := searchable(query):
            text = self.write(self.fitted(asked))
        else:
            text = ""
            self.note(why_not(query))
        caveat = " ".join(note.format(", ".join(dict.fromkeys(about))) for note, about in self.notes.items())
        return Translation(text, caveat, without(self.unwanted))

    def note(self, sentence: str, about: str = "") -> None:
        self.notes.setdefault(sentence, []).append(about)

    def drop_hits(self, unwanted: list[Query]) -> None:
        if unwanted:
            self.unwanted += unwanted
            self.note(FILTERED)

    def fitted(self, query: Query) -> Query:
        """The query with only such terms as the service takes."""
        return rewritten(self.pruned(query), self.adapted) or query

    def pruned(self, query: Query) -> Query:
        """Without other services' limits, unless they are all that it asks for."""
        limits = []

        def kept(term: Term) -> Term | None:
            if meaning_of(term.field) is Meaning.LIMIT and name_of(term.field) not in self.fields:
                limits.append(term)
                return None
            return term

        if not (rest := searchable(rewritten(query, kept))):
            return query
        for term in limits:
            self.note(LIMIT_IGNORED, str(term))
        return rest

    def adapted(self, term: Term) -> Query:
        """The term with only such fields and signs as the service has."""
        if name_of(term.field) in self.fields:
            as_typed = self.field_value.fullmatch(term.value) and term.value not in OPERATORS
            return term if as_typed else self.cleaned(term)
        meaning = meaning_of(term.field)
        field = self.counterparts.get(meaning, "")
        if not field and meaning is not Meaning.ANYWHERE:
            self.note(FIELD_IGNORED, term.field)
        if meaning is Meaning.AUTHOR:
            term = replace(term, text=term.text.replace("_", " "))  # arXiv's del_maestro
        if term.quoted or (field and meaning is Meaning.AUTHOR):
            return self.cleaned(replace(term, field=field))
        words = [word for word in term.text.split() if any(map(str.isalnum, word))]
        return join(AllOf, [self.cleaned(Term(word, field=field)) for word in words])

    def cleaned(self, term: Term) -> Term:
        if self.live.fullmatch(term.value):
            return term
        text, signs = WILDCARD.subn("", term.text)
        if signs or term.suffix:
            self.note(SIGN_IGNORED, str(term))
        text = " ".join(NEVER_TEXT.sub(" ", ESCAPE.sub("", text)).split())
        if not term.quoted:
            text = text.lstrip(OPENING_SIGNS).rstrip(CLOSING_SIGNS)
        quoted = term.quoted or " " in text or bool(self.special.search(text))
        return Term(text.lower() if text in OPERATORS else text, quoted, term.field)

    def write(self, query: Query) -> str:
        """Each pair of brackets holds one kind of operator, so a service's precedence does not matter."""
        if isinstance(query, Term):
            return str(query)
        if isinstance(query, AnyOf):
            return self.OR.join(map(self.operand, query.parts))
        wanted, excluded = sides(query)
        if excluded:
            return self.operand(join(AllOf, wanted)) + self.NOT + self.operand(join(AnyOf, excluded))
        return self.operand(wanted[0]) + "".join(
            (self.BETWEEN_WORDS if is_word(before) and is_word(part) else self.AND) + self.operand(part)
            for before, part in pairwise(wanted)
        )

    def operand(self, query: Query) -> str:
        return self.write(query) if isinstance(query, Term) else f"({self.write(query)})"


def has_few_clauses(text: str) -> bool:
    return sum(word not in ("and", "or", "not") for word in pieces(text)) <= MOST_WORDS


def is_word(query: Query) -> bool:
    return isinstance(query, Term) and not (query.quoted or query.field)


def why_not(query: Query | None) -> str:
    if query is None:
        return NO_WORD
    return EXCLUSION_AS_CHOICE if any(wanted_terms(query)) else ONLY_EXCLUSIONS
