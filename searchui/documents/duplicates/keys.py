"""What two copies of one document have in common: a DOI, a PMID, an arXiv number or an address."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from searchui.documents.record import Record

TRACKING = re.compile(r"utm_\w+|fbclid|gclid|msclkid|mc_cid|mc_eid", re.IGNORECASE)
DOI, DOI_LINK = re.compile(r"10\.\d+/\S+"), re.compile(r"(?:dx\.)?doi\.org/([^?]+)")
PMID = re.compile(r"[1-9]\d*")
PMID_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/(\d+)$")

ARXIV_DOI, ARXIV_LINK = "10.48550/arxiv.", "arxiv.org/abs/"
ARXIV_VENUE = re.compile(r"arxiv preprint (?:arxiv:)?([\w./-]+\d{4})", re.IGNORECASE)  # Google Scholar's


def url_key(url: str) -> str:
    """What two addresses of one page have in common. It is for comparing, never for linking."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(":80").removesuffix(":443")
    host = host.removeprefix("www.").replace(".m.wikipedia.org", ".wikipedia.org")
    # Escapes that are not UTF-8 must stay distinct.
    path = unquote(parts.path, errors="surrogateescape").rstrip("/")
    if host == "arxiv.org":
        path = re.sub(r"^/(?:abs|pdf)/(.+?)(?:v\d+)?(?:\.pdf)?$", r"/abs/\1", path)
    query = query_key(parts.query) if parts.query else ""
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""  # a one-page app's page
    return f"{host}{path}{query}{route}"


def query_key(query: str) -> str:
    pairs = parse_qsl(query, keep_blank_values=True, errors="surrogateescape")
    kept = sorted((pair for pair in pairs if not TRACKING.fullmatch(pair[0])), key=lambda pair: pair[0])
    return f"?{urlencode(kept, errors='backslashreplace')}" if kept else ""


def keys_of(hit: Record) -> dict[str, str]:
    """The hit's "doi", "pmid", "arxiv" and "url", as far as it has them.

    arXiv's own DOI counts as its number, since the same paper may have a journal's DOI as well.
    """
    url = url_key(hit.url) if hit.web_url else ""
    keys = {"url": url} if url else {}
    if doi := hit.identifiers.get("doi") or linked(DOI_LINK, url):
        found = DOI.search(unquote(doi).lower())
        if found and found[0].startswith(ARXIV_DOI):
            keys["url"] = url = ARXIV_LINK + found[0].removeprefix(ARXIV_DOI)
        elif found:
            keys["doi"] = found[0].rstrip(".,;")
    if (pmid := hit.identifiers.get("pmid") or linked(PMID_LINK, url)) and (found := PMID.search(pmid)):
        keys["pmid"] = found[0]
    if url.startswith(ARXIV_LINK):
        keys["arxiv"] = url.removeprefix(ARXIV_LINK)
    elif number := linked(ARXIV_VENUE, hit.venue):
        keys["arxiv"] = number
    return keys


def linked(pattern: re.Pattern[str], url: str) -> str:
    return found[1] if (found := pattern.match(url)) else ""
