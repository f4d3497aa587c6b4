"""Small lists on plain subjects, which gain results."""

from django.core.files.uploadedfile import SimpleUploadedFile

from searchui.documents.record import Record

WORDS = {
    "cats": ["cat", "kitten", "purring", "whiskers", "paws", "fur"],
    "cars": ["car", "engine", "brakes", "gearbox", "tyres", "diesel"],
    "bread": ["bread", "dough", "flour", "yeast", "oven", "baker"],
    "stars": ["galaxy", "telescope", "nebula", "comet", "orbit", "astronomer"],
}


def about(subject, numbers=range(6)):
    main, *others = WORDS[subject]
    return [
        Record(
            f"{main} {others[n % 5]} {n}",
            f"news {main} {others[(n + 1) % 5]} {others[(n + 2) % 5]} {others[(n + 3) % 5]}",
            f"https://example.org/{subject}/{n}",
        )
        for n in numbers
    ]


FIRST = [*about("cats"), *about("cars"), *about("bread")]


def table(records):
    return "\n".join(["title,text,url", *(f"{r.title},{r.text},{r.url}" for r in records)]).encode()


def url_of(page):
    return page.context["base_url"]


def post(client, page, action, **fields):
    return client.post(url_of(page).replace("?", f"/{action}?"), fields, follow=True)


def add(client, page, *contents, name="more.csv"):
    return post(client, page, "add-files", file=[SimpleUploadedFile(name, each) for each in contents])


def titles(page):
    return [hit["title"] for hit in page.context["result_set"].hits]


def held(page):
    """The titles in each top-level folder, by its label."""
    listed = titles(page)
    return {each.label: {listed[at] for at in each.positions} for each in page.context["tree"].top}


def folder_of(page, title):
    position = titles(page).index(title)
    return next((each for each in page.context["tree"].top if position in each.positions), None)
