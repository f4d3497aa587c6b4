"""A scripted participant, who knows a study only by its pages."""

import random
import re
import time
from datetime import UTC, datetime, timedelta
from html.parser import HTMLParser

import requests

from tests.support.databases import sql
from tests.support.running import sheaf


class Page(HTMLParser):
    def __init__(self, path, text):
        super().__init__()
        self.path, self.text = path, text
        self.hidden, self.choices, self.links = {}, {}, []
        self.feed(text)
        self.step = self.hidden.get("step", "")

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.links += [given[name] for name in ("href", "action") if name in given and tag != "link"]
        if given.get("type") == "hidden":
            self.hidden[given["name"]] = given["value"]
        elif given.get("type") == "radio":
            self.choices.setdefault(given["name"], []).append(given["value"])

    def all(self, pattern):
        return re.findall(pattern, self.text)


class Scripted:
    """Sends everything twice, and keeps trying while the server is away. `server.url` may change.

    `forms` holds what was answered at each step. `tasks` holds each task's marks and seconds.
    """

    def __init__(self, server, study, name, after_step=lambda: None):
        self.server, self.study, self.name, self.after_step = server, study, name, after_step
        self.session = requests.Session()
        self.random = random.Random(name)
        self.events, self.forms, self.tasks = [], {}, {}
        self.clock = datetime.now(UTC).replace(microsecond=0)
        self.outages = 0

    def ask(self, method, path, **options):
        for _ in range(1200):
            try:
                reply = self.session.request(method, self.server.url + path, timeout=120, **options)
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                self.outages += 1
                time.sleep(0.2)
            else:
                reply.raise_for_status()
                return reply
        raise AssertionError("The server did not come back.")

    def get(self, path):
        return Page(path, self.ask("GET", path).text)

    def submit(self, path, form):
        for _ in range(2):
            self.ask("POST", path, data=form, allow_redirects=False)
        self.after_step()
        return self.get(f"{self.study}step")

    def take_part(self):
        link = f"{self.study}?PROLIFIC_PID={self.name}"
        page = self.submit(link, self.get(link).hidden)
        self.pseudonym = page.hidden["who"]
        while page.step:
            if page.step.startswith("task"):
                self.search(page)
            answers = {name: self.random.choice(values) for name, values in page.choices.items()}
            self.forms[page.step] = answers
            page = self.submit(f"{self.study}step", page.hidden | answers)
        [self.code] = page.all(r'id="completion-code">(\w+)')
        return self

    def search(self, page):
        trial, first, began = int(page.step.split("-")[1]), len(self.events), self.clock

        def log(kind, **more):
            event = {"trial": trial, "client": "script", "sequence": len(self.events) + 1, "kind": kind}
            self.events.append(event | more | {"client_time": self.clock.isoformat()})
            self.clock += timedelta(seconds=self.random.randint(1, 9))

        log("start")
        regretted, *marks = self.random.sample([int(at) for at in page.all(r'data-position="(\d+)"')], 6)
        for position in (regretted, *marks):
            log("mark", result=position, shown_rank=position + 1)
        log("open", result=marks[0], shown_rank=marks[0] + 1)
        log("unmark", result=regretted, shown_rank=regretted + 1)
        seconds = (self.clock - began).total_seconds()
        log("end")
        self.tasks[trial] = {
            "marks": sorted(marks),
            "seconds": seconds,
            "folders": 'data-folder="1"' in page.text,
        }
        events, headers = self.events[first:], {"X-CSRFToken": page.hidden["csrfmiddlewaretoken"]}
        for batch in (events[4:], events):  # out of order, and overlapping
            reply = self.ask("POST", f"{self.study}events?who={self.pseudonym}", json=batch, headers=headers)
            assert reply.json()["refused"] == 0


def stored(data, query, *values):
    """Rows of a running server's database."""
    return sql(data, query, values)


def demo_paths(data):
    """Set up the demo, and return the paths of the rating study and the task study."""
    made = sheaf(data, "demo-study")
    assert made.returncode == 0, made.stderr
    return [f"/studies/{pk}/" for (pk,) in stored(data, "SELECT id FROM studies_study ORDER BY kind")]
