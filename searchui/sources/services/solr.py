"""Solr. Users get edismax, without field names or embedded queries."""

import json
from dataclasses import replace

from searchui.sources.backend import SourceError
from searchui.sources.credentials import LOGIN
from searchui.sources.http.transport import ReplyTooLarge
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services import field_mapping
from searchui.sources.services.field_mapping import listed
from searchui.sources.syntax import solr


class Solr(Service):
    title = "Solr"
    translate = staticmethod(solr.translate)
    settings = (
        address("The server, such as http://localhost:8983."),
        Setting("collection", "The name of a collection or a core.", required=True, pattern=r"[\w.,-]+"),
        Setting("id_field", "The schema's unique key.", "id"),
        *field_mapping.SETTINGS,
        Setting("filter", "Applied to every query, such as status:public."),
        PAUSE,
        KEEP,
        *LOGIN,
    )
    # Solr answers a POST to a missing collection with 405.
    fixes = {405: "Check the URL, and the name of the index or collection."}
    with_text = True

    def configure(self) -> None:
        self.mapping = field_mapping.FieldMapping(self.config)

    def build_request(self, query: str, at: Position) -> Request:
        paths = self.mapping.fields(self.with_text)
        # A dotted path may be one field's name, or lead into a field that holds objects.
        fields = dict.fromkeys([self.config["id_field"], *paths, *(path.partition(".")[0] for path in paths)])
        form: dict[str, str | int] = {
            "q": query,
            "defType": "edismax",
            "q.op": "AND",
            "uf": "-*",
            "qf": " ".join(self.mapping.searched),
            "fl": ",".join(fields),
            "rows": at.size,
            "wt": "json",
            "hl": "true",
            "hl.fl": ",".join(self.mapping.paths["text"]),
            "hl.snippets": 3,
            "hl.fragsize": 200,
            "hl.defaultSummary": "false" if self.with_text else "true",
        }
        if self.config["filter"]:
            form["fq"] = self.config["filter"]
        url = f"{self.url.removesuffix('/solr')}/solr/{self.config['collection']}/select"
        return Request(url, method="POST", data=form)  # a long query would overflow Solr's limit on URLs

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        if "error" in body:
            raise SourceError(
                "It refused the query.", "Check the field names and the filter.", self.complaint(reply)
            )
        highlights, key = body.get("highlighting") or {}, self.config["id_field"]
        pairs = [(doc, highlights.get(str(doc.get(key)))) for doc in listed(body["response"]["docs"])]
        page = Page(self.mapping.records(pairs), int(body["response"]["numFound"]))
        if body.get("responseHeader", {}).get("partialResults"):
            return replace(
                page, notice="Only part of its index answered.", fix="Check Solr's load and timeAllowed."
            )
        return page

    def fetch_page(self, query: str, at: Position, deadline: float) -> Page:
        try:
            return super().fetch_page(query, at, deadline)
        except ReplyTooLarge:  # long documents: make do with their highlights
            self.with_text = False
        return super().fetch_page(query, at, deadline)

    def complaint(self, reply: Reply) -> str:
        return str(json.loads(reply.body)["error"]["msg"])
