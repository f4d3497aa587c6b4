"""Mwmbl, a non-profit web index. It has no paging."""

import json

from searchui.sources.credentials import KEY
from searchui.sources.service import PAUSE, Page, Position, Reply, Request, Service, address
from searchui.sources.services.field_mapping import listed
from searchui.sources.services.searxng import web_record
from searchui.sources.syntax import mwmbl


class Mwmbl(Service):
    title = "Mwmbl"
    translate = staticmethod(mwmbl.translate)
    settings = (address("The search API.", "https://api.mwmbl.org/api/v2/search/"), KEY, PAUSE)
    pause = 1 / 5

    def build_request(self, query: str, at: Position) -> Request:
        key = self.credentials.secret
        return Request(f"{self.url}/", {"q": query}, headers={"X-API-Key": key} if key else {})

    def parse(self, reply: Reply, at: Position) -> Page:
        return Page([web_record(row) for row in listed(json.loads(reply.body)["results"])])
