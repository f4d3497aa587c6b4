"""OpenSearch and Elasticsearch. Users get simple_query_string, which cannot name fields or fail."""

import json
from dataclasses import replace
from urllib.parse import quote

from searchui.sources.backend import SourceError
from searchui.sources.credentials import LOGIN, not_set_up
from searchui.sources.http.transport import ReplyTooLarge
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, Setting, address
from searchui.sources.services import field_mapping
from searchui.sources.services.field_mapping import listed
from searchui.sources.syntax import opensearch


class OpenSearch(Service):
    title = "OpenSearch or Elasticsearch"
    translate = staticmethod(opensearch.translate)
    settings = (
        address("The server, such as http://localhost:9200."),
        Setting("index", "The name of an index or an alias.", required=True, pattern=r"[^\s/?#]+"),
        *field_mapping.SETTINGS,
        Setting("filter", "Applied to every query: a query string such as status:public, or a JSON clause."),
        PAUSE,
        KEEP,
        *LOGIN,
    )
    highlight = True
    with_text = True

    def configure(self) -> None:
        self.mapping = field_mapping.FieldMapping(self.config)
        fixed = self.config["filter"]
        try:
            clause = json.loads(fixed) if fixed.startswith(("{", "[")) else {"query_string": {"query": fixed}}
        except ValueError:
            raise not_set_up("The filter is not valid JSON.") from None
        self.filter = clause if fixed else []

    def build_request(self, query: str, at: Position) -> Request:
        words = {"query": query, "fields": self.mapping.searched, "default_operator": "AND", "lenient": True}
        body = {
            "query": {"bool": {"must": {"simple_query_string": words}, "filter": self.filter}},
            "size": at.size,
            "_source": self.mapping.fields(self.with_text),
        }
        if self.highlight:
            body["highlight"] = {
                "fields": {path: {} for path in self.mapping.paths["text"]},
                "fragment_size": 200,
                "number_of_fragments": 3,
                "no_match_size": 0 if self.with_text else field_mapping.SNIPPET_LENGTH,
            }
        return Request(
            f"{self.url}/{quote(self.config['index'], safe=',*:')}/_search", method="POST", json=body
        )

    def parse(self, reply: Reply, at: Position) -> Page:
        body = json.loads(reply.body)
        hits = self.mapping.records(
            [(hit.get("_source"), hit.get("highlight")) for hit in listed(body["hits"]["hits"])]
        )
        total = body["hits"].get("total")
        if isinstance(total, dict):
            total = total["value"] if total.get("relation", "eq") == "eq" else None  # else only a lower bound
        page = Page(hits, None if total is None else int(total))
        if body.get("timed_out") or body.get("_shards", {}).get("failed"):
            return replace(page, notice="Only part of its index answered.", fix="Check the cluster's health.")
        return page

    def fetch_page(self, query: str, at: Position, deadline: float) -> Page:
        """Very long documents overflow the reply or the highlighter, so ask again without that part."""
        try:
            return super().fetch_page(query, at, deadline)
        except ReplyTooLarge:
            self.with_text = False
        except SourceError as error:
            if "max_analyzed_offset" not in error.detail:
                raise
            self.highlight = False
        return super().fetch_page(query, at, deadline)

    def complaint(self, reply: Reply) -> str:
        error = json.loads(reply.body)["error"]
        return str((error.get("root_cause") or [error])[0]["reason"])
