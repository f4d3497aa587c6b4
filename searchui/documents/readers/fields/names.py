"""The usual names of columns: best first, and spelled as key_of() gives them."""

from itertools import chain

from clustering.inputs import TEXT_NAMES, TITLE_NAMES

FieldMap = dict[str, list[str]]

PARTS = ("title", "text", "url", "date")  # those whose column a user may choose


def split(**names: str) -> FieldMap:
    return {part: keys.split() for part, keys in names.items()}


USUAL_NAMES = {"title": TITLE_NAMES, "text": TEXT_NAMES} | split(
    url="url link href uri externalurl",
    date="date published publicationdate datepublished pubdate publishedat dateofpublication issued created"
    " year publicationyear publishedyear pubyear",
    doi="doi itemdoi digitalobjectidentifier",
    pmid="pmid pubmedid medlinepmid idspmid",
)
KNOWN = set(chain(*USUAL_NAMES.values()))

# These count only in a list of references: a ticket has an "Issue", a "Type" and an "Author" too.
DETAIL_NAMES = split(
    authors="authorfullnames authors author authornames authorsprimary authorshipsauthordisplayname"
    " authorships creators contributors",
    venue="journal journaltitle journalname sourcetitle publicationtitle periodicalfull journalbook"
    " containertitle primarylocationsourcedisplayname venue booktitle secondarytitle"
    " pubtitle publication",
    volume="volume journalvolume volumenumber bibliovolume vol",
    issue="issue issuenumber journalissue biblioissue",
    pages="pages page pagerange pagination",
    first_page="pagestart startpage firstpage beginningpage bibliofirstpage",
    last_page="pageend endpage lastpage endingpage otherpages bibliolastpage",
    type="documenttype publicationtype itemtype referencetype reftype entrytype doctype doctypes"
    " contenttype type",
    keywords="keywords keyword authorkeywords indexkeywords keywordsplus manualtags automatictags"
    " keywordsdisplayname identifierkeywords subjectterms subjects",
    citation="citation",
    year="publicationyear publishedyear pubyear year",
    month="month publishedmonth publicationmonth",
    day="day",
)
# Ovid's table has tags for names, and so has that of Web of Science once it is saved as a workbook.
TAG_NAMES = split(
    title="ti", text="ab", date="yr py", doi="do di", authors="fa af au", venue="jn so", volume="vo vl",
    issue="ip is", first_page="bp", last_page="ep", type="dt pt", keywords="kw de",
)  # fmt: skip
# How much a column's name says that its table lists references, where ENOUGH_SIGNS settle it.
SIGNS = {
    **dict.fromkeys([*USUAL_NAMES["title"][:6], *DETAIL_NAMES["year"], *DETAIL_NAMES["first_page"]], 1),
    **dict.fromkeys("authors pages issued publisher publication venue".split(), 1),
    **dict.fromkeys([*USUAL_NAMES["doi"], *USUAL_NAMES["pmid"], *DETAIL_NAMES["venue"][:10]], 2),
    **dict.fromkeys("abstract abstractnote issn isbn entrytype booktitle ti au".split(), 2),
}
ENOUGH_SIGNS = 3
