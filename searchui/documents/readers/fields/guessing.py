"""Decides which columns give which part of a record."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from searchui.documents.readers.base import Row
from searchui.documents.readers.fields.cells import as_text
from searchui.documents.readers.fields.names import (
    DETAIL_NAMES,
    ENOUGH_SIGNS,
    KNOWN,
    SIGNS,
    TAG_NAMES,
    USUAL_NAMES,
    FieldMap,
)

IDENTIFIERS = ("doi", "pmid")
# Wordy, but not about a document's subject.
NOT_PROSE = re.compile(
    r"^(?:first)?author|citation|journal|affiliation|publisher|sourcetitle|shorttitle"
    r"|^(?:source|(?:issue)?type|status|priority|assignee|reporter)$"
)
NUMERIC_DATE = (
    r"\d{4}[-/]\d\d[-/]\d\d|\d\d?[/.](?:\d\d?[/.]\d{4}|[A-Z][a-z]{2}/\d\d)|\d\d? [A-Z][a-z]{2} \d{4}"
)
LATER = re.compile(r"updat|modif|clos|resolv|due")
ABSTRACT = re.compile(r"abstra[ck]t|summary|r[eé]sum|zusammenfassung|streszczenie")
ABOUT_A_PAPER = re.compile(r"reference|cited|funding|address|term|keyword|subject|concept|note|copyright")
# When something was done to a reference, which says nothing of when it appeared.
HANDLED = re.compile(r"label|screen|review|add|creat|modif|updat|access|retriev|entry|[ie][mx]port|index")
DATABASE = re.compile(r"(?i)(?:scopus|pubmed|medline|embase|wos|web of science|crossref|cinahl|psycinfo)\b")


class Sample:
    """The first rows' cells that are not empty, by their columns' keys."""

    def __init__(self, rows: list[Row]) -> None:
        self.texts: dict[str, list[str]] = {}
        for row in rows:
            for key, cell in row.items():
                texts = self.texts.setdefault(key, [])
                if cell != "" and (text := as_text(cell)):
                    texts.append(text[:1000])

    def mostly(self, key: str, pattern: str) -> bool:
        texts = self.texts.get(key, [])
        return 2 * sum(map(bool, map(re.compile(pattern).match, texts))) > len(texts)

    def words(self, key: str) -> int:
        """Those beyond each cell's first, where each Chinese or Japanese character counts as one."""
        return len(re.findall(r" \w|[\u3040-\u9fff]", "|".join(self.texts[key])))


def guess_fields(rows: list[Row], given: FieldMap) -> FieldMap:
    """Go by the usual names and, for a part that has none, by what the other columns hold."""
    sample = Sample(rows)
    references = sum(SIGNS.get(key, 0) for key in sample.texts) >= ENOUGH_SIGNS
    usual = USUAL_NAMES | (reference_names(sample) if references else {})
    taken = set(chain(*given.values()))
    fields = {part: [key for key in keys if key not in taken] for part, keys in usual.items()} | given
    fields |= {scheme: usual[scheme] for scheme in IDENTIFIERS}  # a link to one may be the URL as well
    if "date" in given:
        fields |= {"year": [], "month": [], "day": []}
    if "title" not in given and not any(map(sample.texts.get, fields["title"])):
        # Beside a description, a summary is a heading, as in Jira.
        texts = list(filter(sample.texts.get, fields["text"]))
        if "summary" in texts[1:]:
            fields["text"].remove("summary")
            fields["title"].append("summary")
    used = KNOWN.union(*fields.values())
    free = dict.fromkeys(key for key, texts in sample.texts.items() if texts and key not in used)

    def fill(part: str, candidates: Iterable[str]) -> None:
        if part not in given and not any(map(sample.texts.get, fields[part])):
            for key in list(islice(candidates, 1)):
                fields[part].append(key)
                free.pop(key, None)

    named = {key for scheme in IDENTIFIERS for key in fields[scheme]} - taken
    links = sorted((key for key in sample.texts if key in free or key in named), key=IDENTIFIERS.__contains__)
    fill("url", (key for key in links if sample.mostly(key, r"https?://\S+$")))
    dates = [key for key in free if not (references and HANDLED.search(key))]
    dates.sort(key=lambda key: bool(LATER.search(key)))
    fill("date", (key for key in dates if sample.mostly(key, NUMERIC_DATE)))
    fill("date", (key for key in dates if re.search(r"date$|^date|year$", key)))
    fill("title", (key for key in free if "title" in key and not NOT_PROSE.search(key)))
    titled = given.get("title") or any(map(sample.texts.get, fields["title"]))
    if titled and any(map(sample.texts.get, fields["text"])):
        return fields
    prose = wordiest(sample, free)
    if references and titled:
        fill("text", (key for key in prose if may_be_abstract(sample, key)))
    else:
        fill("text", prose)
    fill("title", (key for key in prose if key in free and 2 * len(set(sample.texts[key])) > len(rows)))
    return fields


def wordiest(sample: Sample, keys: Iterable[str]) -> list[str]:
    words = Counter({key: sample.words(key) for key in keys if not NOT_PROSE.search(key)})
    data = rf"https?://\S+(?:\W+https?://|$)|(?:{NUMERIC_DATE}).{{0,16}}$"  # links and times
    return [key for key, count in words.most_common() if count and not sample.mostly(key, data)]


def may_be_abstract(sample: Sample, key: str) -> bool:
    """Most of a reference's wordy columns, such as its venue or its funding, are not one."""
    if ABSTRACT.search(key):
        return True
    return (
        "abstract" not in sample.texts and not ABOUT_A_PAPER.search(key) and sample.mostly(key, r"(?s).{120}")
    )


def reference_names(sample: Sample) -> FieldMap:
    """The names that differ in a list of references."""
    names = dict(DETAIL_NAMES)
    present = {part for part, keys in names.items() if any(key in sample.texts for key in keys)}
    # These two mean something else wherever a better column stands beside them.
    if "venue" not in present and not any(map(DATABASE.match, sample.texts.get("source", []))):
        names["venue"] = [*names["venue"], "source"]
    if "issue" not in present and "volume" in present:
        names["issue"] = [*names["issue"], "number"]
    for part in ("volume", "issue", "pages"):  # an "Issue" in sentences is a complaint
        names[part] = [key for key in names[part] if not sample.mostly(key, r"\D+ \D+ \D|(?s:.{40})")]
    if "year" in present:
        names["date"] = [key for key in USUAL_NAMES["date"] if key != "created"]
    if "ti" in sample.texts and "au" in sample.texts:
        names |= {part: [*(USUAL_NAMES | names)[part], *tags] for part, tags in TAG_NAMES.items()}
        if "bp" not in sample.texts:  # or else it is the number of pages
            names["pages"] = [*names["pages"], "pg"]
    return names
