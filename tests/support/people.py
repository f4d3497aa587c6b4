"""Somebody who uses a running server through its forms."""

import requests
from django.utils.html import strip_tags

from tests.support.databases import sql

PASSWORD = "tied-bundle"


class Person:
    def __init__(self, server, name=None):
        """`server` may be changed later, as cookies ignore the port."""
        self.server, self.session = server, requests.Session()
        self.get("/sign-in")
        if name:
            self.post("/sign-in", username=name, password=PASSWORD)
            assert "sheaf_session" in self.session.cookies

    def get(self, path, **query):
        return self.session.get(self.server.url + path, params=query, timeout=120)

    def read(self, path):
        """A page's words, without its markup."""
        reply = self.get(path)
        reply.raise_for_status()
        return " ".join(strip_tags(reply.text).split())

    def post(self, path, files=None, follow=True, **form):
        form["csrfmiddlewaretoken"] = self.session.cookies["sheaf_csrf"]
        url = self.server.url + path
        reply = self.session.post(url, form, files=files, allow_redirects=follow, timeout=120)
        reply.raise_for_status()
        return reply

    def search(self, query, source="sample"):
        """Returns the path of the results."""
        return path_of(self.get("/search", q=query, source=source))

    def become_admin(self):
        link = self.server.admin_link.removeprefix(self.server.url)
        self.post(link, username="admin", password1=PASSWORD, password2=PASSWORD)
        return self


def path_of(reply):
    reply.raise_for_status()
    return reply.request.path_url.partition("?")[0]


def remove_services(data):
    """Take out the sources that a first start points at real services."""
    remote = "SELECT id FROM sources_source WHERE kind != 'local'"
    sql(data, f"DELETE FROM sources_tab_sources WHERE source_id IN ({remote})")
    sql(data, f"DELETE FROM sources_source WHERE id IN ({remote})")
