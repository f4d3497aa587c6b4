"""How each service reads a request, from its documentation and source. It shares no code with Sheaf's.

A reader says whether a document matches. A document is a set of words and phrases.
It raises Refused for what the service would refuse, or would read in a way that nobody means.
"""

import re
from urllib.parse import quote_plus


class Refused(Exception):
    pass


def refuse_if(pattern, text):
    if found := re.search(pattern, text):
        raise Refused(f"{found[0]!r} in {text!r}")


def nested(text, term, operators, brackets=True):
    """The tokens, with a list for each pair of brackets."""
    token = re.compile(rf"\s*({operators}|{'[()]|' * brackets}{term})")
    levels, at = [[]], 0
    while text[at:].strip():
        if not (found := token.match(text, at)) or (found[1] == ")" and len(levels) == 1):
            raise Refused(f"cannot read {text[at:]!r}")
        at = found.end()
        if found[1] == "(":
            levels.append([])
        elif found[1] == ")":
            inner = levels.pop()
            levels[-1].append(inner)
        else:
            levels[-1].append(found[1])
    if len(levels) > 1:
        raise Refused("a bracket is left open")
    return levels[0]


def has(document, term):
    return term.strip('"') in document


def sequence(tokens, operators, implied=None):
    """Operands and operators by turns."""
    turns = []
    for token in tokens:
        is_operator = token in operators
        if not is_operator and len(turns) % 2 and implied:
            turns.append(implied)
        if is_operator != bool(len(turns) % 2):
            raise Refused(f"{token!r} is out of place")
        turns.append(token)
    if not len(turns) % 2:
        raise Refused("an operand is missing")
    return turns


def apply(left, operator, right):
    return {"AND": left and right, "OR": left or right}.get(operator, left and not right)


def in_a_url(text):
    if len(quote_plus(text)) > 3800:
        raise Refused("the address is too long")


def arxiv(text, document):
    """Every term has a field, and operators group from the right."""

    def value(token):
        if isinstance(token, str):
            return has(document, token.partition(":")[2])
        *turns, last = sequence(token, ["AND", "OR", "ANDNOT"])
        result = value(last)
        while turns:
            operator = turns.pop()
            result = apply(value(turns.pop()), operator, result)
        return result

    in_a_url(text)
    fields = "ti|title|au|abs|co|jr|cat|rn|id|all|doi|submittedDate|lastUpdatedDate"
    term = rf'(?:{fields}):(?:"[^"\\]+"|\[\S+ TO \S+?\]|(?!(?:AND|OR|NOT)\b(?![^\s)]))[^\s"()*?][^\s"()]*)'
    return value(nested(text, term, r"(?:ANDNOT|AND|OR)(?=\s)"))


def pubmed(text, document):
    """From left to right. & and | are operators too, and #1 is an earlier search."""

    def value(token):
        if isinstance(token, str):
            return has(document, token)
        first, *turns = sequence(token, ["AND", "OR", "NOT"], "AND")
        result = value(first)
        for operator, operand in zip(turns[::2], turns[1::2], strict=True):
            result = apply(result, operator, value(operand))
        return result

    in_a_url(text)
    term = r'(?:"[^"]+"|[^\s"()\[\]&|#]+)(?:\[\w[^\[\]]*\])?(?![^\s)])'
    return value(nested(text, term, r"(?:AND|OR|NOT)(?![^\s()])"))


def openalex(text, document):
    """NOT binds most tightly, then AND. A minus means nothing."""

    def value(token):
        if isinstance(token, str):
            return has(document, token.lstrip("-"))
        first, *turns = sequence(token, ["AND", "OR", "NOT"], "AND")
        choices = [value(first)]
        for operator, operand in zip(turns[::2], turns[1::2], strict=True):
            found = value(operand)
            choices.append(found if operator == "OR" else apply(choices.pop(), operator, found))
        return any(choices)

    in_a_url(text)
    refuse_if(r"[*?|]|(?<!\w)!", text)
    term = r'(?:"[^"\\]+"(?:~\d+)?|[^\s"()~]{3,}~[012]|[^\s"()~]+)(?![^\s)])'
    return value(nested(text, term, r"(?:AND|OR|NOT)(?![^\s()])"))


def lucene(tokens, document):
    """Not Boolean: each clause is required, optional or forbidden, by the operators beside it."""
    if isinstance(tokens, str):
        return has(document, tokens)
    clauses, waiting = [], []
    for token in tokens:
        if token in ("AND", "OR", "NOT", "-"):
            if (token in ("AND", "OR") and (waiting or not clauses)) or {"NOT", "-"} & {*waiting}:
                raise Refused(f"{token} is out of place")
            waiting.append(token)
            continue
        if {"AND", "OR"} & {*waiting} and clauses[-1][0] != "forbidden":
            clauses[-1][0] = "optional" if "OR" in waiting else "required"
        role = "forbidden" if {"NOT", "-"} & {*waiting} else "optional" if "OR" in waiting else "required"
        clauses.append([role, lucene(token, document)])
        waiting = []
    if waiting or not clauses:
        raise Refused("an operand is missing")
    required, optional, forbidden = (
        [found for each, found in clauses if each == role] for role in ("required", "optional", "forbidden")
    )
    return (all(required) if required else any(optional)) and not any(forbidden)


LUCENE_OPERATORS = r"(?:AND|OR|NOT)(?![^\s()])|-(?=\S)"
LUCENE_SIGNS = r'\s"()\[\]{}:^~!\\/'


def europe_pmc(text, document):
    in_a_url(text)
    word = rf"(?!(?:AND|OR|NOT)(?![^\s)]))[^{LUCENE_SIGNS}*?+-][^{LUCENE_SIGNS}]*"
    term = rf'(?:(?:\w+:)?(?:"[^"\\]+"|{word})|\w+:(?:\[\S+ TO \S+?\]|\w[\w.*/\'-]*))(?![^\s)])'
    return lucene(nested(text, term, LUCENE_OPERATORS), document)


def solr(text, document):
    """edismax would not fail, but would take every operator for a word. ${ is a macro, and {! a parser."""
    refuse_if(r"\$\{|\{!", text)
    term = rf'(?:\*:\*|"[^"\\]+"|[^{LUCENE_SIGNS}+-][^{LUCENE_SIGNS}]*)(?:~\d*)?(?:\^[\d.]+)?(?![^\s)])'
    return lucene(nested(text, term, LUCENE_OPERATORS), document)


def wikipedia(text, document):
    """Lucene without brackets."""
    if len(text) > 300:
        raise Refused("too long")
    term = r'\w+:/.+?/i?(?!\S)|(?:[\w-]+:)?"[^"]+"\S*|[^\s"!][^\s"]*'
    return lucene(nested(text, term, r"(?:AND|OR|NOT)(?!\S)|-(?=[\w\"])", brackets=False), document)


def opensearch(text, document):
    """From left to right, with a minus before what it negates."""

    def value(token):
        if isinstance(token, str):
            return has(document, token)
        result, operator, negated = None, "AND", False
        for each in token:
            if each == "|":
                operator = "OR"
            elif each == "-":
                negated = True
            else:
                found = value(each) != negated
                result = found if result is None else apply(result, operator, found)
                operator, negated = "AND", False
        return result

    return value(nested(text, r'(?:"[^"\\]+"(?:~\d+)?|[^\s"()|+\\]+)(?![^\s)])', r"\||-(?=\S)"))


def searxng(text, document):
    """Its engines are only trusted with words, phrases and a minus."""
    in_a_url(text)
    refuse_if(r"(?<!\S)[!:<?]", text)
    terms = re.findall(r'(-?)("[^"]*"|\S+)', text)
    return all(has(document, term) != bool(minus) for minus, term in terms)


def mwmbl(text, document):
    in_a_url(text)
    refuse_if(r"\S\Z", text)  # it would complete the last word
    return all(word in document for word in text.split())


def crossref(text, document):
    in_a_url(text)
    return any(word in document for word in text.split())


READERS = {
    reader.__name__: reader
    for reader in (arxiv, crossref, europe_pmc, mwmbl, openalex, opensearch, pubmed, searxng, solr, wikipedia)
}
