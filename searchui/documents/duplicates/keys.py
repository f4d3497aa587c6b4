"""What two copies of one document have in common: a DOI, a PMID or an address."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from searchui.documents.record import Record

TRACKING = re.compile(r"utm_\w+|fbclid|gclid|msclkid|mc_cid|mc_eid", re.IGNORECASE)
DOI, DOI_LINK = re.compile(r"10\.\d+/\S+"), re.compile(r"(?:dx\.)?doi\.org/([^?]+)")
PMID = re.compile(r"[1-9]\d*")
PMID_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/(\d+)")


def url_key(url: str) -> str:
    """What two addresses of one page have in common. It is for comparing, never for linking."""
    try:
        parts = urlsplit(url.strip())
        port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    except ValueError:
        return url
    host = (parts.hostname or "").removeprefix("www.").replace(".m.wikipedia.org", ".wikipedia.org")
    # Escapes that are not UTF-8 must stay distinct.
    path = unquote(parts.path, errors="surrogateescape").rstrip("/")
    if host == "arxiv.org":
        path = re.sub(r"^/(?:abs|pdf)/(.+?)(?:v\d+)?(?:\.pdf)?$", r"/abs/\1", path)
    query = query_key(parts.query) if parts.query else ""
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""  # a one-page app's page
    return f"{host}{port}{path}{query}{route}"


def query_key(query: str) -> str:
    pairs = parse_qsl(query, keep_blank_values=True, errors="surrogateescape")
    kept = sorted((pair for pair in pairs if not TRACKING.fullmatch(pair[0])), key=lambda pair: pair[0])
    return f"?{urlencode(kept, errors='backslashreplace')}" if kept else ""


def keys_of(hit: Record) -> dict[str, str]:
    """The hit's DOI, PMID and URL, as far as it has them."""
    url = url_key(hit.url) if hit.web_url else ""
    linked_doi, linked_pmid = DOI_LINK.match(url), PMID_LINK.fullmatch(url)
    doi = DOI.search(hit.identifiers.get("doi") or (linked_doi[1] if linked_doi else ""))
    pmid = PMID.search(hit.identifiers.get("pmid") or (linked_pmid[1] if linked_pmid else ""))
    keys = {"doi": doi[0].lower() if doi else "", "pmid": pmid[0] if pmid else "", "url": url}
    if keys["doi"].startswith("10.48550/arxiv."):
        keys["url"] = "arxiv.org/abs/" + keys["doi"].removeprefix("10.48550/arxiv.")
    return {scheme: key for scheme, key in keys.items() if key}
