import html
import time

import pytest

from searchui.documents.markup import plain, plain_abstract
from searchui.documents.readers import read

MARKED_UP = [
    ('<AbstractText Label="AIM" NlmCategory="OBJECTIVE">To see.</AbstractText>', "To see."),
    ('<AbstractText Label="AIM">To see.<AbstractText Label="RESULTS">It sl', "To see. It sl"),
    ("<h4>Background</h4>Owls hunt.<h4>Methods:</h4>We hid.", "Background: Owls hunt. Methods: We hid."),
    ("Age <1 year.<h4>Results</h4>Low (p < .05).", "Age <1 year. Results: Low (p < .05)."),
    ("<jats:title>Abstract</jats:title>\n <jats:p>Owls.</jats:p><jats:p>Bats.</jats:p>", "Owls. Bats."),
    ("<jats:sec><jats:title>ABSTRACT</jats:title><jats:title>Aim</jats:title><jats:p>To", "Aim: To"),
    ("<h3><b>Abstract</b></h3><ns4:p>An <ns4:italic>owl</ns4:italic>.</ns4:p>", "An owl."),
    ("CO\n    <jats:sub>2</jats:sub>\n    and H<SUB>2</SUB>O", "CO2 and H2O"),
    (
        "A <mml:math>\n <mml:mi>x</mml:mi>\n <mml:mn>2</mml:mn>"
        '<mml:annotation encoding="TeX">x^2</mml:annotation></mml:math> law',
        "A x2 law",
    ),
    (
        "<jats:alternatives><jats:tex-math>$x$</jats:tex-math><mml:math><mml:mi>x</mml:mi></mml:math>"
        "</jats:alternatives>-rays",
        "x-rays",
    ),
    ("<inline-formula><tex-math><![CDATA[$n$]]></tex-math></inline-formula> owls", "$n$ owls"),
    ('<style>p {}</style><div class="a">Buy<ul><li>tea<li>jam</ul><img src="a.png"></div>', "Buy tea jam"),
    ("<h1>Abstract</h1>", "Abstract"),
    ("<b>Abstract</b> algebra", "Abstract algebra"),
]


@pytest.mark.parametrize(("text", "expected"), MARKED_UP)
def test_markup_goes_however_often_it_was_escaped(text, expected):
    assert plain(text) == plain(html.escape(text)) == plain(html.escape(html.escape(text))) == expected
    assert plain(expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        "3 < 5 and 7 > 2",
        "vector<int> and map<list>",
        "The <div> and <title> elements",
        "if a<p and q>b",
        "Set <timeout>30</timeout> in the file",
        "Ada <ada@example.org> wrote",
        "Abstract: The Art of Design",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    ("text", "title", "expected"),
    [
        ("Abstract Owls hunt.", "Owls", "Owls hunt."),
        ("ABSTRACT: Owls hunt.", "Owls", "Owls hunt."),
        ("Abstract art sells.", "Prices", "Abstract art sells."),
        ("Abstract State Machines run.", "On abstract machines", "Abstract State Machines run."),
        ("Abstracts vary.", "Owls", "Abstracts vary."),
    ],
)
def test_an_abstract_loses_its_heading_but_not_its_first_word(text, title, expected):
    assert plain_abstract(text, title) == expected


def test_a_papers_heading_goes_in_a_file_too_but_a_tickets_first_word_stays(tmp_path):
    (file := tmp_path / "list.csv").write_text(
        "title,abstract,doi\n"
        "A,<jats:title>Abstract</jats:title><jats:p>Owls hunt.</jats:p>,\n"
        "B,ABSTRACT Owls hunt.,10.1000/b\n"
        "C,Abstract Factory fails.,\n"
    )
    assert [record.text for record in read(file)] == ["Owls hunt.", "Owls hunt.", "Abstract Factory fails."]


@pytest.mark.parametrize("piece", ["<math>", "<style>", "<tex-math>", "<![CDATA[", "<p ", "\n", "</h4>", " "])
def test_unclosed_markup_takes_little_time(piece):
    start = time.process_time()
    plain(f"<p>a{piece * 20_000}")
    assert time.process_time() - start < 1
