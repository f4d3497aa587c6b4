"""Mwmbl, a non-profit web index. It has no paging."""

import json

from searchui.sources.backend import Credit
from searchui.sources.credentials import KEY
from searchui.sources.http.rates import Limit
from searchui.sources.models import Source
from searchui.sources.service import KEEP, PAUSE, Page, Position, Reply, Request, Service, address
from searchui.sources.services.field_mapping import listed
from searchui.sources.services.searxng import web_record
from searchui.sources.syntax import mwmbl


class Mwmbl(Service):
    title = "Mwmbl"
    translate = staticmethod(mwmbl.translate)
    settings = (address("The search API.", "https://api.mwmbl.org/api/v2/search/"), KEY, PAUSE, KEEP)
    rate_limit = Limit(1, seconds=1, monthly=1000)
    keep_minutes = 6 * 60  # to make the month's requests last
    fixes = {429: "Set a Mwmbl key, which allows more requests."}

    def configure(self) -> None:
        if self.credentials.secret:  # the month's quota then depends on the plan
            self.rate_limit = Limit(5, seconds=1)
            self.fixes = {429: "The key's quota for the month may be spent."}

    @classmethod
    def credit(cls, source: Source) -> Credit:
        return Credit(
            "Mwmbl's results are under",
            "CC BY-NC-SA 4.0",
            "https://creativecommons.org/licenses/by-nc-sa/4.0/",
        )

    def build_request(self, query: str, at: Position) -> Request:
        key = self.credentials.secret
        return Request(f"{self.url}/", {"q": query}, headers={"X-API-Key": key} if key else {})

    def parse(self, reply: Reply, at: Position) -> Page:
        return Page([web_record(row) for row in listed(json.loads(reply.body)["results"])])
