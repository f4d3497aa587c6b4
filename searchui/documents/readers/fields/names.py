"""The usual names of columns: best first, and spelled as key_of() gives them."""

from itertools import chain

FieldMap = dict[str, list[str]]

PARTS = ("title", "text", "url", "date")  # those whose column a user may choose


def split(**names: str) -> FieldMap:
    return {part: keys.split() for part, keys in names.items()}


USUAL_NAMES = split(
    title="title articletitle documenttitle itemtitle titleprimary primarytitle headline heading name subject"
    " tytuł titel titre",
    text="snippet text content abstract abstractnote body description summary question",
    url="url link href uri externalurl",
    date="date published publicationdate datepublished pubdate publishedat dateofpublication issued created"
    " year publicationyear publishedyear pubyear",
    doi="doi itemdoi",
    pmid="pmid pubmedid medlinepmid",
)
# These count only in a list of references: a ticket has an "Issue", a "Type" and an "Author" too.
DETAIL_NAMES = split(
    authors="authorfullnames authors author authornames authorsprimary",
    venue="journal journaltitle journalname sourcetitle publicationtitle periodicalfull journalbook"
    " containertitle venue booktitle publication source",
    volume="volume journalvolume vol",
    issue="issue issuenumber journalissue number",
    pages="pages page pagerange",
    first_page="pagestart startpage firstpage beginningpage",
    last_page="pageend endpage lastpage endingpage otherpages",
    type="documenttype publicationtype itemtype referencetype entrytype doctype contenttype type",
    keywords="keywords keyword authorkeywords indexkeywords manualtags automatictags",
)
KNOWN = set(chain(*USUAL_NAMES.values()))
