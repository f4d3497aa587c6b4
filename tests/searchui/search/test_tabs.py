"""Tabs for authors and columns, the table of folders against one, and a paper's line of authors."""

import csv
import io

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from clustering import Cluster
from searchui.documents.author_names import short_name
from searchui.documents.record import Record
from searchui.search.models import ResultSet
from searchui.search.sets import links

TICKETS = [
    Record(
        f"Ticket {n}",
        date=str(1990 + 3 * n),
        columns={
            "Id": f"T{n}",
            "Product & plan": ["Card", "card", "=Loan"][n % 3],
            "Stars": str([10, 2][n % 2]),
            "Opened": f"2024-01-0{n % 2 + 1}",
            "Team": "Support",
        }
        | ({"Tags": "fees\nurgent" if n < 2 else "fees"} if n < 6 else {}),
    )
    for n in range(12)
]
PAPERS = [
    Record("A", url="https://doi.org/1", date="2020-05-01", authors=["Müller, Jan", "Li X"], venue="The BMJ"),
    Record("B", url="https://bmj.com/2", date="2021", authors=["MULLER J", "A B", "C D", "E F"], venue="BMJ"),
    Record("C", url="https://arxiv.org/abs/3", authors=["Jan Müller", "Li, Xi", "Li, Xu"]),
    Record("D", url="https://cell.com/4", venue="Cell", volume="7", columns={"<i>": "<b>"}),
]


def stored(records):
    hits = [record.fields() for record in records]
    half = len(hits) // 2
    child = Cluster("Early", 1.0, [0], words=[[]])
    clusters = [Cluster("@First", 2.0, [*range(half)], [child], words=[[]] * half).as_dict()]
    folders = {
        "clusters": clusters,
        "other": [*range(half, len(hits))],
        "languages": [],
        "algorithm": "lingo",
    }
    made = ResultSet.objects.create(query="q", hits=hits).clusterings.create(
        algorithm="lingo", folders=folders
    )
    return links.results_url(made)


def tabs(page):
    return [tab.title for tab in page.context["sidebar"].tabs + page.context["sidebar"].more_tabs]


def groups(page):
    sidebar = page.context["sidebar"]
    return [(node.label, node.count) for node in sidebar.shown + sidebar.last]


def titles(page):
    return [row.hit.title for row in page.context["rows"]]


@pytest.mark.parametrize(
    ("spellings", "short"),
    [
        (["Smith, Jane A.", "Smith JA", "SMITH, J", "Smith J. A.", "Jane A. Smith", "J. Smith"], "Smith J"),
        (["van der Berg, Ed", "Ed van der Berg", "van der Berg E"], "van der Berg E"),
        (["World Health Organization"], "World Health Organization"),
        (["王 明"], "王 明"),
    ],
)
def test_an_author_has_one_short_name(spellings, short):
    assert set(map(short_name, spellings)) == {short}


def test_only_a_column_with_few_values_becomes_a_tab(client, db):
    assert tabs(client.get(stored(TICKETS))) == ["Topics", "Years", "Product & plan", "Stars", "Tags"]


def test_a_column_combines_with_a_topic_and_another_column(client, db):
    page = client.get(stored(TICKETS))
    page = client.get(page.context["sidebar"].shown[0].url)
    page = client.get(page.context["sidebar"].tabs[2].url)
    assert groups(page) == [("Card", 4), ("=Loan", 2)]
    page = client.get(page.context["sidebar"].shown[0].url)
    page = client.get(page.context["sidebar"].tabs[3].url)
    assert groups(page) == [("2", 2), ("10", 2)]
    page = client.get(page.context["sidebar"].shown[0].url)
    assert titles(page) == ["Ticket 1", "Ticket 3"]
    assert [label for label, _ in page.context["filters"]] == ["Product & plan: Card", "Stars: 2"]


def test_each_line_of_a_cell_is_a_value(client, db):
    page = client.get(f"{stored(TICKETS)}&by=column.Tags")
    assert groups(page) == [("fees", 6), ("urgent", 2), ("Empty", 6)]


def test_papers_are_grouped_by_author_and_venue_in_any_spelling_and_not_by_site(client, db):
    url = stored(PAPERS)
    assert tabs(client.get(url)) == ["Topics", "Years", "Authors", "Venues"]
    assert groups(client.get(f"{url}&by=author"))[:2] == [("Müller J", 3), ("Li X", 2)]
    assert titles(client.get(f"{url}&venue=BMJ&author=Müller J")) == ["A", "B"]


def test_a_paper_shows_its_authors_venue_and_year_and_opens_to_its_whole_record(client, db):
    page = client.get(stored(PAPERS))
    assert [" · ".join(row.byline) for row in page.context["rows"]] == [
        "Müller J, Li X · The BMJ · 2020",
        "Muller J, A B, C D, et al. · BMJ · 2021",
        "Müller J, Li X, Li X",
        "Cell",
    ]
    assertContains(page, '<dt dir="auto">&lt;i&gt;</dt><dd dir="auto">&lt;b&gt;</dd>')
    assertNotContains(client.get(stored(TICKETS)), "byline")


def test_every_number_in_the_table_leads_to_that_many_results(client, db):
    table = client.get(f"{stored(TICKETS)}&view=table&against=year&column.Stars=2").context["table"]
    assert [column.label for column in table.columns] == ["1993", "1999", "2005", "2011", "2017", "2023"]
    table = client.get(f"{stored(TICKETS)}&view=table&against=year").context["table"]
    assert [column.label for column in table.columns][:2] == ["1990–1994", "1995–1999"]
    assert [(line.label, line.total) for line in table.lines] == [
        ("@First", 6),
        ("Other topics", 6),
        ("All results", 12),
    ]
    for cell in table.lines[0].cells:
        assert len(titles(client.get(cell.url))) == cell.count
    assert [cell.count for cell in table.lines[0].cells] == [2, 2, 1, 1, 0, 0, 0]


def test_the_table_downloads_with_its_subfolders_and_its_text_stays_text(client, db):
    reply = client.get(stored(TICKETS).replace("?", "/table.csv?"))
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))) == [
        ["Folder", "Subfolder", "Card", "'=Loan", "Total"],
        ["'@First", "", "4", "2", "6"],
        ["'@First", "Early", "1", "0", "1"],
        ["Other topics", "", "4", "2", "6"],
        ["All results", "", "8", "4", "12"],
    ]


def test_a_link_to_a_column_that_is_not_there_finds_nothing(client, db):
    url = stored(TICKETS)
    assertContains(client.get(f"{url}&by=column.Gone&column.Gone=x&view=table"), "No results here")
    assert client.get(f"{url}&against=nothing").status_code == 404
