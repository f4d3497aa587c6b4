"""What kind of work a record is. RIS's codes stand for the kinds, whichever source named the type."""

import re

from searchui.documents.references.fields import Fields, first

# Each code, by the name that EndNote gives it.
RIS_NAMES = {
    "ABST": "Abstract",
    "ADVS": "Audiovisual Material",
    "AGGR": "Aggregated Database",
    "ANCIENT": "Ancient Text",
    "ART": "Artwork",
    "BILL": "Bill",
    "BLOG": "Blog",
    "BOOK": "Book",
    "CASE": "Case",
    "CHAP": "Book Section",
    "CHART": "Chart or Table",
    "CLSWK": "Classical Work",
    "COMP": "Computer Program",
    "CONF": "Conference Proceedings",
    "CPAPER": "Conference Paper",
    "CTLG": "Catalog",
    "DATA": "Dataset",
    "DBASE": "Online Database",
    "DICT": "Dictionary",
    "EBOOK": "Electronic Book",
    "ECHAP": "Electronic Book Section",
    "EDBOOK": "Edited Book",
    "EJOUR": "Electronic Article",
    "ELEC": "Web Page",
    "ENCYC": "Encyclopedia",
    "EQUA": "Equation",
    "FIGURE": "Figure",
    "GEN": "Generic",
    "GOVDOC": "Government Document",
    "GRANT": "Grant",
    "HEAR": "Hearing",
    "ICOMM": "Internet Communication",
    "INPR": "In Press",
    "JFULL": "Full Journal",
    "JOUR": "Journal Article",
    "LEGAL": "Legal Rule or Regulation",
    "MANSCPT": "Manuscript",
    "MAP": "Map",
    "MGZN": "Magazine Article",
    "MPCT": "Film or Broadcast",
    "MULTI": "Online Multimedia",
    "MUSIC": "Music",
    "NEWS": "Newspaper Article",
    "PAMP": "Pamphlet",
    "PAT": "Patent",
    "PCOMM": "Personal Communication",
    "RPRT": "Report",
    "SER": "Serial",
    "SLIDE": "Slides",
    "SOUND": "Sound Recording",
    "STAND": "Standard",
    "STAT": "Statute",
    "THES": "Thesis",
    "UNBILL": "Unenacted Bill",
    "UNPB": "Unpublished Work",
    "VIDEO": "Video Recording",
}
# The words of BibTeX, PubMed, Europe PMC, ERIC, OpenAlex, Crossref, Scopus, Web of Science and Zotero,
# as `key` gives them. RIS has no code for a preprint, and only an article keeps its DOI everywhere.
SPELLINGS = {
    "JOUR": "article journalarticles articlejournal researcharticle articleinpress review reviewarticle "
    "letter editorial editorialmaterial erratum correction retraction comment note news casereports "
    "shortsurvey datapaper bookreview meetingabstract conferenceabstract preprint postedcontent",
    "BOOK": "books monograph referencebook bookset booklet manual mvbook collection proceedings",
    "CHAP": "chapter bookchapter bookpart inbook incollection",
    "CONF": "conference inproceedings proceedingsarticle proceedingspaper conferenceproceeding "
    "conferenceproceedingsarticle paperconference speechesmeetingpapers",
    "THES": "dissertation phdthesis mastersthesis academicdissertation "
    "dissertationsthesesdoctoraldissertations dissertationsthesesmasterstheses",
    "RPRT": "techreport technicalreport workingpaper reportcomponent",
    "ENCYC": "encyclopediaarticle referenceentry inreference",
    "DICT": "dictionaryentry",
    "DATA": "database",
    "COMP": "software",
    "UNPB": "unpublished",
    "ELEC": "web website online electronic www",
    "BLOG": "blogpost",
    "MPCT": "film",
    "SOUND": "audiorecording podcast",
    "SLIDE": "presentation",
}
BOOKS = ("BOOK", "EBOOK", "EDBOOK")
CHAPTERS = ("CHAP", "ECHAP", "ENCYC", "DICT")
ARXIV = re.compile(r"https?://(?:\w+\.)?arxiv\.org/", re.IGNORECASE)


def key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


CODES = {key(spelling): code for code, name in RIS_NAMES.items() for spelling in (code, name)}
CODES |= {spelling: code for code, spellings in SPELLINGS.items() for spelling in spellings.split()}


def code_of(name: str) -> str:
    """The code of a type, or nothing. Web of Science calls a chapter "Article; Book Chapter"."""
    codes = [code for part in re.split("[;,]", name) if (code := CODES.get(key(part)))]
    return next((code for code in codes if code in BOOKS + CHAPTERS), codes[0] if codes else "")


def kind_of(fields: Fields) -> str:
    """The code of a record's type or, where that does not tell, of what the record seems to be."""
    code, url = code_of(first(fields, "type")), first(fields, "url")
    published = first(fields, "doi", "pmid") or ARXIV.match(url)
    if code and not (code == "ELEC" and published):
        return code
    return "JOUR" if published or first(fields, "venue") else "ELEC" if url else "GEN"
