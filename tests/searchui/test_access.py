"""Walks every URL of the URLconf as four kinds of people. A new URL fails until it has a rule here."""

import re
from copy import deepcopy
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from searchui.accounts.models import LoginLink
from searchui.api.models import Token
from searchui.documents.record import Record
from searchui.search.models import Clustering, Saved, Search
from searchui.sources.models import Source, Tab
from searchui.studies.design.demo import demo_study
from searchui.studies.models import Study
from tests.support.participants import Page

EVERYONE = {"visitor", "participant", "user", "staff"}
SIGNED_IN = {"user", "staff"}
OWNER = {"user"}
SECRET, UPLOADED = "zanzibar", "mombasa"  # words of a private collection, and of the user's file

SET, CLUSTERING = "<slug:set_id>", "<slug:clustering_id>"
# The first rule that matches a whole route counts. Each URL is walked with private things in it.
RULES = {
    r"admin/log(in|out)/": EVERYONE,
    r"(admin|tuning|studies/manage)/.*": {"staff"},
    r"|sign-in|sign-out|welcome|upload|saved|opensearch\.xml": EVERYONE,
    r"search|entries/<\S+>/<\S+>(/file)?": SIGNED_IN,
    rf"(searching|results)/{SET}": SIGNED_IN,
    rf"results/{SET}/{CLUSTERING}/table\.csv": SIGNED_IN,
    rf"results/{SET}/{CLUSTERING}(/save|/mark|/undo|/map\.svg|/export\.<slug:ending>)?": SIGNED_IN,
    rf"results/{SET}/{CLUSTERING}/(rename|merge|move|restore|copy-folders|share-folders)": SIGNED_IN,
    rf"results/{SET}/{CLUSTERING}/(depth|progress|update|branch)": SIGNED_IN,
    rf"results/{SET}/{CLUSTERING}/add-files": EVERYONE,  # who send no file: see test_adding_files.py
    rf"results/{SET}/{CLUSTERING}/copies": set(),  # this search has none: see test_copies.py
    rf"upload/{SET}(/columns|/share|/delete)?|saved/<slug:saved_id>/delete": OWNER,
    r"studies/(<slug:study_id>/(|declined|withdraw|hand-over))?": EVERYONE,
    r"studies/<slug:study_id>/(step|events|task/<int:number>(/<int:position>)?)": {"participant"},
    r"api/v1/(search|results/<set_id>)": SIGNED_IN,
    r"api/v1/(|docs|openapi\.json|cluster|algorithms|options|presets|sources)": EVERYONE,
    r"service/(cluster|list|docs|openapi\.json|openapi/dcs\.yaml)": EVERYONE,
    r"service/": set(),
}


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def rule_of(route):
    return next((who for pattern, who in RULES.items() if re.fullmatch(pattern, route)), None)


def ask(client, method, path, data=None, **more):
    """Leaves no trace, so that a deletion or a sign-out does not spoil the rest of the walk."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        reply = getattr(client, method)(path, data, **more)
        transaction.set_rollback(True)
    client.cookies = cookies
    return reply


def landed(reply):
    return Clustering.objects.get(pk=reply.request["PATH_INFO"].rsplit("/", 1)[1])


def take_part(client, study):
    """As far as the first task."""
    page = Page("", client.get(study.get_absolute_url()).text)
    reply = client.post(study.get_absolute_url(), page.hidden, follow=True)
    while "/task/" not in reply.request["PATH_INFO"]:
        page = Page("", reply.text)
        answers = {name: values[0] for name, values in page.choices.items()}
        reply = client.post(f"{study.get_absolute_url()}step", page.hidden | answers, follow=True)
    return Page("", reply.text).hidden["who"]


@pytest.fixture
def site(sample, collect, settings):
    settings.RATE_FACTOR = 1000
    Source.objects.exclude(kind="local").delete()
    notes = collect([Record(f"Memo {n} {SECRET}", f"On {SECRET} cranes") for n in range(6)], public=False)
    Tab.objects.get(name="web").sources.add(notes)
    people = {"visitor": Client(), "participant": Client()}
    for name in SIGNED_IN:
        user = User.objects.create(username=name, is_staff=name == "staff", is_superuser=name == "staff")
        token = Token(name=name, user=user).issue()
        people[name] = Client(headers={"Authorization": f"Bearer {token}"})
        people[name].force_login(user)
    study, user = demo_study(Study.Kind.TASKS, "staff"), people["user"]
    found = landed(user.get("/search?q=memo&source=notes", follow=True))
    file = SimpleUploadedFile("file.csv", b"title\n" + f"The {UPLOADED} port\n".encode() * 3)
    upload = landed(user.post("/upload", {"file": file}, follow=True))
    user.post(f"/results/{found.result_set_id}/{found.pk}/mark", {"kept": 0})
    search = Search.objects.create(query="memo", source_ids=[notes.pk], due=timezone.now().replace(year=2200))
    search.source_ids.append(Source.objects.get(name="sample").pk)  # which has not answered yet
    search.save()
    outcome = found.result_set.outcomes[0]
    search.arrivals.create(source_id=notes.pk, outcome=outcome, hits=list(found.result_set.hits))
    who = take_part(people["participant"], study)
    link = urlsplit(LoginLink.issue("", User.objects.get(username="staff"))).query
    return SimpleNamespace(
        people=people, study=study, found=found, upload=upload, search=search, who=who, link=link
    )


def address(site, route, clustering=None):
    clustering = clustering or (site.upload if route.startswith("upload") else site.found)
    values = {
        "set_id": site.search.pk if route.startswith("searching") else clustering.result_set_id,
        "clustering_id": clustering.pk,
        "saved_id": Saved.objects.get().pk,
        "study_id": site.study.pk,
        "source_name": "notes",
        "key": site.found.result_set.hits[0]["identifiers"]["entry"],
        "ending": "csv",
        "app_label": "auth",
    }
    path = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"<\1>", route).replace("^", "").replace("$", "")
    path = re.sub(r"<int:\w+>", "1", path)
    path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(values.get(name[1], 1)), path)
    queries = {"search": "q=memo&source=notes", "welcome": site.link, "events": f"who={site.who}"}
    return f"/{path}?{queries.get(path.rpartition('/')[2], '')}"


def turned_away(reply, route):
    place = urlsplit(reply.get("Location", "")).path
    if place in {"/sign-in", "/admin/login/"} or reply.status_code in {401, 405}:
        return True
    if route.startswith(("admin", "tuning", "studies/manage")):  # past the door, a thing may be missing
        return reply.status_code == 403 and not reply.wsgi_request.user.is_staff
    if route.endswith("search"):  # a private source is as unknown as one that does not exist
        return reply.status_code != 200 and not place.startswith("/results/")
    if re.search("/(step|task/.*)$", route):
        return reply.status_code != 200 and "/task/" not in place
    return reply.status_code in {403, 404, 410}


def test_every_url_has_a_rule():
    assert len(list(routes())) > 100
    assert [route for route in routes() if rule_of(route) is None] == []


def test_every_url_lets_in_just_those_that_it_is_for(site):
    wrong = {}
    for route in routes():
        path, admitted = address(site, route), set()
        for name, client in site.people.items():
            replies = [ask(client, "get", path), ask(client, "post", path, {"clustering": site.upload.pk})]
            assert all(reply.status_code < 500 for reply in replies), (name, path)
            if not all(turned_away(reply, route) for reply in replies):
                admitted.add(name)
        if admitted != rule_of(route):
            wrong[route] = admitted
    assert wrong == {}


def ways_to(site, clustering):
    """Every URL outside the staff's pages, with each view and format of the results."""
    for route in routes():
        if rule_of(route) != {"staff"} or "set_id" in route:
            yield address(site, route, clustering)
    page = f"/results/{clustering.result_set_id}/{clustering.pk}"
    yield from (f"{page}/export.{ending}" for ending in ("json", "ris", "xml"))
    states = ("view=map", "view=graph", "folder=other", "like=1", "related=1", "regroup=within")
    yield from (f"{page}?{state}" for state in states)
    for sources in ("source=notes", "source=sample&source=notes", "tab=web"):
        yield from (f"/search?q=memo&{sources}&format={ending}" for ending in ("html", "json", "csv", "ris"))


@pytest.mark.parametrize(
    ("kind", "word", "readers"), [("found", SECRET, SIGNED_IN), ("upload", UPLOADED, OWNER)]
)
def test_private_hits_leak_through_no_link_export_or_cache(site, kind, word, readers):
    shown = 0
    for path in ways_to(site, getattr(site, kind)):
        for headers in ({}, {"HX-Request": "true"}):
            # The reader goes first, and so fills whatever cache there is.
            reply = ask(site.people["user"], "get", path, headers=headers, follow=True)
            if word in reply.text.lower():
                shown += 1
                assert "no-store" in reply.get("Cache-Control", ""), path
            for name in EVERYONE - readers:
                reply = ask(site.people[name], "get", path, headers=headers, follow=True)
                assert word not in reply.text.lower(), (name, path)
    assert shown > 20


def test_a_source_made_private_takes_back_what_a_visitor_has_seen(site):
    visitor = site.people["visitor"]
    Source.objects.filter(name="notes").update(public=True)
    paths = list(ways_to(site, landed(visitor.get("/search?q=memo&source=notes", follow=True))))

    def showing():
        return [path for path in paths if SECRET in ask(visitor, "get", path, follow=True).text.lower()]

    assert len(showing()) > 20
    Source.objects.filter(name="notes").update(public=False)
    assert showing() == []


def test_a_sign_in_only_site_shows_a_visitor_only_the_ways_to_sign_in(site, settings):
    settings.SIGN_IN_ONLY = True
    replies = {route: ask(site.people["visitor"], "get", address(site, route)) for route in routes()}
    closed = {route for route, reply in replies.items() if "/sign-in" in reply.get("Location", "")}
    answered = {route for route, reply in replies.items() if reply.status_code != 401} - closed
    assert answered == {"sign-in", "welcome", "admin/login/"}
