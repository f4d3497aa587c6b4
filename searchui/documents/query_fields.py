"""The fields that a query may name, by the service that has them. Any other colon or bracket is text."""

from enum import Enum, auto


class Meaning(Enum):
    """What a field asks for, which decides what the other services make of it."""

    TITLE = auto()
    ABSTRACT = auto()
    AUTHOR = auto()
    ANYWHERE = auto()
    WORDS = auto()  # some other part of the text
    LIMIT = auto()  # a date, a category or a site: its value is no word of the text


def named(shape: str, **names: str) -> dict[str, Meaning]:
    return {
        shape.format(name.strip()): Meaning[meaning.upper()]
        for meaning, listed in names.items()
        for name in listed.split(",")
    }


ARXIV = named(
    "{}:",
    title="ti, title",
    abstract="abs",
    author="au",
    anywhere="all, doi",
    words="co, jr, rn, id",
    limit="cat, submittedDate, lastUpdatedDate",
)
EUROPE_PMC = named(
    "{}:",
    title="TITLE, title",
    abstract="ABSTRACT, abstract",
    author="AUTH, auth, AUTHOR, author, AUTH_FIRST, AUTH_LAST",
    anywhere="DOI, doi",
    words="""TITLE_ABS, KW, kw, KEYWORD, MESH, AFF, aff, JOURNAL, journal, PUB_TYPE, pub_type, PUBLISHER,
        EXT_ID, ext_id, PMCID, ISSN, ISBN, AUTHORID, GRANT_AGENCY, GRANT_ID, CHEM, DISEASE, GENE_PROTEIN,
        GOTERM, ORGANISM, ACCESSION_ID, BODY, INTRO, METHODS, RESULTS, DISCUSS, CONCL, FIG, TABLE, SUPPL, REF,
        ACK_FUND""",
    limit="""SRC, src, PUB_YEAR, pub_year, FIRST_PDATE, first_pdate, E_PDATE, P_PDATE, FIRST_IDATE,
        CREATION_DATE, UPDATE_DATE, LANG, LICENSE, VOLUME, ISSUE, SPAGE, CITED, CITES, OPEN_ACCESS,
        open_access, IN_EPMC, IN_PMC, HAS_ABSTRACT, HAS_PDF, HAS_FT, HAS_FREE_FULLTEXT, HAS_DOI, HAS_DATA,
        HAS_SUPPL, HAS_REFLIST, HAS_PREPRINT, ACCESSION_TYPE, sort_date, sort_cited""",
)
PUBMED = named(  # in any letter case
    "[{}]",
    title="ti, title",
    abstract="ab, abstract",
    author="""au, auth, author, fau, full author name, 1au, author - first, lastau, author - last,
        author - full""",
    anywhere="all, all fields, tw, text word, doi, aid, lid, location id, article identifier",
    words="""tiab, title/abstract, mh, mesh, mesh terms, majr, mesh major topic, sh, subheading,
        mesh subheading, nm, supplementary concept, pa, pharmacological action, ot, other term, tt,
        transliterated title, pt, ptyp, publication type, ta, jour, journal, so, book, ad, affl, affiliation,
        cn, corporate author, author - corporate, auid, author - identifier, ed, editor, ir, fir,
        investigator, ps, pubn, publisher, gr, grant number, grants and funding, rn, ec/rn number, si,
        secondary source id, cois, conflict of interest statements, pmid, uid, isbn, issn, is, sb, subset,
        filter""",
    limit="""dp, pdat, publication date, date - publication, epdat, ppdat, edat, entry date, date - entry,
        crdt, create date, date - create, mhda, date - mesh, dcom, date - completion, lr, date - modification,
        la, lang, language, pl, jid, vi, volume, ip, issue, pg, pagination""",
)
WEB = named("{}:", title="intitle", words="intext", limit="site, inurl, filetype, ext, before, after")
WIKIPEDIA = named(
    "{}:",
    title="intitle",
    words="insource, prefix, morelike, morelikethis, linksto, subpageof",
    limit="""incategory, deepcat, deepcategory, hastemplate, articletopic, articlecountry, inlanguage,
        contentmodel, pageid, prefer-recent, boost-templates, neartitle, nearcoord, creationdate,
        lasteditdate, filetype, filemime, filesize, filew, fileh, fileres""",
)
FIELDS = ARXIV | EUROPE_PMC | PUBMED | WEB | WIKIPEDIA


def name_of(field: str) -> str:
    """A field as these tables have it: `[MeSH:noexp]` is `[mesh]`."""
    return f"[{field[1:-1].partition(':')[0].lower()}]" if field.startswith("[") else field


def meaning_of(field: str) -> Meaning:
    return FIELDS[name_of(field)] if field else Meaning.ANYWHERE
