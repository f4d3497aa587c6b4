"""arXiv's syntax."""

import re

from searchui.sources.syntax import Translation

FIELD = re.compile(r"\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):\S")
TOKEN = re.compile(r'"[^"]*"|[()]|[^\s"():\[\]]+')
OPERATORS = {"AND": "AND", "OR": "OR", "ANDNOT": "ANDNOT", "NOT": "ANDNOT"}


def all_words(query: str) -> str:
    """Join words and phrases by AND, keep operators and brackets, and drop those that are astray."""
    groups: list[list[str]] = [[]]  # the open brackets
    operator = "AND"
    for token in [*TOKEN.findall(query), *")" * query.count("(")]:
        if token in OPERATORS:
            operator = OPERATORS[token]
        elif token == "(":
            groups.append([operator])
            operator = "AND"
        elif token == ")":
            if len(groups) > 1 and len(group := groups.pop()) > 1:
                groups[-1] += [group[0], f"({' '.join(group[2:])})"]
        elif re.search(r"\w", token):
            groups[-1] += [operator, "all:" + (token if token[0] == '"' else token.strip(",;.!?"))]
            operator = "AND"
    return " ".join(groups[0][1:])


def translate(query: str) -> Translation:
    return Translation(query if FIELD.search(query) else all_words(query))
